// Package effect ties each active rule to the mistakes that it is about, and
// judges whether it stopped them. It changes no rule and no group.
package effect

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

// Watch is the evidence by which rules are judged.
type Watch struct {
	Today    string
	Groups   []*group.Group
	Folders  map[string]string // each project's
	Commands []record.Command
	Wrappers []string
	Hits     []hooklog.Entry
	Lifts    []hooklog.Entry
	Starts   Starts
	// Installed reports whether an agent runs the hook in a project's folder, or with "" outside any.
	Installed func(agent, folder string) bool
}

// Findings is what the active rules did.
type Findings struct {
	Guards   []snapshot.Guard
	Shields  map[string]group.Shield // by group id
	Starts   Starts                  // with the rules that were first seen today
	Warnings []text.Warning          // the rules that are broken
}

// Judge follows each rule that is on.
func (w Watch) Judge(all []*rules.Compiled) Findings {
	found := Findings{Shields: map[string]group.Shield{}, Starts: Starts{}}
	maps.Copy(found.Starts, w.Starts)
	hook := newCoverage(w.Folders, w.Installed)
	anywhere := hook.anywhere()
	bare := w.sitesWithoutHook(hook)
	hits := w.hitsByRule()
	past := sync.OnceValue(w.newHistory)
	all, found.Warnings = w.sound(all)
	for _, rule := range all {
		firstSeen := w.firstSeen(rule, hits[rule.ID])
		if anywhere {
			found.Starts[rule.ID] = firstSeen
		}
		guard := snapshot.Guard{Rule: &rule.Rule, Since: w.since(rule, firstSeen), Installed: anywhere}
		guard.Unprotected = agentsInReach(rule, bare)
		guard.Blocks = hooklog.Count(hits[rule.ID])
		guard.ThisWeek = w.inLastWeek(hits[rule.ID])
		if guard.IsReminder() {
			w.followReminder(&guard, rule, past().groupsOf(rule), hook, found.Shields)
			past().countOutcomes(&guard, rule, hits[rule.ID])
		} else {
			w.follow(&guard, rule, hook, found.Shields)
		}
		guard.Lifts = w.liftsOf(guard)
		if leak := guard.LatestLeak(); leak != nil {
			guard.Cause, guard.Mistake = past().causeOf(leak, rule, hits[rule.ID]), w.groupIDOf(leak)
		}
		guard.Before, guard.After = weeklyRates(guard, w.Today)
		guard.Verdict = verdict(guard, w.Today)
		guard.Change = change(guard, w.Today)
		found.Guards = append(found.Guards, guard)
	}
	return found
}

// sound returns the rules that are on and work, and what is wrong with the others.
func (w Watch) sound(all []*rules.Compiled) (sound []*rules.Compiled, broken []text.Warning) {
	on := slices.DeleteFunc(slices.Clone(all), func(rule *rules.Compiled) bool { return rule.Off })
	faults := make([]error, len(on))
	parallel.For(len(on), func(i int) { faults[i] = on[i].Check(w.Wrappers) })
	for i, rule := range on {
		if faults[i] == nil {
			sound = append(sound, rule)
			continue
		}
		broken = append(broken, rule.Warning(faults[i]))
	}
	return sound, broken
}

// hitsByRule holds the times that each rule fired, until today.
func (w Watch) hitsByRule() map[string][]hooklog.Entry {
	hits := map[string][]hooklog.Entry{}
	for _, hit := range w.Hits {
		if dayOf(hit) <= w.Today {
			hits[hit.Rule] = append(hits[hit.Rule], hit)
		}
	}
	return hits
}

func dayOf(hit hooklog.Entry) string { return record.Day(hit.Time.Unix()) }

// firstSeen is the first day on which a rule is known to have been active.
func (w Watch) firstSeen(rule *rules.Compiled, hits []hooklog.Entry) string {
	first := cmp.Or(w.Starts[rule.ID], w.Today)
	for _, hit := range hits {
		first = min(first, dayOf(hit))
	}
	return first
}

// since returns the first day on which a rule could act: it was active, and the hook was installed.
func (w Watch) since(rule *rules.Compiled, firstSeen string) string {
	start := rule.Approved
	if record.ParseDay(start).IsZero() {
		start = firstSeen
	}
	return max(start, w.Starts[installation])
}

// follow counts the later occurrences of a rule's groups, and marks as protected the groups that it covers whole.
func (w Watch) follow(guard *snapshot.Guard, rule *rules.Compiled, hook coverage, shields map[string]group.Shield) {
	matcher := newMatcher(rule, w.Folders, w.Wrappers)
	for _, g := range w.Groups {
		relation := matcher.relationTo(g, guard.Since)
		if relation == unrelated {
			continue
		}
		everywhere := w.noteOccurrences(guard, rule, g, hook)
		shield := shields[g.ID]
		switch {
		case relation != whole:
			continue
		case guard.Rule.Does() == protection.Warn: // the call still runs, so a reminder may help
			shield.Reminder, shield.Reminded = cmp.Or(shield.Reminder, guard.Rule.ID), guard.Installed
		case !shield.Installed:
			shield.Rule, shield.Since, shield.Installed = guard.Rule.ID, guard.Since, everywhere
			shield.Rung = rungOf(guard.Rule)
		}
		shields[g.ID] = shield
	}
}

// rungOf returns the step of the ladder that a rule is on. A rewrite makes the mistake impossible.
func rungOf(rule *protection.Rule) record.Rung {
	switch {
	case rule.Does() == protection.Rewrite:
		return record.Architecture
	case !rule.If.IsZero():
		return record.Probe
	}
	return record.Hook
}

// noteOccurrences reports whether the rule acts everywhere that the mistake happened.
func (w Watch) noteOccurrences(guard *snapshot.Guard, rule *rules.Compiled, g *group.Group, hook coverage) bool {
	everywhere := true
	guard.Seen = append(guard.Seen, g.Occurrences...)
	for _, o := range g.Occurrences {
		r := o.Record
		switch {
		case !rule.InScope(w.Folders[r.Project]):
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

func (w Watch) inLastWeek(hits []hooklog.Entry) (times int) {
	from := record.AddDays(w.Today, -7)
	for i, hit := range hits {
		if day := dayOf(hit); from <= day && day <= w.Today {
			times += hooklog.Count(hits[i : i+1])
		}
	}
	return times
}
