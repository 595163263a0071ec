package cluster_test

import (
	"slices"
	"strings"
	"testing"

	"jardim/cluster"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func TestSearch(t *testing.T) {
	var records []*record.Record
	for id, problem := range map[string]string{
		"migration": "a migração apagou a coluna de preços",
		"hang":      "o exportador travou com planilha vazia",
		"port":      "o servidor caiu com EADDRINUSE na porta 3000",
		"subtitles": "subtitles drifted after the video was trimmed",
		"pillow":    "ModuleNotFoundError: No module named 'PIL'",
	} {
		records = append(records, &record.Record{ID: id, Kind: "licao", Project: id, Problem: problem, Fix: "x"})
	}
	groups := groupsOf(records, cluster.Options{})
	for query, want := range map[string]string{
		"MIGRACAO":        "migration",
		"migrações":       "migration",
		"planilhas":       "hang",
		"planliha":        "hang",
		"subtitels drift": "subtitles",
		"hung":            "hang",
		"Error: listen EADDRINUSE: address already in use :::8080": "port",
		"ModuleNotFoundError: No module named 'PIL'":               "pillow",
		"girafa azul": "",
		"de a o":      "",
		"":            "",
	} {
		got := ""
		if found := cluster.Search(groups, query, nil); len(found) > 0 {
			got = found[0].Group.Typical.ID
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

// groupOf puts the lessons in one group, whatever their words.
func groupOf(problems ...string) *group.Group {
	var records []*record.Record
	for _, problem := range problems {
		records = append(records, &record.Record{Kind: "licao", Problem: problem})
	}
	return &group.Group{Records: records, Typical: records[0], Count: len(records)}
}

func TestSearchFindsASentenceByItsRareWords(t *testing.T) {
	wanted := groupOf("the invoice lost its barcode")
	groups := []*group.Group{
		groupOf("the printer jammed"), groupOf("a courier came late"), groupOf("the warehouse flooded"),
		groupOf("a label peeled"), wanted,
	}
	const sentence = "the warehouse printer gave the courier an invoice without barcode or label"
	for query, want := range map[string][]group.Result{
		"invoice without barcode": {{Group: wanted}},
		sentence:                  {{Group: wanted, Partial: true}},
		sentence + " jammed late flooded peeled giraffe zebra lion tiger panda koala otter badger": nil,
	} {
		if found := cluster.Search(groups, query, nil); !slices.Equal(found, want) {
			t.Errorf("%q: got %v, want %v", query, found, want)
		}
	}
}

func TestSearchPrefersWordsThatStandTogether(t *testing.T) {
	scattered := groupOf("the invoice came twice", "a barcode peeled")
	together := groupOf("the invoice lost its barcode", strings.Repeat("it happened with another customer ", 8))
	found := cluster.Search([]*group.Group{scattered, together}, "invoice barcode", nil)
	if !slices.Equal(found, []group.Result{{Group: together}, {Group: scattered}}) {
		t.Errorf("found %d groups, and not the one with both words in a lesson first", len(found))
	}
}

func TestSearchFindsAnyLineOfAFailure(t *testing.T) {
	failure := &record.Record{Kind: "erro", Problem: "build failed", Output: "the quokka is locked\nbuild failed"}
	wanted := &group.Group{Records: []*record.Record{failure}, Typical: failure, Count: 1}
	found := cluster.Search([]*group.Group{groupOf("the printer jammed"), wanted}, "the quokka is locked", nil)
	if len(found) == 0 || found[0].Group != wanted {
		t.Errorf("found %v", found)
	}
}
