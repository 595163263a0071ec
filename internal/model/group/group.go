// Package group defines a recurring mistake, and what the user decided about one.
package group

import (
	"slices"

	"jardim/internal/model/record"
)

// Group is the records of one mistake.
type Group struct {
	ID      string
	Aliases []string
	Records []*record.Record // oldest first
	Typical *record.Record   // the most representative record
	Why     Reason
	Maybe   []Neighbour
	Card    *Card // what the user's model said of it, or nil

	// Trap is the catalogue's entry for the mistake, or nil. Named says that it
	// fits closely enough to give the group its title.
	Trap    *Trap
	Subject string
	Named   bool

	Occurrences []Occurrence // oldest first, the undated last
	Count       int          // the occurrences, or more if a lesson says so
	Projects    []string     // in order of appearance
	// Said counts the sessions in which the person stated it as a standing rule. Typical is then such a message.
	Said int

	Ignored  bool
	Resolved *Decision
	Snooze   *Decision // the last, even if it is over
	Shield   Shield

	Rung, Target record.Rung
	Worthwhile   bool // a mistake, not ordinary work or noise
	Candidate    bool
	Snoozed      bool
	CameBack     bool   // after it was resolved, blocked or proven
	Written      string // the date of its first lesson
	SinceWritten int    // occurrences after that day
	Points       Points
}

// Reason says why records are together.
type Reason struct {
	Trap      bool
	Signature string
	Words     []string
	Quoted    bool   // a lesson quotes or cites the error
	Skipped   string // the signature of the check that its corrections miss
	Rule      bool   // they forbid one thing
	Model     bool
	User      bool
}

// Neighbour is a group that may be the same mistake.
type Neighbour struct {
	Group      *Group
	Similarity float64
}

// Occurrence is one time that the mistake happened.
type Occurrence struct {
	Record              *record.Record
	InLesson, InSession bool
}

// Shield is the active protection against a mistake.
type Shield struct {
	Rule      string      // an active rule that matches its commands
	Since     string      // when that rule was approved
	Rung      record.Rung // that rule's
	Installed bool        // the hook runs wherever the mistake happened
	Reminder  string      // an active reminder of it; the group stays a candidate
	Reminded  bool        // that reminder is active, and the hook is installed
	Tested    bool        // a test is tagged with the group
	Proven    bool        // and it passed on today's content; or it has one of the Proofs
	Proofs    []Proof
}

// Points are the parts of a candidate's rank.
type Points struct{ Occurrences, Projects, Climb, Recency, Written int }

// Total is the rank.
func (p Points) Total() int { return p.Occurrences + p.Projects + p.Climb + p.Recency + p.Written }

// Is reports whether id names the group, now or before a merge.
func (g *Group) Is(id string) bool { return g.ID == id || slices.Contains(g.Aliases, id) }

// ByClient reports whether the agent's client already stops the mistake cheaply.
func (g *Group) ByClient() bool { return g.Trap != nil && g.Trap.ByClient && g.Written == "" }

// TimesIn counts the occurrences in one project.
func (g *Group) TimesIn(project string) (times int) {
	for _, o := range g.Occurrences {
		if o.Record.Project == project {
			times++
		}
	}
	return times
}

// Repeated reports whether the group is a mistake that happened more than once.
func (g *Group) Repeated() bool { return g.Count >= 2 && g.Worthwhile && !g.Ignored }

// Of returns the group's records of one kind.
func (g *Group) Of(kind record.Kind) []*record.Record {
	var all []*record.Record
	for _, r := range g.Records {
		if r.Kind == kind {
			all = append(all, r)
		}
	}
	return all
}

// Instruction returns the line of an instruction file that the group broke or restates, or nil.
func (g *Group) Instruction() *record.Instruction {
	for _, r := range g.Records {
		if r.Broke != nil {
			return r.Broke
		}
	}
	return nil
}

// SleepsOn reports whether the group is snoozed on a day. A new occurrence ends the snooze.
func (g *Group) SleepsOn(day string) bool {
	if g.Snooze == nil || day >= g.Snooze.Until || record.ParseDay(g.Snooze.Until).IsZero() {
		return false
	}
	// Joining groups also raises the count, but with old occurrences.
	mayBeNew := func(o Occurrence) bool { return o.Record.Date == "" || o.Record.Date >= g.Snooze.Date }
	return g.Count <= g.Snooze.Count || !slices.ContainsFunc(g.Occurrences, mayBeNew)
}

// After returns the occurrences later than a day.
func (g *Group) After(date string) []Occurrence {
	notLater := func(o Occurrence) bool { return o.Record.Date <= date }
	return slices.DeleteFunc(slices.Clone(g.Occurrences), notLater)
}

// Find returns the group that an id names, or nil.
func Find(groups []*Group, id string) *Group {
	for _, g := range groups {
		if g.Is(id) {
			return g
		}
	}
	return nil
}
