package cluster

import (
	"slices"
	"sync"

	"jardim/cluster/internal/linkage"
	"jardim/cluster/internal/space"
	"jardim/cluster/internal/vector"
	"jardim/internal/base/parallel"
	"jardim/internal/model/record"
)

// compareTexts finds the traps that each text speaks of, and the texts most like it.
func (g *grouping) compareTexts() {
	texts := g.texts()
	var draft *space.Draft
	var reading sync.WaitGroup
	// Reading cannot be shared out, so it runs beside the rest.
	reading.Go(func() { draft = space.Read(g.Knowledge, g.records, texts) })
	g.votes = make([]vote, len(g.records))
	parallel.For(len(g.records), func(i int) {
		if r := g.records[i]; isProse(r) {
			g.votes[i] = voteOn(g.Knowledge, r)
		}
	})
	reading.Wait()

	for _, i := range texts {
		if vote := g.votes[i]; len(vote.matches) > 0 {
			draft.Vote(i, vote.matches[0].Key(), vote.weight(), vote.isSpecific() && len(vote.matches) == 1)
		}
	}
	g.space = draft.Weigh()
	g.edges = vector.Nearest(g.space.Vectors, texts, g.space.Indexed())
}

// texts returns the records that have a vector: lessons, corrections, and one
// error of each signature, to be found by the lessons that quote it.
func (g *grouping) texts() (texts []int) {
	for i, r := range g.records {
		preventable := r.Kind == record.Error && (r.Class == record.Habit || r.Class == record.Unclear)
		if isProse(r) || preventable && g.sets.Find(i) == i {
			texts = append(texts, i)
		}
	}
	return texts
}

// joinTexts joins the lessons and corrections that are alike.
func (g *grouping) joinTexts() {
	links := linkage.New(g.sets, g.space.Vectors)
	for _, whole := range g.judgedAsOne() {
		links.Seed(slices.DeleteFunc(whole, func(i int) bool { return !isProse(g.records[i]) }))
	}
	g.parts = g.modelsParts()
	for _, part := range g.parts {
		links.Settle(part)
	}
	threshold := float32(g.Threshold)
	strong := slices.DeleteFunc(slices.Clone(g.edges), func(e vector.Edge) bool {
		return e.Similarity < threshold || !g.joinsByWords(e.A) || !g.joinsByWords(e.B)
	})
	links.Join(strong, threshold)
}
