// Package cluster turns records into groups, and places and ranks them on the
// ladder. It does no I/O, and the same records always give the same groups.
package cluster

import (
	"cmp"
	"slices"
	"sync"

	"jardim/internal/base/parallel"
	"jardim/internal/base/sets"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// Options is what grouping depends on, besides the records.
type Options struct {
	Knowledge *knowledge.Base
	Threshold float64 // the average similarity at which texts join
	Decisions []group.Decision
	// Identities is read and brought up to date.
	Identities *group.Identities
}

// grouping holds the records, by position, while they are being joined.
type grouping struct {
	Options
	records []*record.Record
	byID    map[string]int
	sets    sets.Sets
	traps   [][]knowledge.Match // of each lesson and correction
	quoted  []bool              // a lesson tied to an error
	decided []bool              // moved by the user

	space *space
	edges []edge
}

// stride is how many records a core takes at a time.
const stride = 64

// Group returns a group for every record, the oldest first. It sets each lesson's rung.
func Group(records []*record.Record, options Options) []*group.Group {
	records = slices.SortedFunc(slices.Values(records), record.Chronological)
	n := len(records)
	g := &grouping{
		Options: options, records: records, byID: make(map[string]int, n), sets: sets.New(n),
		traps: make([][]knowledge.Match, n), quoted: make([]bool, n), decided: make([]bool, n),
	}
	for i, r := range records {
		g.byID[r.ID] = i
	}
	g.joinErrors()
	texts := g.texts()
	var words *vocabulary
	var reading sync.WaitGroup
	reading.Go(func() { words = g.readTexts(texts) }) // it cannot be shared out, so it runs beside the rest
	parallel.Each(n, stride, func() func(int) {
		return func(i int) {
			r := records[i]
			if r.Kind == record.Lesson {
				r.Rung = g.Knowledge.RungOf(r.Fix)
			}
			if isProse(r) {
				g.traps[i] = g.Knowledge.MatchProse(r.Problem, r.Fix)
			}
		}
	})
	reading.Wait()
	g.weighTexts(texts, words)
	g.joinTexts(texts)
	g.joinKinds()
	g.applyMoves()

	groups, of := g.collect()
	assignIDs(groups, g.Identities)
	g.applyVerdicts(of)
	g.findNeighbours(of)
	return groups
}

func isProse(r *record.Record) bool { return r.Kind == record.Lesson || r.Kind == record.Correction }

// collect returns the groups, and the group of each record.
func (g *grouping) collect() (groups, of []*group.Group) {
	members := make([][]int, len(g.records))
	var roots []int
	for i := range g.records {
		root := g.sets.Find(i)
		if members[root] == nil {
			roots = append(roots, root)
		}
		members[root] = append(members[root], i)
	}
	groups, of = make([]*group.Group, len(roots)), make([]*group.Group, len(g.records))
	parallel.Each(len(roots), stride, func() func(int) {
		return func(at int) {
			made := &group.Group{}
			for _, i := range members[roots[at]] {
				made.Records, of[i] = append(made.Records, g.records[i]), made
				made.Why.Quoted = made.Why.Quoted || g.quoted[i]
				made.Why.User = made.Why.User || g.decided[i]
			}
			g.describe(made, members[roots[at]])
			countOccurrences(made)
			groups[at] = made
		}
	})
	return groups, of
}

// describe finds a group's trap, its typical record and why it holds together.
func (g *grouping) describe(made *group.Group, members []int) {
	type tally struct {
		match knowledge.Match
		votes int
		exact bool
	}
	var tallies []tally
	vote := func(match knowledge.Match, exact bool) {
		at := slices.IndexFunc(tallies, func(t tally) bool { return t.match == match })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, tally{match: match})
		}
		tallies[at].votes++
		tallies[at].exact = tallies[at].exact || exact
	}
	var prose []int
	for _, i := range members {
		r := g.records[i]
		if trap := g.Knowledge.Trap(r.Trap); trap != nil {
			vote(knowledge.Match{Trap: trap, Subject: r.Subject}, true)
		}
		for _, match := range g.traps[i] {
			vote(match, match == g.traps[i][0] && !match.Trap.Broad)
		}
		if isProse(r) {
			prose = append(prose, i)
		} else if made.Why.Signature == "" && r.Trap == "" {
			made.Why.Signature = r.Signature
		}
	}
	slices.SortStableFunc(tallies, func(a, b tally) int { return cmp.Compare(b.votes, a.votes) })
	for _, t := range tallies {
		if t.exact && t.votes*2 >= len(members) || t.votes*3 >= len(members)*2 && made.Trap == nil && t.match.Complete() {
			made.Trap, made.Subject, made.Named = t.match.Trap, t.match.Subject, t.exact
			made.Why.Trap = t.votes > 1
			if t.exact {
				break
			}
		}
	}
	made.Typical = made.Records[0]
	if len(prose) > 0 {
		var typical int
		typical, made.Why.Words = g.space.summary(prose)
		made.Typical = g.records[typical]
	}
}
