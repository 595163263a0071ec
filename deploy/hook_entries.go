package deploy

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent/profile"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/read/shell"
)

const (
	hooksKey    = "hooks" // the key of the file's events, and of each group's list of handlers
	hookProgram = "jardim-gancho"
	hookVerb    = "gancho"
)

// handler is one hook in a settings file, with the JSON nodes that contain it: {"hooks": {event: [group: {"hooks":
// list: [node]}]}}. In a flat layout, group is the same as node and there is no list.
type handler struct {
	event, group, list, node datafile.Node
	place                    profile.HookPlace
	argv                     []string
}

func (h handler) command() string { return h.node.Value.Get("command").Text() }

func (h handler) isOurs() bool {
	program := shell.Base(h.argv[0])
	if program == hookProgram {
		return true
	}
	return strings.HasPrefix(program, "jardim") && len(h.argv) > 1 && h.argv[1] == hookVerb
}

func (s *Settings) hooks() datafile.Node { return s.doc.Root().Get(hooksKey) }

// handlers lists the hooks whose command runs exactly one program. A command line that runs several is left out, so
// that jardim never edits one that also runs something of the user's.
func (s *Settings) handlers() []handler {
	var all []handler
	for _, event := range s.hooks().Children() {
		for g, group := range event.Children() {
			list := group.Get(hooksKey)
			nodes := list.Children()
			if s.hook.Layout.Flat && list.Value == nil {
				nodes = []datafile.Node{group}
			}
			for i, node := range nodes {
				if argv := soleProgram(node); len(argv) > 0 {
					place := profile.HookPlace{File: s.doc.Path, Event: event.Key, Group: g, Index: i}
					all = append(all, handler{event, group, list, node, place, argv})
				}
			}
		}
	}
	return all
}

func soleProgram(node datafile.Node) (argv []string) {
	command, _ := unguarded(node.Value.Get("command").Text())
	calls := shell.Parse(command).Calls()
	if len(calls) != 1 || len(calls[0].Argv()) == 0 {
		return nil
	}
	return append(calls[0].Argv(), node.Value.Get("args").Texts()...)
}

// find returns the first handler that matches.
func (s *Settings) find(matches func(handler) bool) (handler, bool) {
	for _, h := range s.handlers() {
		if matches(h) {
			return h, true
		}
	}
	return handler{}, false
}

func (s *Settings) oursOn(event string) (handler, bool) {
	return s.find(func(h handler) bool { return h.isOurs() && h.event.Key == event })
}

// remove deletes the handlers that match, and any list or key that this leaves empty. An edit invalidates the nodes, so
// it searches again after each one.
func (s *Settings) remove(matches func(handler) bool) {
	for {
		h, found := s.find(matches)
		switch {
		case !found:
			return
		case len(h.list.Children()) > 1:
			s.doc.Remove(h.list, h.node)
		case len(h.event.Children()) > 1:
			s.doc.Remove(h.event, h.group)
		case len(s.hooks().Children()) > 1, s.hook.Layout.Versioned: // a versioned file must keep "hooks"
			s.doc.Remove(s.hooks(), h.event)
		default:
			s.doc.Remove(s.doc.Root(), s.hooks())
		}
	}
}

// Install adds jardim's hooks, or brings their path up to date.
func (s *Settings) Install(jardim string) (err error) {
	if s.script != nil {
		s.script.content, err = s.script.textFor(append(hookArgv(jardim), s.hook.Flag))
		return err
	}
	var entries []profile.HookEntry
	if s.agentIsKnown {
		entries = s.entries(jardim)
	}
	if err := s.updateCommands(entries); err != nil {
		return err
	}
	s.remove(func(h handler) bool {
		current := slices.ContainsFunc(entries, func(e profile.HookEntry) bool { return e.Command == h.command() })
		return h.isOurs() && !current
	})
	for _, entry := range entries {
		if _, present := s.oursOn(entry.Event); present {
			continue
		}
		if err := s.add(entry); err != nil {
			return err
		}
	}
	return nil
}

// updateCommands replaces outdated commands in place. A client may trust hooks by their position in the file, and
// removing jardim's would shift the user's.
func (s *Settings) updateCommands(entries []profile.HookEntry) error {
	for _, entry := range entries {
		h, present := s.oursOn(entry.Event)
		_, current := s.find(func(h handler) bool { return h.event.Key == entry.Event && h.command() == entry.Command })
		if !present || current || h.node.Get("args").Value != nil {
			continue
		}
		command, err := datafile.EncodeJSON(entry.Command)
		if err != nil {
			return err
		}
		if err := s.doc.Replace(h.node.Get("command"), string(command)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Settings) entries(jardim string) []profile.HookEntry {
	guard := s.guard()
	argv := hookArgv(jardim)
	argv[0] = guard.quote(argv[0])
	if s.forWorktrees {
		argv = append(argv, profile.WorktreesFlag)
	}
	entries := s.agent.HookEntries(strings.Join(argv, " "))
	for i := range entries {
		entries[i].Command = guard.around(entries[i].Command)
	}
	return entries
}

func (s *Settings) guard() guard {
	kind := s.hook.Guard
	if s.inProject {
		kind = cmp.Or(s.hook.ProjectGuard, kind)
	}
	return guardFor(kind, s.InPowerShell)
}

// hookArgv returns the command that runs the hook: jardim-gancho if it is beside jardim, or else `jardim gancho`.
func hookArgv(jardim string) []string {
	small := filepath.Join(filepath.Dir(jardim), hookProgram+filepath.Ext(jardim))
	if fsx.IsFile(small) {
		return []string{small}
	}
	return []string{jardim, hookVerb}
}

func (s *Settings) add(entry profile.HookEntry) error {
	layout := s.hook.Layout
	if layout.Versioned {
		if err := s.ensure(s.doc.Root(), "version", "1"); err != nil {
			return err
		}
	}
	if err := s.ensure(s.doc.Root(), hooksKey, "{}"); err != nil {
		return err
	}
	if err := s.ensure(s.hooks(), entry.Event, "[]"); err != nil {
		return err
	}
	command, err := datafile.EncodeJSON(entry.Command)
	if err != nil {
		return err
	}
	// The entry has no matcher, because a rule may apply to any tool.
	const format = `{"type": "command", "command": %s, %q: %d}`
	group := fmt.Appendf(nil, format, command, cmp.Or(layout.TimeoutKey, "timeout"), entry.Timeout)
	if !layout.Flat {
		group = fmt.Appendf(nil, `{"hooks": [%s]}`, group)
	}
	return s.doc.Append(s.hooks().Get(entry.Event), "", group)
}

// ensure sets a member of parent to empty if the member is missing or null.
func (s *Settings) ensure(parent datafile.Node, key, empty string) error {
	member := parent.Get(key)
	if member.Value == nil {
		return s.doc.Append(parent, key, []byte(empty))
	}
	if !member.Value.Present() {
		return s.doc.Replace(member, empty)
	}
	return nil
}

func (s *Settings) uninstall() {
	if s.script != nil {
		s.script.content = ""
	}
	s.remove(handler.isOurs)
}

// Program returns the program that the agent runs before tool calls. It is "" if the hook is not installed, or is
// installed only for worktrees.
func (s *Settings) Program() string {
	if s.script != nil {
		return s.script.argv()[0]
	}
	if h, present := s.oursOn(s.hook.BeforeTool); present && !slices.Contains(h.argv, profile.WorktreesFlag) {
		return h.argv[0]
	}
	return ""
}

// LosesBlocks reports whether the entry was written by an earlier release, in a form that keeps some clients from
// receiving a block.
func (s *Settings) LosesBlocks() bool {
	h, present := s.oursOn(s.hook.BeforeTool)
	if !present || h.node.Get("args").Value != nil { // with args there is no shell
		return false
	}
	_, written := unguarded(h.command())
	if s.InPowerShell {
		return written != s.guard()
	}
	return written == ignoreFaults && s.guard() == ignoreFaultsGrouped
}

// MissingEvents returns the events for which the hook should be installed and is not, as happens after an upgrade.
func (s *Settings) MissingEvents() (missing []string) {
	if s.script != nil && s.script.isOutdated() {
		return []string{"the events of this release"}
	}
	for _, entry := range s.agent.HookEntries(hookProgram) {
		if _, present := s.oursOn(entry.Event); !present {
			missing = append(missing, entry.Event)
		}
	}
	return missing
}
