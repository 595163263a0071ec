package group

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// How many characters of the user's text are shown.
const (
	TitleLimit = 100
	QuoteLimit = 150
	FixLimit   = 200
)

// Title names a group.
func Title(language say.Language, g *Group) string {
	r := g.Typical
	switch {
	case g.Said > 0:
		return Shorten(strings.TrimSuffix(cmp.Or(r.Fix, r.Problem), "."), TitleLimit)
	case g.Named:
		return aboutSubject(language.Pick(g.Trap.Title, g.Trap.TitleEN), g)
	case g.Instruction() != nil:
		return language.T("instruction.title", Shorten(g.Instruction().Text, TitleLimit))
	case r.IsBreach():
		return language.T("instruction.title", Shorten(r.Fix, TitleLimit))
	case g.Card != nil:
		return language.T("title.model", g.Card.Title)
	case g.Why.Skipped != "" && len(g.Records) > 1:
		return language.T("title." + g.Why.Skipped)
	case r.Kind == record.Deviation:
		return language.T("title." + r.Signature)
	case r.Kind == record.Error && r.Culprit != "":
		return Span(text.Line(r.Culprit), TitleLimit/3) + ": " + Shorten(r.Problem, TitleLimit*2/3)
	case r.Kind == record.Error && r.Tool != "":
		return r.Tool + ": " + Shorten(r.Problem, TitleLimit)
	case r.Kind == record.Lesson:
		return headline(r.Problem)
	}
	return Shorten(r.Problem, TitleLimit)
}

// TrapRemedy is the catalogue's remedy for a group, or "".
func TrapRemedy(language say.Language, g *Group) string {
	if g.Trap == nil {
		return ""
	}
	return aboutSubject(language.Pick(g.Trap.Remedy, g.Trap.RemedyEN), g)
}

func aboutSubject(template string, g *Group) string {
	return strings.ReplaceAll(template, "{}", g.Subject)
}

// Span cuts a command and puts it between backticks.
func Span(command string, limit int) string {
	return "`" + text.Cut(strings.ReplaceAll(command, "`", "'"), limit) + "`"
}

// Shorten cuts the user's text without leaving a code span open.
func Shorten(s string, limit int) string {
	cut := text.Cut(s, limit)
	if !hasOpenSpan(cut) || hasOpenSpan(s) {
		return cut
	}
	if before, justOpened := strings.CutSuffix(cut, "`…"); justOpened {
		return before + "…"
	}
	return cut + "`"
}

func hasOpenSpan(s string) bool { return strings.Count(s, "`")%2 == 1 }

// A transcript is named by a long id, whose end is enough to find it.
const (
	longStem = 24
	stemKept = 8
)

// Place is a record's file and line, short but enough to find it. folders holds each project's.
func Place(folders map[string]string, r *record.Record) string {
	return fmt.Sprintf("%s/%s:%d", r.Project, fileName(folders[r.Project], r), r.Line)
}

func fileName(folder string, r *record.Record) string {
	if r.Kind == record.Lesson && fsx.Within(r.File, folder) {
		return filepath.ToSlash(strings.TrimLeft(r.File[len(folder):], `/\`))
	}
	name := filepath.Base(r.File)
	stem, _, _ := strings.Cut(name, ".jsonl")
	if len(stem) > longStem && text.IsASCII(stem) {
		return "…" + name[len(stem)-stemKept:]
	}
	return name
}

// InstructionPlace is an instruction's project, file and line.
func InstructionPlace(line *record.Instruction) string {
	file := strings.TrimPrefix(line.File, filepath.Dir(line.Project))
	return text.Line(fmt.Sprintf("%s:%d", filepath.ToSlash(strings.TrimLeft(file, `/\`)), line.Line))
}

const placesShown = 3

// Places lists where a few of a group's records are.
func Places(folders map[string]string, g *Group) string {
	var all []string
	for _, r := range g.Sample(placesShown) {
		all = append(all, text.Line(Place(folders, r)))
	}
	return strings.Join(all, ", ")
}
