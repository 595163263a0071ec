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

// compareTexts finds the traps that each text mentions, and the texts most similar to it.
func (g *grouping) compareTexts() {
	texts := g.texts()
	var draft *space.Draft
	var reading sync.WaitGroup
	// Most of space.Read runs on one core, so the traps are matched at the same time.
	reading.Go(func() { draft = space.Read(g.Knowledge, g.records, texts) })
	g.mentions = make([]trapMention, len(g.records))
	parallel.For(len(g.records), func(i int) {
		if r := g.records[i]; isProse(r) {
			g.mentions[i] = findMention(g.Knowledge, r)
		}
	})
	reading.Wait()

	for _, i := range texts {
		if mention := g.mentions[i]; len(mention.matches) > 0 {
			draft.Vote(i, mention.matches[0].Key(), mention.weight(), mention.isSpecific() && len(mention.matches) == 1)
		}
	}
	g.space = draft.Weigh()
	g.edges = vector.Nearest(g.space.Vectors, texts, g.space.Indexed())
}

// texts returns the records that get a vector: lessons, corrections, and one error of each signature. The errors are
// included so that lessons that quote them can be found.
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
	for _, closed := range g.closedSets() {
		links.Seed(slices.DeleteFunc(closed, func(i int) bool { return !isProse(g.records[i]) }))
	}
	g.modelSets = g.setsFromModel(g.usesSimilarity)
	for _, part := range g.modelSets {
		links.Settle(part)
	}
	threshold := float32(g.Threshold)
	strong := slices.DeleteFunc(slices.Clone(g.edges), func(e vector.Edge) bool {
		return e.Similarity < threshold || !g.usesSimilarity(e.A) || !g.usesSimilarity(e.B)
	})
	links.Join(strong, threshold)
}
