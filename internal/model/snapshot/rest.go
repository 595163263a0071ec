package snapshot

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// Rest is why a candidate is out of the queue.
type Rest string

// The reasons.
const (
	Quiet Rest = "protegido" // it has its protection, and has not happened since
	Old   Rest = "antigo"
	// Waiting is for the hook to be installed, which an earlier item of the queue asks for.
	Waiting Rest = "sem-gancho"
)

const daysToRest = 8 * 7

// Resting returns, by id, the candidates that are out of the queue.
func (s *Snapshot) Resting() map[string]Rest {
	rests := map[string]Rest{}
	from, asksForHook := s.recentFrom(), false
	for _, g := range s.Candidates(false) {
		switch last := lastDay(g, s.Today); {
		case last != "" && last < from:
			rests[g.ID] = Old
		case s.isQuiet(g):
			rests[g.ID] = Quiet
		case s.AwaitsHook(g) && asksForHook:
			rests[g.ID] = Waiting
		case s.AwaitsHook(g):
			asksForHook = true
		}
	}
	return rests
}

// lastDay returns that of a group's latest occurrence up to today, or "" if none has a date.
func lastDay(g *group.Group, today string) (last string) {
	for _, o := range g.Occurrences {
		if o.Record.Date <= today {
			last = max(last, o.Record.Date)
		}
	}
	return last
}

// recentFrom returns the first day of the last eight weeks. If the history has nothing in them, or if a first report
// would be empty, the weeks end with the newest repeat.
func (s *Snapshot) recentFrom() string {
	newest, newestRepeat := "", ""
	for _, g := range s.Groups {
		last := lastDay(g, s.Today)
		newest = max(newest, last)
		// What the user has dealt with counts too. Otherwise each decision would bring back older mistakes.
		isDealtWith := g.Ignored || g.Snoozed || g.Resolved != nil || g.Shield.Installed || g.Shield.Proven
		if g.Count > 1 && !g.ByClient() && (g.Candidate || isDealtWith) {
			newestRepeat = max(newestRepeat, last)
		}
	}
	from := record.AddDays(s.Today, -daysToRest)
	if newestRepeat != "" && newestRepeat < from && (newest < from || !s.Earlier.Exists) {
		return record.AddDays(newestRepeat, -daysToRest)
	}
	return from
}

// Offers returns the proposals that are worth deciding on for a group. A line of the brief is only text, so it counts
// only for a standing rule, where it is the last resort.
func (s *Snapshot) Offers(g *group.Group) []*protection.Proposal {
	return slices.DeleteFunc(s.ProposalsFor(g), func(p *protection.Proposal) bool {
		return p.AtStart && p.Change == "" && g.Said == 0 || p.Change == protection.Narrow
	})
}

// protecting returns a group's active rules, less the lines of the brief that do not count for it.
func (s *Snapshot) protecting(g *group.Group) []Guard {
	return slices.DeleteFunc(s.GuardsOf(g), func(guard Guard) bool { return guard.Rule.AtStart && g.Said == 0 })
}

// isQuiet is true of a group that has not happened since a rule or a gate began to act on it, and has nothing stronger
// than a reminder on offer.
func (s *Snapshot) isQuiet(g *group.Group) bool {
	holds := func(guard Guard) bool {
		return guard.Installed && len(guard.Uncovered) == 0 && guard.Cause == "" && lastDay(g, s.Today) <= guard.Since
	}
	isGated := s.Gated[g.ID] != "" && s.News(g) != Worse
	if g.CameBack || !isGated && !slices.ContainsFunc(s.protecting(g), holds) {
		return false
	}
	return !slices.ContainsFunc(s.Offers(g), func(p *protection.Proposal) bool { return !p.IsReminder() })
}

// AwaitsHook is true of a group whose rules lack only the hook, somewhere that the mistake happened.
func (s *Snapshot) AwaitsHook(g *group.Group) bool {
	lacksHook := func(guard Guard) bool { return !guard.Installed || len(guard.Uncovered) > 0 }
	return slices.ContainsFunc(s.protecting(g), lacksHook) && len(s.Offers(g)) == 0
}
