package group

import (
	"testing"

	"jardim/internal/model/record"
)

func TestTitle(t *testing.T) {
	trap := &Trap{Title: "{} ausente", TitleEN: "{} is missing", RemedyEN: "install {}"}
	named := Group{Named: true, Trap: trap, Subject: "jq"}
	typical := func(r record.Record) Group { return Group{Typical: &r} }
	for want, g := range map[string]Group{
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

func TestALessonsTitleIsAWholeClause(t *testing.T) {
	const (
		clause = "the nightly export wrote an empty file to the bucket"
		more   = "nobody saw it until the accountant asked for the month's invoices"
	)
	for problem, want := range map[string]string{
		clause + "; it is short":                 clause + "; it is short",
		clause + " — " + more:                    clause,
		clause + ". And " + more:                 clause,
		clause + "; twice; " + more:              clause + "; twice",
		"#50: " + clause:                         clause,
		"export-writes-empty-file — " + clause:   clause,
		"export-writes-empty-file — again":       "export-writes-empty-file — again",
		"pre-commit — " + clause:                 "pre-commit — " + clause,
		"Exports — " + clause + " and " + more:   "Exports — " + clause + " and nobody saw it until the…",
		clause + ", e.g. " + more:                clause + ", e.g. nobody saw it until the accountant…",
		clause + " (see; " + more + ")":          clause + " (see; nobody saw it until the accountant…",
		clause + " by `cd x; " + more + "` then": clause + " by `cd x; nobody saw it until the accountant…`",
	} {
		g := Group{Typical: &record.Record{Kind: record.Lesson, Problem: problem}}
		if got := Title("en", &g); got != want {
			t.Errorf("%q:\ngot  %q\nwant %q", problem, got, want)
		}
	}
}
