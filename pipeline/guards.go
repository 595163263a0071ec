package pipeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jardim/deploy"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/setup/config"
	"jardim/report"
)

// sinceFile holds the day on which each rule was first seen with the hook installed.
const sinceFile = "regras-desde.json"

// coverage says where the hook is installed.
type coverage struct {
	dirs    config.Dirs
	folders map[string]string
	known   map[[2]string]bool
}

func (c coverage) in(agent, folder string) bool {
	key := [2]string{agent, folder}
	if _, asked := c.known[key]; !asked {
		c.known[key] = deploy.Installed(c.dirs, agent, folder)
	}
	return c.known[key]
}

// covers is true if the hook runs for this agent in this project. A lesson names no agent, so any will do.
func (c coverage) covers(agent, project string) bool {
	if agent == "" {
		return c.covers(transcript.Claude, project) || c.covers(transcript.Codex, project)
	}
	return c.in(agent, "") || c.folders[project] != "" && c.in(agent, c.folders[project])
}

// guard ties each active rule to the groups that it is about, and shields them where the hook runs.
func (g *Garden) guard(o *snapshot.Snapshot, all []*rules.Rule) error {
	where := coverage{g.Dirs, o.Folders, map[[2]string]bool{}}
	anywhere := where.covers("", "") || slices.ContainsFunc(slices.Collect(maps.Keys(o.Folders)), func(name string) bool { return where.covers("", name) })
	hits, err := hooklog.Read(g.Dirs, hooklog.Hits)
	if err != nil {
		return err
	}
	since := map[string]string{}
	_ = datafile.ReadJSON(g.Dirs.InData(sinceFile), &since) // at worst the rules start their count again
	before := maps.Clone(since)
	for _, rule := range all {
		if rule.Off {
			continue
		}
		if err := rule.Check(o.Wrappers); err != nil {
			o.Warnings = append(o.Warnings, text.Warning{File: rule.File, Line: rule.Line, Message: "rule " + rule.ID + ": " + err.Error()})
			continue
		}
		guard := snapshot.Guard{Rule: rule, Installed: anywhere}
		first := cmp.Or(since[rule.ID], o.Today)
		for _, hit := range hits {
			if day := record.Day(hit.Time.Unix()); hit.Rule == rule.ID && day <= o.Today {
				guard.Blocks, first = guard.Blocks+1, min(first, day)
			}
		}
		if anywhere {
			since[rule.ID] = first
		}
		guard.Since = rule.Approved
		if record.ParseDay(guard.Since).IsZero() {
			guard.Since = first
		}
		guard.Since = max(guard.Since, since[installedKey])
		for _, each := range o.Groups {
			if about, whole := concerns(&guard, each, o); about {
				watch(&guard, each, whole, where, o.Today)
			}
		}
		o.Guards = append(o.Guards, guard)
	}
	if maps.Equal(before, since) {
		return nil
	}
	return datafile.WriteJSON(g.Dirs.InData(sinceFile), since, fsx.Private)
}

// installedKey cannot be a rule's id.
const installedKey = ""

// NoteInstalled records the first installation of the hook: a mistake before it is no leak.
func (g *Garden) NoteInstalled() error {
	since := map[string]string{}
	_ = datafile.ReadJSON(g.Dirs.InData(sinceFile), &since)
	since[installedKey] = cmp.Or(since[installedKey], g.Today)
	return datafile.WriteJSON(g.Dirs.InData(sinceFile), since, fsx.Private)
}

// concerns says whether a rule is about a group, and whether it matches all the
// commands the group had when the rule began. One that slips past later is a leak.
func concerns(guard *snapshot.Guard, g *group.Group, o *snapshot.Snapshot) (about, whole bool) {
	rule := guard.Rule
	named := rule.Group != "" && g.Is(rule.Group) || g.Named && (g.Trap.ID == rule.ID || g.Trap.BuiltInRule == rule.ID)
	hints := rule.Hints()
	matches := func(command, project string) bool {
		return (hints == nil || text.ContainsAny(command, hints...)) && rule.Matches(rules.NewCommand(command, o.Folders[project], o.Wrappers))
	}
	matched, commands, missedBefore, quoted := 0, 0, false, false
	for _, r := range g.Records {
		switch {
		case r.Kind == record.Error && r.Command != "" && r.Class != record.Noise:
			if commands++; matches(r.Command, r.Project) {
				matched++
			} else if r.Date <= guard.Since {
				missedBefore = true
			}
		case r.Kind == record.Lesson && !named && !quoted && strings.Contains(r.Problem, "`") && (hints == nil || text.ContainsAny(r.Problem, hints...)):
			quoted = slices.ContainsFunc(report.QuotedCommands(r), func(command string) bool { return matches(command, r.Project) })
		}
	}
	if !named && g.Named && g.Trap.Rule != nil && len(g.Trap.Rule.Blocks) > 0 {
		named = matches(g.Trap.Rule.Blocks[0], g.Projects[0]) // the user's own rule for a known trap
	}
	about = named || quoted || matched > 0 && matched*2 >= commands
	return about, about && !missedBefore && (matched > 0 || commands == 0)
}

func watch(guard *snapshot.Guard, g *group.Group, whole bool, where coverage, today string) {
	everywhere := true
	for _, o := range g.Occurrences {
		r := o.Record
		guard.Seen = append(guard.Seen, o)
		switch {
		case !guard.Rule.InScope(where.folders[r.Project]):
			everywhere = false
		case !where.covers(r.Agent, r.Project):
			everywhere = false
			if place := strings.TrimSpace(r.Project + " " + parenthesised(r.Agent)); !slices.Contains(guard.Uncovered, place) {
				guard.Uncovered = append(guard.Uncovered, place)
			}
		case r.Date > guard.Since && r.Date <= today:
			guard.Leaks = append(guard.Leaks, o)
		}
	}
	if whole && !g.Shield.Installed {
		g.Shield.Rule, g.Shield.Since, g.Shield.Installed = guard.Rule.ID, guard.Since, everywhere
	}
}

func parenthesised(s string) string {
	if s == "" {
		return ""
	}
	return "(" + s + ")"
}
