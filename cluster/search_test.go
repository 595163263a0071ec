package cluster_test

import (
	"testing"

	"jardim/cluster"
)

func TestSearch(t *testing.T) {
	var records []*cluster.Record
	for id, problem := range map[string]string{
		"migration": "a migração apagou a coluna de preços",
		"hang":      "o exportador travou com planilha vazia",
		"port":      "o servidor caiu com EADDRINUSE na porta 3000",
		"subtitles": "subtitles drifted after the video was trimmed",
		"pillow":    "ModuleNotFoundError: No module named 'PIL'",
	} {
		records = append(records, &cluster.Record{ID: id, Kind: "licao", Project: id, Problem: problem, Fix: "x"})
	}
	groups := cluster.Group(records, cluster.Options{})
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
			got = found[0].Typical.ID
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}
