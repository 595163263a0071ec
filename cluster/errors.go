package cluster

import (
	"maps"

	"jardim/internal/model/record"
)

// joinErrors joins errors and deviations by signature.
func (g *grouping) joinErrors() {
	exact := map[string]int{}
	unclear := map[string]int{}
	for i, r := range g.records {
		if isProse(r) {
			continue
		}
		switch r.Class {
		case record.Unclear:
			g.sets.JoinByKey(unclear, r.Signature, i)
		case record.Work: // a failing test belongs to its project
			g.sets.JoinByKey(exact, r.Project+"\x00"+r.Signature, i)
		default:
			g.sets.JoinByKey(exact, r.Signature, i)
		}
	}
	for a, b := range nearDuplicates(maps.Keys(unclear)) {
		g.sets.Union(unclear[a], unclear[b])
	}
}
