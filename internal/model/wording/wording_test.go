package wording

import (
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func TestTitle(t *testing.T) {
	trap := &group.Trap{Title: "{} ausente", TitleEN: "{} is missing", RemedyEN: "install {}"}
	named := group.Group{Named: true, Trap: trap, Subject: "jq"}
	typical := func(r record.Record) group.Group { return group.Group{Typical: &r} }
	for want, g := range map[string]group.Group{
		"jq is missing":             named,
		"Code edited and never run": typical(record.Record{Kind: record.Deviation, Signature: record.NeverRun}),
		"`echo 'a' b`: no":          typical(record.Record{Kind: record.Error, Culprit: "echo `a`\nb", Problem: "no"}),
		"Edit: not read":            typical(record.Record{Kind: record.Error, Tool: "Edit", Problem: "not read"}),
		"port in use":               typical(record.Record{Kind: record.Lesson, Problem: "port in use"}),
	} {
		if got := Title("en", &g); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := Title("pt", &named) + ", " + TrapRemedy("en", &named); got != "jq ausente, install jq" {
		t.Errorf("got %q", got)
	}
}

func TestShortenLeavesNoSpanOpen(t *testing.T) {
	for s, want := range map[string]string{
		"use `a`":                   "use `a`",
		"use `abcdefghijklmnop` ok": "use `abcdef…`",
		"use_it_now`abcdefghij`":    "use_it_now…",
		"an odd `abcdefghijklmnop":  "an odd `abc…",
	} {
		if got := Shorten(s, 12); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}

func TestPlace(t *testing.T) {
	folders := map[string]string{"loja": "/p/loja"}
	for want, r := range map[string]record.Record{
		"loja/docs/FALHAS.md:3":  {Kind: record.Lesson, File: "/p/loja/docs/FALHAS.md"},
		"loja/FALHAS.md:3":       {Kind: record.Lesson, File: "/elsewhere/docs/FALHAS.md"},
		"loja/short.jsonl:3":     {Kind: record.Error, File: "/p/loja/logs/short.jsonl"},
		"loja/…89abcdef.jsonl:3": {Kind: record.Error, File: "/logs/0123456789abcdef0123456789abcdef.jsonl"},
	} {
		r.Project = "loja"
		r.Line = 3
		if got := Place(folders, &r); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
