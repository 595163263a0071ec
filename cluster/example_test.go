package cluster_test

import (
	"fmt"

	"jardim/cluster"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func lessons() []*record.Record {
	return []*record.Record{
		{
			ID: "1", Kind: "licao", Project: "loja", Date: "2026-12-01",
			Problem: "upload travou esperando a resposta do servidor", Fix: "timeout na requisição",
		},
		{
			ID: "2", Kind: "licao", Project: "site", Date: "2026-12-08",
			Problem: "the logo was blurred", Fix: "export it as SVG",
		},
		{
			ID: "3", Kind: "licao", Project: "site", Date: "2026-12-15",
			Problem: "the upload hung waiting for the server's response", Fix: "set a request timeout",
		},
	}
}

func ExampleGroup() {
	groups, _ := cluster.Group(lessons(), cluster.Options{})
	for _, g := range groups {
		fmt.Println(g.Count, g.Projects, g.Typical.Problem)
	}
	// Output:
	// 2 [loja site] upload travou esperando a resposta do servidor
	// 1 [site] the logo was blurred
}

// The user's decisions outrank similarity.
func ExampleGroup_decisions() {
	split := group.Decision{Action: "separar", Records: []string{"3"}, Others: []string{"1"}}
	groups, _ := cluster.Group(lessons(), cluster.Options{Decisions: []group.Decision{split}})
	fmt.Println(len(groups), "groups")
	// Output: 3 groups
}

// With a history, a group keeps its id when an older record joins it.
func ExampleGroup_identities() {
	first, identities := cluster.Group(lessons()[2:], cluster.Options{})
	second, _ := cluster.Group(lessons(), cluster.Options{Identities: identities})
	before, after := first[0], second[0]
	fmt.Println(before.Count, after.Count, before.ID == after.ID)
	// Output: 1 2 true
}

func ExampleRank() {
	groups, _ := cluster.Group(lessons(), cluster.Options{})
	groups = cluster.Rank(groups, nil, nil, "2026-12-25")
	for _, g := range groups {
		fmt.Printf("candidate: %v, points: %d\n", g.Candidate, g.Points.Total())
	}
	// Output:
	// candidate: true, points: 26
	// candidate: false, points: 0
}

func ExampleMeasure() {
	const today = "2026-12-25"
	groups, _ := cluster.Group(lessons(), cluster.Options{})
	groups = cluster.Rank(groups, nil, nil, today)
	for _, week := range cluster.Measure(groups, today).Lessons {
		if week.Total > 0 {
			fmt.Printf("week of %s: %d of %d were repeats\n", week.Monday, week.Repeats, week.Total)
		}
	}
	// Output:
	// week of 2026-11-30: 0 of 1 were repeats
	// week of 2026-12-07: 0 of 1 were repeats
	// week of 2026-12-14: 1 of 1 were repeats
}
