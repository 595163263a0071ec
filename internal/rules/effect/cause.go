package effect

import (
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

// causeOf says why a mistake got past a rule, from the rule's hits and from trying it on the call.
func (h history) causeOf(leak *record.Record, rule *rules.Compiled, hits []hooklog.Entry) snapshot.Cause {
	wasLifted := func(lift hooklog.Entry) bool {
		since := leak.Time - lift.Time.Unix()
		return lift.Rule == rule.ID && since >= 0 && since <= int64(rules.LiftTime.Seconds())
	}
	isCall := leak.Command != "" || leak.IsBreach()
	meets := isCall && (leak.IsBreach() || h.matches(rule, leak))
	spoke := slices.ContainsFunc(hits, func(hit hooklog.Entry) bool { return h.precedes(hit, leak) })
	// No call that a block matches can run, so having spoken before explains nothing.
	lets := rule.Does() != protection.Block && rule.Does() != protection.Rewrite
	switch {
	case slices.ContainsFunc(h.Lifts, wasLifted):
		return snapshot.Lifted
	case rule.AtStart, spoke && (lets || !isCall):
		return snapshot.Unheeded
	case meets && (rule.If.IsZero() || leak.IsBreach()):
		return snapshot.HookSilent
	}
	return snapshot.Missed
}

// precedes reports whether a rule fired earlier in a mistake's session. A lesson has none, so for it any earlier hit in
// its project counts.
func (h history) precedes(hit hooklog.Entry, r *record.Record) bool {
	if r.Kind != record.Lesson {
		return hit.Session == r.Session && hit.Time.Unix() <= r.Time+lag
	}
	folder := h.Folders[r.Project]
	return dayOf(hit) <= r.Date && (hit.Cwd == "" || folder != "" && fsx.Within(hit.Cwd, folder))
}

// groupIDOf returns the id of a record's group.
func (w Watch) groupIDOf(r *record.Record) string {
	for _, g := range w.Groups {
		if slices.Contains(g.Records, r) {
			return g.ID
		}
	}
	return ""
}

// liftsOf counts the times that the user lifted a rule in the last eight weeks, since its approval.
func (w Watch) liftsOf(guard snapshot.Guard) (times int) {
	from := max(guard.Rule.Approved, record.AddDays(w.Today, -daysBefore))
	for _, lift := range w.Lifts {
		if day := dayOf(lift); lift.Rule == guard.Rule.ID && from <= day && day <= w.Today {
			times += max(1, lift.Total)
		}
	}
	return times
}
