package consult

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

var (
	//go:embed questions.pt.txt
	inPortuguese string
	//go:embed questions.en.txt
	inEnglish string
)

// How many characters of a record are sent.
const messageLimit, problemLimit, fixLimit, commandLimit = 600, 400, 300, 200

// questionText is a question being written.
type questionText struct {
	strings.Builder
	wording string
}

func newQuestionText(language say.Language, pass Pass) *questionText {
	p := &questionText{wording: language.Pick(inPortuguese, inEnglish)}
	p.line(transcript.ConsultMark)
	p.line(p.section("abertura"))
	p.heading(string(pass))
	if pass.key() != string(pass) {
		p.heading("linguagem")
	}
	return p
}

func (p *questionText) section(name string) string {
	_, rest, _ := strings.Cut(p.wording, "== "+name+"\n")
	body, _, _ := strings.Cut(rest, "\n== ")
	return strings.TrimSpace(body)
}

func (p *questionText) heading(name string) { p.line("\n" + p.section(name)) }

func (p *questionText) line(words ...string) { p.WriteString(strings.Join(words, " ") + "\n") }

// rows puts several rows under one label.
func (p *questionText) rows(label string, rows ...string) {
	for i, row := range rows {
		if i > 0 {
			label = "  +"
		}
		p.line(label, row)
	}
}

// row is all that is sent of a record: no project, file or date. Its text is quoted, so it cannot be taken for part of
// the question.
func (m State) row(r *record.Record) string {
	problem := quoted(clean(r.Problem, problemLimit))
	switch {
	case r.Kind == record.Standing:
		return messageRow(r.Problem)
	case r.Kind == record.Error && r.Retry != "" && m.maySendFrom(r.Project):
		return commandRow(cmp.Or(r.Culprit, r.Command)) + " -> " + problem + " => " + commandRow(r.Retry)
	case r.Kind == record.Error && r.Command == "":
		return quoted(clean(r.Tool, nameLimit)) + " -> " + problem
	case r.Kind == record.Error:
		return commandRow(cmp.Or(r.Culprit, r.Command)) + " -> " + problem
	case r.Fix != "" && r.Fix != r.Problem:
		return problem + " => " + quoted(clean(r.Fix, fixLimit))
	}
	return problem
}

func (m State) rows(records []*record.Record) (rows []string) {
	for _, r := range records {
		rows = append(rows, m.row(r))
	}
	return rows
}

func messageRow(words string) string { return quoted(clean(words, messageLimit)) }

func commandRow(command string) string { return quoted("$ " + clean(command, commandLimit)) }

func lineRow(line *record.Instruction) string { return quoted(clean(line.Text, problemLimit)) }

func quoted(s string) string { return strconv.Quote(s) }

// clean redacts and shortens text to or from the model. An imported record may have been redacted by an older release.
func clean(s string, limit int) string { return text.Cut(text.Line(redact.Text(s)), limit) }

// labels names the things that a question asks about. A label is the start of an
// id, not a number, so that the answer to another question is not taken for this one's.
type labels[T any] map[string]T

func (l labels[T]) add(id string, thing T) (label string) {
	const short = 6
	label = id[:min(len(id), short)]
	if _, taken := l[label]; taken {
		label = id
	}
	l[label] = thing
	return label
}

func (l labels[T]) find(label string) (T, error) {
	thing, known := l[strings.TrimSpace(label)]
	if !known {
		return thing, fmt.Errorf("it has the id %q, which is not in the question", text.Cut(label, nameLimit))
	}
	return thing, nil
}

// batches cuts a list into parts of nearly equal size, none larger than most.
func batches[T any](all []T, most int) [][]T {
	if len(all) == 0 {
		return nil
	}
	parts := (len(all) + most - 1) / most
	return slices.Collect(slices.Chunk(all, (len(all)+parts-1)/parts))
}
