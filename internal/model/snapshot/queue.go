package snapshot

import (
	"cmp"
	"slices"

	"jardim/internal/model/group"
)

// News is how a candidate has changed since the last report.
type News int

// The most pressing first.
const (
	Worse News = iota
	Fresh
	Seen // or there was no report before
)

// News compares a candidate with what the last report had.
func (s *Snapshot) News(g *group.Group) News {
	if !s.Earlier.Exists {
		return Seen
	}
	had := s.Earlier.Counts[g.ID]
	for _, alias := range g.Aliases {
		had += s.Earlier.Counts[alias]
	}
	switch {
	case had == 0:
		return Fresh
	case g.Count > had:
		return Worse
	}
	return Seen
}

// Queue returns the candidates that call for something now, in the order to deal with them: the news first, and
// otherwise by rank.
func (s *Snapshot) Queue() []*group.Group {
	rests := s.Resting()
	queue := slices.DeleteFunc(s.Candidates(false), func(g *group.Group) bool { return rests[g.ID] != "" })
	slices.SortStableFunc(queue, func(a, b *group.Group) int {
		return cmp.Compare(max(s.News(a), Fresh), max(s.News(b), Fresh))
	})
	return queue
}

// WithResting returns the queue, and after it the other candidates by rank.
func (s *Snapshot) WithResting() []*group.Group {
	rests := s.Resting()
	resting := slices.DeleteFunc(s.Candidates(false), func(g *group.Group) bool { return rests[g.ID] == "" })
	return append(s.Queue(), resting...)
}

// Reported is the candidates of one report.
type Reported struct {
	Exists bool           `json:"existe"`
	Counts map[string]int `json:"ocorrencias,omitempty"` // by group id
}

// Reported returns what this snapshot's report has.
func (s *Snapshot) Reported() Reported {
	counts := map[string]int{}
	for _, g := range s.Candidates(false) {
		counts[g.ID] = g.Count
	}
	return Reported{Exists: true, Counts: counts}
}
