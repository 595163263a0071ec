package effect

import (
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// history indexes the groups and the sessions, so that a reminder costs only what concerns it.
type history struct {
	Watch
	named    map[string][]*group.Group // by id, alias and trap
	repeated []*group.Group
	failures map[string][]*record.Record  // by session
	worked   map[string][]*record.Command // by session
	groupOf  map[*record.Record]*group.Group
	calls    map[*record.Record]*rules.Call
}

func (w Watch) newHistory() history {
	h := history{
		Watch:    w,
		named:    map[string][]*group.Group{},
		failures: map[string][]*record.Record{},
		worked:   map[string][]*record.Command{},
		groupOf:  map[*record.Record]*group.Group{},
		calls:    map[*record.Record]*rules.Call{},
	}
	for _, hit := range w.Hits {
		if hit.Session != "" {
			h.failures[hit.Session] = nil // only the sessions in which a rule fired are of interest
		}
	}
	for _, g := range w.Groups {
		h.addGroup(g)
	}
	for i := range w.Commands {
		command := &w.Commands[i]
		if _, fired := h.failures[command.Session]; fired && command.Outcome == record.Worked {
			h.worked[command.Session] = append(h.worked[command.Session], command)
		}
	}
	return h
}

func (h *history) addGroup(g *group.Group) {
	names := append([]string{g.ID}, g.Aliases...)
	if g.Named {
		names = append(names, g.Trap.ID)
	}
	for _, name := range names {
		h.named[name] = append(h.named[name], g)
	}
	if len(g.Occurrences) > 1 {
		h.repeated = append(h.repeated, g)
	}
	for _, r := range g.Records {
		if _, fired := h.failures[r.Session]; fired && r.Kind == record.Error {
			h.failures[r.Session] = append(h.failures[r.Session], r)
			h.groupOf[r] = g
		}
	}
}

// groupsOf returns the group that a reminder was made for. One that names none
// is about the repeated groups most of whose failures it matches.
func (h history) groupsOf(rule *rules.Compiled) []*group.Group {
	for _, name := range []string{rule.Group, rule.ID} {
		if named := h.named[name]; named != nil {
			return named
		}
	}
	var found []*group.Group
	for _, g := range h.repeated {
		if !rule.AtStart && h.matchesMost(rule, g) {
			found = append(found, g)
		}
	}
	return found
}

// matchesMost reports whether a rule matches most of a group's latest failures.
func (h history) matchesMost(rule *rules.Compiled, g *group.Group) bool {
	const enough = 4
	tried, matched := 0, 0
	for i := len(g.Records) - 1; i >= 0 && tried < enough; i-- {
		if r := g.Records[i]; r.Kind == record.Error && r.Class != record.Noise {
			tried++
			if h.matches(rule, r) {
				matched++
			}
		}
	}
	return matched > 0 && matched*2 >= tried
}

// matches shows a failure to a rule as the hook would have: with its output only if the rule is about errors.
func (h history) matches(rule *rules.Compiled, r *record.Record) bool {
	call := h.calls[r]
	if call == nil {
		call = &rules.Call{Tool: r.Tool, Cwd: h.Folders[r.Project]}
		if r.Command != "" {
			call = rules.NewCommandFor(r.Tool, r.Command, call.Cwd, h.Wrappers)
		}
		h.calls[r] = call
	}
	call.Failure = ""
	if rule.Error != "" {
		call.Failure = r.Problem
	}
	return rule.Matches(call)
}
