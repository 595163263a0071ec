package session

import (
	"cmp"
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// Findings lists a session's corrections, deviations and repeated errors, in the order of their lines.
func Findings(groups []*group.Group) []snapshot.Finding {
	var all []snapshot.Finding
	for _, g := range groups {
		all = append(all, findingsIn(g)...)
	}
	slices.SortStableFunc(all, func(a, b snapshot.Finding) int {
		return cmp.Compare(a.Records[0].Line, b.Records[0].Line)
	})
	return all
}

func findingsIn(g *group.Group) []snapshot.Finding {
	var all []snapshot.Finding
	rung := max(g.Target, record.Checklist)
	if failures := g.Of(record.Error); len(failures) > 1 && failures[0].Class != record.Noise {
		if g.Trap == nil {
			rung = max(rung, record.Test)
		}
		all = append(all, snapshot.Finding{Group: g, Records: failures, Rung: rung})
	}
	for _, r := range slices.Concat(g.Of(record.Correction), g.Of(record.Deviation)) {
		all = append(all, snapshot.Finding{Group: g, Records: []*record.Record{r}, Rung: rung})
	}
	return all
}
