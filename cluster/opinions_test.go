package cluster_test

import (
	"testing"

	"jardim/cluster"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func TestOpinionsRankBetweenWordsAndDecisions(t *testing.T) {
	const same = "the nightly backup filled the disk of the database server"
	texts := map[string]string{"a": same, "b": same + " again", "c": "no room left for dumps", "d": "wrong font"}
	distinct := group.Decision{Action: "distintos", Records: []string{"a"}, Others: []string{"c"}}
	join := group.Decision{Action: "juntar", Records: []string{"a"}, Others: []string{"b"}}
	for _, c := range []struct {
		parts     [][]string
		decisions []group.Decision
		want      string // the records that are with a
	}{
		{want: "ab"},
		{parts: [][]string{{"a", "c"}, {"b"}}, want: "ac"},
		{parts: [][]string{{"a", "c"}, {"b"}}, decisions: []group.Decision{distinct}, want: "a"},
		{parts: [][]string{{"a"}, {"b"}}, decisions: []group.Decision{join}, want: "ab"},
		{parts: [][]string{{"a", "gone"}}, want: "ab"},
	} {
		var records []*record.Record
		for id, words := range texts {
			records = append(records, &record.Record{ID: id, Kind: "licao", Project: id, Problem: words})
		}
		options := cluster.Options{Opinions: group.Opinions{Parts: c.parts}, Decisions: c.decisions}
		got := ""
		for _, r := range groupsOf(records, options)[0].Records {
			got += r.ID
		}
		if got != c.want {
			t.Errorf("%v, %v: got %s, want %s", c.parts, c.decisions, got, c.want)
		}
	}
}
