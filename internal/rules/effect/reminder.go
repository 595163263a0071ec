package effect

import (
	"cmp"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

// lag is the seconds by which the times of a client and of the hook may differ for one call.
const lag = 1

// followReminder is follow for a reminder, which never marks a group as protected.
func (w Watch) followReminder(
	guard *snapshot.Guard, rule *rules.Compiled,
	groups []*group.Group, hook coverage, shields map[string]group.Shield,
) {
	for _, g := range groups {
		w.noteOccurrences(guard, rule, g, hook)
		if shield := shields[g.ID]; !rule.AtStart {
			shield.Reminder, shield.Reminded = cmp.Or(shield.Reminder, rule.ID), guard.Installed
			shields[g.ID] = shield
		}
	}
	if rule.Error != "" {
		guard.Leaks = nil // it speaks after the error, so that error is not a leak
	}
}

// countOutcomes counts what happened in the session after each time that a reminder spoke.
func (h history) countOutcomes(guard *snapshot.Guard, rule *rules.Compiled, hits []hooklog.Entry) {
	seen := map[string]bool{}
	for _, hit := range hits {
		if hit.Total > 0 || seen[hit.Session] || dayOf(hit) < rule.Approved {
			continue
		}
		seen[hit.Session] = hit.Session != ""
		guard.Sessions++
		again, forNothing := h.outcomeOf(guard, rule, hit)
		if forNothing && len(again) == 0 && !rule.Standing {
			guard.ForNothing++
		}
		guard.Unheeded = withNew(guard.Unheeded, again)
	}
	guard.Leaks = withNew(guard.Leaks, guard.Unheeded)
}

func withNew(known, more []group.Occurrence) []group.Occurrence {
	for _, o := range more {
		if !slices.ContainsFunc(known, func(other group.Occurrence) bool { return other.Record == o.Record }) {
			known = append(known, o)
		}
	}
	return known
}

// outcomeOf returns the mistakes that followed a hit, and whether the hit was needless.
func (h history) outcomeOf(
	guard *snapshot.Guard, rule *rules.Compiled, hit hooklog.Entry,
) (again []group.Occurrence, forNothing bool) {
	if rule.Error != "" {
		return h.outcomeOfError(rule, hit)
	}
	for _, o := range guard.Seen {
		if h.follows(o.Record, hit, rule) {
			again = append(again, o)
		}
	}
	return again, h.workedAnyway(rule, hit)
}

// follows reports whether a mistake came after a hit, in a call that a block could have stopped.
func (h history) follows(r *record.Record, hit hooklog.Entry, rule *rules.Compiled) bool {
	switch {
	case r.Date > h.Today:
		return false
	case r.Kind == record.Lesson:
		folder := h.Folders[r.Project]
		return r.Date > dayOf(hit) && (hit.Cwd == "" || folder != "" && fsx.Within(hit.Cwd, folder))
	}
	return r.Time >= hit.Time.Unix() && (r.Session == hit.Session || h.matches(rule, r))
}

// workedAnyway is true if the agent then ran what the reminder is against, and it worked.
func (h history) workedAnyway(rule *rules.Compiled, hit hooklog.Entry) bool {
	matcher := newMatcher(rule, h.Folders, h.Wrappers)
	return slices.ContainsFunc(h.worked[hit.Session], func(command *record.Command) bool {
		return command.Time >= hit.Time.Unix() && matcher.matches(command.Text, command.Project)
	})
}

// outcomeOfError is outcomeOf for a reminder after an error. The failure that set it off does not count. The hit was
// needless if that failure was ordinary work.
func (h history) outcomeOfError(rule *rules.Compiled, hit hooklog.Entry) (again []group.Occurrence, forNothing bool) {
	var met []*record.Record
	for _, r := range h.failures[hit.Session] {
		if r.Date <= h.Today && h.matches(rule, r) {
			met = append(met, r)
		}
	}
	slices.SortFunc(met, record.Chronological)
	for i, r := range met {
		if i > 0 && r.Time > hit.Time.Unix()+lag {
			again = append(again, group.Occurrence{Record: r, InSession: true})
		}
	}
	isMistake := func(r *record.Record) bool {
		return r.Class != record.Work && r.Class != record.Noise || h.groupOf[r].Is(rule.Group)
	}
	return again, len(met) > 0 && !slices.ContainsFunc(met, isMistake)
}
