package cluster_test

import (
	"testing"

	"jardim/cluster"
)

func TestOpinionsRankBetweenWordsAndDecisions(t *testing.T) {
	const same = "the nightly backup filled the disk of the database server"
	texts := map[string]string{"a": same, "b": same + " again", "c": "no room left for dumps", "d": "wrong font"}
	distinct := cluster.Decision{Action: "distintos", Records: []string{"a"}, Others: []string{"c"}}
	join := cluster.Decision{Action: "juntar", Records: []string{"a"}, Others: []string{"b"}}
	for _, c := range []struct {
		parts     [][]string
		decisions []cluster.Decision
		want      string // the records that are with a
	}{
		{want: "ab"},
		{parts: [][]string{{"a", "c"}, {"b"}}, want: "ac"},
		{parts: [][]string{{"a", "c"}, {"b"}}, decisions: []cluster.Decision{distinct}, want: "a"},
		{parts: [][]string{{"a"}, {"b"}}, decisions: []cluster.Decision{join}, want: "ab"},
		{parts: [][]string{{"a", "gone"}}, want: "ab"},
	} {
		var records []*cluster.Record
		for id, words := range texts {
			records = append(records, &cluster.Record{ID: id, Kind: "licao", Project: id, Problem: words})
		}
		options := cluster.Options{Opinions: cluster.Opinions{Parts: c.parts}, Decisions: c.decisions}
		got := ""
		for _, r := range cluster.Group(records, options)[0].Records {
			got += r.ID
		}
		if got != c.want {
			t.Errorf("%v, %v: got %s, want %s", c.parts, c.decisions, got, c.want)
		}
	}
}
