package cluster_test

import (
	"testing"

	"jardim/cluster"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func TestOneTextsMentionDoesNotLinkItsGroupToAnError(t *testing.T) {
	for texts, wantGroups := range map[int]int{1: 1, 3: 2} {
		records := []*record.Record{
			{ID: "e", Kind: "erro", Class: "habito", Trap: "pasta-errada", Signature: "pasta-errada:", Problem: "x"},
			{ID: "a", Kind: "licao", Problem: "rodei o build na pasta errada"},
			{ID: "b", Kind: "licao", Problem: "o build levou uma hora"},
			{ID: "c", Kind: "licao", Problem: "o build levou a tarde toda"},
		}
		together := group.Opinions{Parts: [][]string{{"a", "b", "c"}}}
		if got := groupsOf(records[:1+texts], cluster.Options{Opinions: together}); len(got) != wantGroups {
			t.Errorf("%d texts: %d groups, want %d", texts, len(got), wantGroups)
		}
	}
}

func TestCorrectionsAlikeOnlyInToneStayApart(t *testing.T) {
	for message, wantGroups := range map[string]int{"are you sure?": 2, "the invoice total is wrong": 1} {
		records := []*record.Record{
			{ID: "a", Kind: "correcao", Session: "a", Project: "a", Problem: message},
			{ID: "b", Kind: "correcao", Session: "b", Project: "b", Problem: message},
		}
		if got := groupsOf(records, cluster.Options{}); len(got) != wantGroups {
			t.Errorf("%q: %d groups, want %d", message, len(got), wantGroups)
		}
	}
}

func groupsOf(records []*record.Record, options cluster.Options) []*group.Group {
	groups, _ := cluster.Group(records, options)
	return groups
}
