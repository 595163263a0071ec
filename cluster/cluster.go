// Package cluster turns records into groups, and places and ranks them on the
// ladder. It does no I/O, and the same records always give the same groups.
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
	Opinions  group.Opinions // they rank above the words, and below the decisions
	// Identities is what earlier runs called each group. Without any, ids come from the records alone.
	Identities group.Identities
}

func (o Options) withDefaults() Options {
	o.Knowledge = knowledge.OrBuiltIn(o.Knowledge)
	o.Threshold = cmp.Or(o.Threshold, defaultThreshold)
	return o
}

// Group returns a group for every record, the oldest first, and the identities to give to the next run.
func Group(records []*record.Record, options Options) ([]*group.Group, group.Identities) {
	g := newGrouping(records, options.withDefaults())
	g.joinErrors()
	g.compareTexts()
	g.joinTexts()
	g.joinSigned()
	g.joinKinds()
	g.applyMoves()

	groups := g.collect()
	identities := assignIDs(groups, g.Identities)
	g.applyVerdicts()
	g.applyOpinions()
	g.findNeighbours()
	return groups, identities
}

// grouping holds the records, by position, while they are being joined.
type grouping struct {
	Options
	records []*record.Record // oldest first
	byID    map[string]int
	sets    sets.Sets
	quoted  []bool // a lesson tied to an error
	decided []bool // moved by the user

	// Set by compareTexts.
	votes []vote // of each lesson and correction
	space *space.Space
	edges []vector.Edge // the strongest first

	// Set by joinTexts.
	parts [][]int // the model's

	// Set by collect.
	groupOf []*group.Group
}

func newGrouping(records []*record.Record, options Options) *grouping {
	n := len(records)
	g := &grouping{
		Options: options,
		records: slices.SortedFunc(slices.Values(records), record.Chronological),
		byID:    make(map[string]int, n),
		sets:    sets.New(n),
		quoted:  make([]bool, n),
		decided: make([]bool, n),
	}
	for i, r := range g.records {
		g.byID[r.ID] = i
	}
	return g
}

func isProse(r *record.Record) bool { return r.Kind == record.Lesson || r.Kind == record.Correction }
