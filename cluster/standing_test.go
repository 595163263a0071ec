package cluster

import (
	"fmt"
	"slices"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func said(id, rule string) *record.Record {
	return &record.Record{
		ID: id, Kind: record.Standing, Project: "a", Session: id, Problem: "water the beds",
		Signature: record.StandingSignature(rule),
	}
}

func TestEachStandingRuleKeepsItsOwnGroup(t *testing.T) {
	line := &record.Instruction{}
	correction, breach, restated := said("c", "r1"), said("d", ""), said("b", "r1")
	correction.Kind = record.Correction
	breach.Kind, breach.Signature = record.Deviation, record.BreachSignature("x")
	breach.Broke, restated.Broke = line, line
	first, second := lesson("a", "", "water the beds", ""), lesson("b", "", "water the beds", "")
	first.ID, second.ID = "l", "m"
	records := []*record.Record{said("a", "r1"), restated, correction, breach, said("e", "r2"), first, second}
	for _, c := range []struct {
		parts [][]string
		want  string
	}{
		{nil, "[abcd e lm]"},
		{[][]string{{"r1", "r2"}}, "[abcde lm]"},
		{[][]string{{"r2", "l"}, {"m"}}, "[abcd el m]"},
		{[][]string{{"r1", "l"}, {"r2", "m"}}, "[abcdl em]"},
	} {
		var got []string
		for _, g := range groupsOf(records, Options{Opinions: group.Opinions{Parts: c.parts}}) {
			got = append(got, membersOf(g))
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%v: got %v, want %s", c.parts, got, c.want)
		}
	}
}

func TestAStandingRuleRanksAboveFailedCalls(t *testing.T) {
	failures := errorsOn(slices.Repeat([]string{today}, 9)...)
	groups := ranked(nil, append(failures, said("a", "r1"), said("b", "r1"), said("c", "r2"))...)
	if first := groups[0]; first.Said != 2 || !first.Candidate || first.Points.Total() > groups[1].Points.Total() {
		t.Errorf("the first is %+v", first)
	}
	if groups[2].Candidate {
		t.Error("what was said once is a candidate")
	}
}
