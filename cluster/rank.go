package cluster

import (
	"cmp"
	"math"
	"slices"

	"jardim/internal/base/parallel"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// WithRungs returns the records, with each lesson replaced by a copy whose Rung is that of its fix. A nil base is the
// built-in knowledge.
func WithRungs(records []*record.Record, base *knowledge.Base) []*record.Record {
	base = knowledge.OrBuiltIn(base)
	all := slices.Clone(records)
	parallel.For(len(all), func(i int) {
		if all[i].Kind == record.Lesson {
			all[i] = new(*all[i])
			all[i].Rung = base.RungOf(all[i].Fix)
		}
	})
	return all
}

// Rank returns a copy of each group with its protection, rung, target and points filled in. The candidates come
// first, sorted by points. A nil base is the built-in knowledge.
func Rank(groups []*group.Group, shields map[string]group.Shield, base *knowledge.Base, today string) []*group.Group {
	base = knowledge.OrBuiltIn(base)
	ranked := copyGroups(groups)
	parallel.For(len(ranked), func(i int) {
		ranked[i].Shield = shields[ranked[i].ID]
		assess(ranked[i], base, today)
	})
	worth := worthIn(ranked)
	slices.SortStableFunc(ranked, func(a, b *group.Group) int {
		return cmp.Or(tier(a)-tier(b), worth[b]-worth[a], b.Points.Total()-a.Points.Total(), b.Count-a.Count)
	})
	return ranked
}

// worthIn returns the points by which repeats are ranked. A standing rule costs the person's time, so what only the
// agent's calls show counts for less than any such rule.
func worthIn(groups []*group.Group) map[*group.Group]int {
	lowest := math.MaxInt
	for _, g := range groups {
		if g.Candidate && g.Said > 0 {
			lowest = min(lowest, g.Points.Total())
		}
	}
	worth := map[*group.Group]int{}
	for _, g := range groups {
		switch {
		case !g.Repeated():
		case g.Typical.Kind == record.Error, g.Typical.Kind == record.Deviation:
			worth[g] = min(g.Points.Total(), lowest-1)
		default:
			worth[g] = g.Points.Total()
		}
	}
	return worth
}

// copyGroups copies the groups, and makes the neighbours of each copy point at the other copies.
func copyGroups(groups []*group.Group) []*group.Group {
	copies := make([]*group.Group, len(groups))
	copyOf := make(map[*group.Group]*group.Group, len(groups))
	for i, g := range groups {
		copies[i] = new(*g)
		copyOf[g] = copies[i]
	}
	for _, g := range copies {
		g.Maybe = slices.Clone(g.Maybe)
		for i := range g.Maybe {
			g.Maybe[i].Group = copyOf[g.Maybe[i].Group]
		}
	}
	return copies
}

func assess(g *group.Group, base *knowledge.Base, today string) {
	lessons := g.Of(record.Lesson)
	g.Worthwhile = isWorthwhile(g)
	g.Rung = currentRung(g, lessons)
	g.Target = max(g.Rung, targetRung(g, base))
	if g.Count > 1 && len(lessons) > 0 && lessons[0].Date != "" {
		g.Written = lessons[0].Date
		g.SinceWritten = len(g.After(g.Written))
	}
	g.Snoozed = g.SleepsOn(today)
	switch settled := protectedSince(g); {
	case g.IsCured():
	case slices.ContainsFunc(g.Projects, g.IsBackIn), settled != "" && happenedAfter(g, settled):
		g.CameBack = g.Repeated()
		g.Candidate = g.CameBack && !g.Snoozed
	case settled == "":
		g.Candidate = g.Repeated() && !g.Snoozed && (len(g.Shield.Proofs) > 0 || needsProtection(g, lessons))
	}
	if g.Shield.Reminded { // after Candidate is set, because a reminder does not remove a candidate
		g.Rung = max(g.Rung, record.Checklist)
		g.Target = max(g.Target, g.Rung)
	}
	if g.Repeated() {
		g.Points = points(g, today)
	}
}

// tier returns the section of the ranking that a group is in. The lowest comes first.
func tier(g *group.Group) int {
	switch {
	case g.Candidate && !g.ByClient():
		return 0
	case g.Candidate:
		return 1
	case g.Repeated():
		return 2
	}
	return 3
}

func isWorthwhile(g *group.Group) bool {
	return slices.ContainsFunc(g.Records, func(r *record.Record) bool {
		cameBack := r.Class == record.Unclear && g.Count > 1
		return r.Kind != record.Error || r.Class == record.Habit || cameBack
	})
}

// currentRung is the commonest rung among the lessons' fixes, raised by any test or hook that protects the group.
func currentRung(g *group.Group, lessons []*record.Record) record.Rung {
	var votes knowledge.Votes
	for _, lesson := range lessons {
		votes[lesson.Rung]++
	}
	rung, _ := votes.Winner()
	if g.Resolved != nil {
		rung = g.Resolved.Rung
	}
	if g.Shield.Proven && len(g.Shield.Proofs) == 0 {
		rung = max(rung, record.Test)
	}
	if len(g.Shield.Proofs) > 0 { // what was proven counts, and not what the lessons say of their fixes
		rung = slices.MaxFunc(g.Shield.Proofs, func(a, b group.Proof) int { return int(a.Rung - b.Rung) }).Rung
	}
	if g.Shield.Installed {
		rung = max(rung, cmp.Or(g.Shield.Rung, record.Hook))
	}
	return rung
}

// targetRung is the rung that would prevent the mistake.
func targetRung(g *group.Group, base *knowledge.Base) record.Rung {
	switch {
	case g.Trap != nil:
		return g.Trap.Target
	case !g.Worthwhile:
		return record.Text
	case g.Why.Skipped == record.SkippedReproduction:
		return record.Test
	case g.Typical.Kind == record.Deviation, g.Why.Skipped != "", g.Why.Rule, g.Said > 0:
		return record.Hook
	case slices.ContainsFunc(g.Records, func(r *record.Record) bool { return r.Retry != "" }):
		return record.Hook
	}
	if rung, isClear := votedTarget(g, base); isClear {
		return rung
	}
	switch g.Typical.Kind {
	case record.Error:
		return record.Probe
	case record.Correction:
		return record.Checklist
	}
	return record.Test
}

// votedTarget returns the rung that the cues in the group's texts vote for. isClear means at least one vote per
// record.
func votedTarget(g *group.Group, base *knowledge.Base) (rung record.Rung, isClear bool) {
	const enoughTexts, fewestVotes = 20, 2
	sample := g.Records[:min(len(g.Records), enoughTexts)]
	var votes knowledge.Votes
	for _, r := range sample {
		if isProse(r) {
			base.VoteTarget(&votes, r.Problem+"\n"+r.Fix)
		}
	}
	rung, weight := votes.Winner()
	return rung, weight >= max(fewestVotes, len(sample))
}

// protectedSince is the last day on which a hook was installed for the group or the user resolved it, or "".
func protectedSince(g *group.Group) (date string) {
	if g.Shield.Installed {
		date = g.Shield.Since
	}
	if g.Resolved != nil {
		date = max(date, g.Resolved.Date)
	}
	return date
}

func needsProtection(g *group.Group, lessons []*record.Record) bool {
	if g.Typical.Kind == record.Deviation && !g.Typical.IsBreach() {
		return len(g.Occurrences) > len(g.Projects) // it happened twice in some project
	}
	if g.Target > g.Rung {
		return true
	}
	if g.Shield.Proven {
		return false
	}
	// A fix protects only its own project. A test or hook needs review if the mistake happened again after it.
	didNotHold := func(lesson *record.Record) bool {
		return lesson.Rung >= record.Test && lesson.Date != "" && happenedAfter(g, lesson.Date)
	}
	return len(g.Projects) > 1 || slices.ContainsFunc(lessons, didNotHold)
}

func happenedAfter(g *group.Group, date string) bool {
	return slices.ContainsFunc(g.Occurrences, func(o group.Occurrence) bool { return o.Record.Date > date })
}
