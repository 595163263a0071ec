// Package effect ties each active rule to the mistakes that it is about, and
// judges whether it stopped them. It changes no rule and no group.
package effect

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

// Watch is all that a rule's effect is judged by.
type Watch struct {
	Today    string
	Groups   []*group.Group
	Folders  map[string]string // each project's
	Wrappers []string
	Hits     []hooklog.Entry
	Starts   Starts
	// Installed reports whether an agent runs the hook in a project's folder, or with "" for the user.
	Installed func(agent, folder string) bool
}

// Findings is what the active rules did.
type Findings struct {
	Guards   []snapshot.Guard
	Shields  map[*group.Group]group.Shield
	Starts   Starts         // with the rules that were first seen today
	Warnings []text.Warning // the rules that are broken
}

// Judge follows each rule that is on.
func (w Watch) Judge(all []*rules.Rule) Findings {
	found := Findings{Shields: map[*group.Group]group.Shield{}, Starts: Starts{}}
	maps.Copy(found.Starts, w.Starts)
	hook := newCoverage(w.Folders, w.Installed)
	anywhere := hook.anywhere()
	for _, rule := range all {
		if rule.Off {
			continue
		}
		if err := rule.Check(w.Wrappers); err != nil {
			message := "rule " + rule.ID + ": " + err.Error()
			found.Warnings = append(found.Warnings, text.Warning{File: rule.File, Line: rule.Line, Message: message})
			continue
		}
		blocks, firstSeen := w.hitsOf(rule)
		if anywhere {
			found.Starts[rule.ID] = firstSeen
		}
		guard := snapshot.Guard{Rule: rule, Since: w.since(rule, firstSeen), Installed: anywhere, Blocks: blocks}
		w.follow(&guard, hook, found.Shields)
		guard.Before, guard.After = weeklyRates(guard, w.Today)
		guard.Verdict = verdict(guard, w.Today)
		found.Guards = append(found.Guards, guard)
	}
	return found
}

// hitsOf counts the times that a rule fired, and finds the first day that it is known to have been active.
func (w Watch) hitsOf(rule *rules.Rule) (hits int, firstSeen string) {
	firstSeen = cmp.Or(w.Starts[rule.ID], w.Today)
	for _, hit := range w.Hits {
		if hit.Rule != rule.ID {
			continue
		}
		if day := record.Day(hit.Time.Unix()); day <= w.Today {
			hits++
			firstSeen = min(firstSeen, day)
		}
	}
	return hits, firstSeen
}

// since is the day from which a rule answers for its mistake. Before the hook was installed, it could not.
func (w Watch) since(rule *rules.Rule, firstSeen string) string {
	start := rule.Approved
	if record.ParseDay(start).IsZero() {
		start = firstSeen
	}
	return max(start, w.Starts[installation])
}

// follow notes on a guard what became of its groups, and shields those that it covers whole.
func (w Watch) follow(guard *snapshot.Guard, hook coverage, shields map[*group.Group]group.Shield) {
	matcher := newMatcher(guard.Rule, w.Folders, w.Wrappers)
	for _, g := range w.Groups {
		bond := matcher.bondWith(g, guard.Since)
		if bond == unrelated {
			continue
		}
		everywhere := w.noteOccurrences(guard, g, hook)
		if bond == whole && !shields[g].Installed {
			shields[g] = group.Shield{Rule: guard.Rule.ID, Since: guard.Since, Installed: everywhere}
		}
	}
}

// noteOccurrences reports whether the rule acts everywhere that the mistake happened.
func (w Watch) noteOccurrences(guard *snapshot.Guard, g *group.Group, hook coverage) (everywhere bool) {
	everywhere = true
	guard.Seen = append(guard.Seen, g.Occurrences...)
	for _, o := range g.Occurrences {
		r := o.Record
		switch {
		case !guard.Rule.InScope(w.Folders[r.Project]):
			everywhere = false
		case !hook.covers(r.Agent, r.Project):
			everywhere = false
			if place := placeOf(r); !slices.Contains(guard.Uncovered, place) {
				guard.Uncovered = append(guard.Uncovered, place)
			}
		case r.Date > guard.Since && r.Date <= w.Today:
			guard.Leaks = append(guard.Leaks, o)
		}
	}
	return everywhere
}

func placeOf(r *record.Record) string {
	if r.Agent == "" {
		return strings.TrimSpace(r.Project)
	}
	return strings.TrimSpace(r.Project + " (" + r.Agent + ")")
}
