package group

import (
	"slices"

	"jardim/internal/model/record"
)

// Candidates returns the candidates that the client already stops, or the others.
func Candidates(groups []*Group, byClient bool) []*Group {
	var found []*Group
	for _, g := range groups {
		if g.Candidate && g.ByClient() == byClient {
			found = append(found, g)
		}
	}
	return found
}

// BestFix returns the lesson with the strongest fix, or nil. A tie goes to the
// typical record, or else to the latest.
func (g *Group) BestFix() *record.Record {
	var best *record.Record
	for _, r := range g.Records {
		if r.Fix == "" || r.Kind == record.Standing {
			continue
		}
		if best == nil || r.Rung > best.Rung || r.Rung == best.Rung && best != g.Typical {
			best = r
		}
	}
	return best
}

// Retried returns the latest failure that a retry mended, or nil.
func (g *Group) Retried() *record.Record {
	for _, r := range slices.Backward(g.Records) {
		if r.Retry != "" {
			return r
		}
	}
	return nil
}

// Sample picks the evidence worth showing, oldest first: the first occurrence
// and then the latest ones, with new projects and kinds before the others.
func (g *Group) Sample(limit int) []*record.Record {
	picked := []*record.Record{g.Occurrences[0].Record}
	pick := func(r *record.Record) {
		if len(picked) < limit && !slices.Contains(picked, r) {
			picked = append(picked, r)
		}
	}
	for _, o := range slices.Backward(g.Occurrences) {
		alike := func(r *record.Record) bool { return r.Project == o.Record.Project && r.Kind == o.Record.Kind }
		if !slices.ContainsFunc(picked, alike) {
			pick(o.Record)
		}
	}
	for _, o := range slices.Backward(g.Occurrences) {
		pick(o.Record)
	}
	// A lesson that shares its occurrence with a session is still worth showing.
	for _, lesson := range g.Of(record.Lesson) {
		pick(lesson)
	}
	slices.SortFunc(picked, record.Chronological)
	return picked
}
