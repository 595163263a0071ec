package deploy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonedit"
	"jardim/internal/hook"
	"jardim/internal/read/redact"
	"jardim/internal/read/shell"
	"jardim/internal/setup/config"
)

// Settings is an agent's file of hooks, open for editing.
type Settings struct {
	agent string
	doc   *jsonedit.Document
}

// SettingsFiles returns where an agent reads hooks, for the user or for one
// project. The first is the one to write: a project's shared file would carry
// this machine's path to everyone.
func SettingsFiles(dirs config.Dirs, agent, project string) []string {
	switch {
	case agent == transcript.Codex && project != "":
		return []string{filepath.Join(project, ".codex", "hooks.json")}
	case agent == transcript.Codex:
		return []string{filepath.Join(dirs.Codex, "hooks.json")}
	case project != "":
		return []string{filepath.Join(project, ".claude", "settings.local.json"), filepath.Join(project, ".claude", "settings.json")}
	}
	return []string{filepath.Join(dirs.Claude, "settings.json")}
}

// OpenSettings refuses a file that does not parse or whose hooks have another shape.
func OpenSettings(path, agent string) (*Settings, error) {
	doc, err := jsonedit.Open(path, "{}")
	if err == nil {
		err = datafile.DecodeJSON(path, doc.Text(), new(struct {
			Hooks map[string][]struct {
				Hooks []json.RawMessage `json:"hooks"`
			} `json:"hooks"`
		}))
	}
	if err == nil && !doc.Root().Value.IsObject() {
		err = fmt.Errorf("%s:1: not a JSON object", path)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; the file was left as it is", err)
	}
	return &Settings{agent, doc}, nil
}

// handler is one hook in the file, with the nodes that hold it.
type handler struct {
	hooks, event, group, list, node jsonedit.Node
	argv                            []string
}

func (h handler) ours() bool {
	name := shell.Base(h.argv[0])
	return name == "jardim-gancho" || strings.HasPrefix(name, "jardim") && slices.Contains(h.argv[1:min(2, len(h.argv))], "gancho")
}

func (h handler) kitScript() string {
	if at := slices.IndexFunc(h.argv, func(arg string) bool { return shell.Base(arg) == "gancho.py" }); at >= 0 {
		return h.argv[at]
	}
	return ""
}

func (s *Settings) handlers() []handler {
	var all []handler
	hooks := s.doc.Root().Get("hooks")
	for _, event := range hooks.Children() {
		for _, group := range event.Children() {
			list := group.Get("hooks")
			for _, node := range list.Children() {
				// A line that also runs something of the user's is not ours to touch.
				if calls := shell.Parse(node.Value.Get("command").Text()).Calls(); len(calls) == 1 && len(calls[0].Argv()) > 0 {
					all = append(all, handler{hooks, event, group, list, node, append(calls[0].Argv(), node.Value.Get("args").Texts()...)})
				}
			}
		}
	}
	return all
}

// remove takes out the handlers that match, and whatever that leaves empty.
func (s *Settings) remove(matches func(handler) bool) {
	for {
		all := s.handlers()
		at := slices.IndexFunc(all, matches)
		if at < 0 {
			return
		}
		switch h := all[at]; {
		case len(h.list.Children()) > 1:
			s.doc.Remove(h.list, h.node)
		case len(h.event.Children()) > 1:
			s.doc.Remove(h.event, h.group)
		case len(h.hooks.Children()) > 1:
			s.doc.Remove(h.hooks, h.event)
		default:
			s.doc.Remove(s.doc.Root(), h.hooks)
		}
	}
}

// hookCommand prefers the small binary beside jardim.
func hookCommand(jardim, agent string) string {
	quoted := func(path string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(filepath.ToSlash(path)) + `"`
	}
	command := quoted(jardim) + " gancho"
	if small := filepath.Join(filepath.Dir(jardim), "jardim-gancho"+filepath.Ext(jardim)); fsx.IsFile(small) {
		command = quoted(small)
	}
	if agent == transcript.Codex {
		command += " " + hook.CodexFlag
	}
	return command
}

// Install adds jardim's hooks, or brings their path up to date.
func (s *Settings) Install(jardim string) error {
	var timeouts map[string]map[string]int
	if err := json.Unmarshal([]byte(render("hooks.json", 0)), &timeouts); err != nil {
		return err
	}
	command := hookCommand(jardim, s.agent)
	s.remove(func(h handler) bool { return h.ours() && h.node.Value.Get("command").Text() != command })
	for _, event := range slices.Sorted(maps.Keys(timeouts[s.agent])) {
		if slices.ContainsFunc(s.handlers(), func(h handler) bool { return h.ours() && h.event.Key == event }) {
			continue
		}
		if err := s.ensure(s.doc.Root(), "hooks", "{}"); err != nil {
			return err
		}
		if err := s.ensure(s.doc.Root().Get("hooks"), event, "[]"); err != nil {
			return err
		}
		quoted, err := datafile.EncodeJSON(command)
		if err != nil {
			return err
		}
		// No matcher: a rule may watch any tool.
		entry := fmt.Appendf(nil, `{"hooks": [{"type": "command", "command": %s, "timeout": %d}]}`, quoted, timeouts[s.agent][event])
		if err := s.doc.Append(s.doc.Root().Get("hooks").Get(event), "", entry); err != nil {
			return err
		}
	}
	return nil
}

func (s *Settings) ensure(parent jsonedit.Node, key, empty string) error {
	switch member := parent.Get(key); {
	case member.Value == nil:
		return s.doc.Append(parent, key, []byte(empty))
	case !member.Value.Present():
		s.doc.Replace(member, empty)
	}
	return nil
}

// Uninstall removes jardim's hooks.
func (s *Settings) Uninstall() { s.remove(handler.ours) }

// Program returns what the hook before tool calls runs, or "" if it is not installed.
func (s *Settings) Program() string {
	for _, h := range s.handlers() {
		if h.ours() && h.event.Key == "PreToolUse" {
			return h.argv[0]
		}
	}
	return ""
}

// Disabled reports whether the file switches all hooks off.
func (s *Settings) Disabled() bool { return s.doc.Root().Value.Get("disableAllHooks").True() }

// RetentionDays returns how long Claude Code keeps transcripts.
func (s *Settings) RetentionDays() int {
	days, _ := s.doc.Root().Value.Get("cleanupPeriodDays").Int()
	return cmp.Or(days, 30)
}

// Kit returns the path of the kit's gancho.py, if it is installed, and the rule files that exist for it.
func (s *Settings) Kit(home, project string) (script string, ruleFiles []string) {
	expand := strings.NewReplacer("~", home, "$HOME", home, "${HOME}", home, "$CLAUDE_PROJECT_DIR", project, "${CLAUDE_PROJECT_DIR}", project)
	for _, h := range s.handlers() {
		if h.kitScript() == "" {
			continue
		}
		script = expand.Replace(h.kitScript())
		dir := filepath.Dir(script)
		places := []string{filepath.Join(dir, "ganchos.json"), filepath.Join(filepath.Dir(dir), "ganchos.json"), filepath.Join(home, ".config", "agente-que-aprende", "ganchos.json")}
		for _, word := range strings.Fields(h.node.Value.Get("command").Text()) {
			if list, found := strings.CutPrefix(word, "AQA_GANCHOS="); found {
				places = append(places, filepath.SplitList(expand.Replace(strings.Trim(list, `"'`)))...)
			}
		}
		ruleFiles = slices.DeleteFunc(places, func(path string) bool { return !filepath.IsAbs(path) || !fsx.IsFile(path) })
	}
	return script, ruleFiles
}

// RemoveKit takes the kit's hook out.
func (s *Settings) RemoveKit() { s.remove(func(h handler) bool { return h.kitScript() != "" }) }

// Preview returns the hooks as they would be saved, and whether that is a
// change. The rest of the file may hold secrets.
func (s *Settings) Preview() (hooks string, changed bool) {
	return redact.Text(cmp.Or(string(s.doc.Root().Get("hooks").Value), "{}")), s.doc.Changed()
}

// Save writes the file after a backup, whose path it returns if there was anything to keep.
func (s *Settings) Save() (backup string, err error) {
	if s.doc.Changed() && s.doc.Original != nil {
		stem := s.doc.Path + ".jardim-" + time.Now().Format("20060102-150405")
		backup = stem + ".bak"
		for n := 2; fsx.IsFile(backup); n++ {
			backup = fmt.Sprintf("%s-%d.bak", stem, n)
		}
		if err := fsx.Write(backup, s.doc.Original, fsx.Private); err != nil {
			return "", err
		}
	}
	return backup, s.doc.Save(fsx.Private)
}

// Installed reports whether an agent runs the hook, for the user or for one project.
func Installed(dirs config.Dirs, agent, project string) bool {
	return slices.ContainsFunc(SettingsFiles(dirs, agent, project), func(path string) bool {
		if !fsx.IsFile(path) {
			return false
		}
		settings, err := OpenSettings(path, agent)
		if err != nil || settings.Disabled() {
			return false
		}
		program := settings.Program()
		return program != "" && (!filepath.IsAbs(program) || fsx.IsFile(program))
	})
}

// InstalledForAny reports whether any agent runs the hook, for the user or, if project is not "", in that project.
func InstalledForAny(dirs config.Dirs, project string) bool {
	return slices.ContainsFunc(agent.Names(), func(name string) bool {
		return Installed(dirs, name, "") || project != "" && Installed(dirs, name, project)
	})
}
