// Package cluster groups the records that are the same mistake, gives each group a rung of the ladder, and ranks the
// groups. It does no I/O, and the same records always give the same groups.
package cluster

import (
	"cmp"
	"slices"

	"jardim/cluster/internal/space"
	"jardim/cluster/internal/vector"
	"jardim/internal/base/sets"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const defaultThreshold = 0.28

// Options is what grouping depends on, besides the records. The zero value is ready to use.
type Options struct {
	Knowledge *knowledge.Base // nil is the built-in knowledge
	Threshold float64         // the average similarity at which texts join; 0 is the default, 0.28
	Decisions []group.Decision
	Opinions  group.Opinions // a language model's; they override similarity, and Decisions override them
	// Identities holds the group ids of earlier runs. If it is empty, ids are derived from the records.
	Identities group.Identities
}

func (o Options) withDefaults() Options {
	o.Knowledge = knowledge.OrBuiltIn(o.Knowledge)
	o.Threshold = cmp.Or(o.Threshold, defaultThreshold)
	return o
}

// Group puts every record in a group. It returns the groups, oldest first, and the identities to pass to the next
// run.
func Group(records []*record.Record, options Options) ([]*group.Group, group.Identities) {
	g := newGrouping(records, options.withDefaults())
	g.joinErrors()
	g.compareTexts()
	g.joinTexts()
	g.joinBySignature()
	g.linkTextsToErrors()
	g.joinStanding()
	g.applyJoinsAndSplits()

	groups := g.collect()
	identities := assignIDs(groups, g.Identities)
	g.applyVerdicts()
	g.applyOpinions()
	g.findNeighbours()
	return groups, identities
}

// grouping is the state of one call of Group. A record is identified by its index in records.
type grouping struct {
	Options
	records     []*record.Record // oldest first
	byID        map[string]int
	sets        sets.Sets
	linked      []bool // the record is a lesson or correction that was linked to an error
	movedByUser []bool // the user joined or split the record

	// Set by compareTexts.
	mentions []trapMention // the traps that each lesson and correction mentions
	space    *space.Space
	edges    []vector.Edge // the strongest first

	// Set by joinTexts.
	modelSets [][]int // the sets of texts that the language model put together

	// Set by collect.
	groupOf []*group.Group
}

func newGrouping(records []*record.Record, options Options) *grouping {
	n := len(records)
	g := &grouping{
		Options:     options,
		records:     slices.SortedFunc(slices.Values(records), record.Chronological),
		byID:        make(map[string]int, n),
		sets:        sets.New(n),
		linked:      make([]bool, n),
		movedByUser: make([]bool, n),
	}
	for i, r := range g.records {
		g.byID[r.ID] = i
		if r.Kind == record.Standing {
			g.byID[r.StandingRule()] = i // the model's answers name a rule, and any of its messages stands for it
		}
	}
	return g
}

func isProse(r *record.Record) bool { return r.Kind == record.Lesson || r.Kind == record.Correction }
