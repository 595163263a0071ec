package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/extract"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
	"jardim/internal/read/lessons"
	"jardim/internal/read/redact"
)

// ErrNoEvidence is a lesson that rests on nothing that jardim can confirm.
var ErrNoEvidence = errors.New("LESSON_WITHOUT_EVIDENCE")

// Lesson is a row to add to a project's FALHAS.md.
type Lesson struct {
	Folder       string // the project's
	Evidence     string // a record's id, or a transcript's file:line
	Problem, Fix string // Problem defaults to the evidence's own words
	Origin       string
}

// AddLesson writes the row and returns its file:line. added is false if the evidence already had one.
func (g *Garden) AddLesson(lesson Lesson) (place string, added bool, err error) {
	cited, err := g.confirm(lesson.Evidence)
	if err != nil {
		return "", false, fmt.Errorf("%w: %w", ErrNoEvidence, err)
	}
	unlock, err := fsx.Lock(g.Dirs.InData("licao.lock"), time.Minute, nil)
	if err != nil {
		return "", false, err
	}
	defer unlock()
	path := failureLog(lesson.Folder)
	data, err := fsx.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", false, err
	}
	existing, _ := lessons.Parse(path, data)
	if at := slices.IndexFunc(existing, func(r record.Record) bool { return r.Evidence == cited.ID }); at >= 0 {
		return fmt.Sprintf("%s:%d", path, existing[at].Line), false, nil
	}
	origin := "prompt"
	if cited.Kind == record.Error {
		origin = "infra"
	}
	data, line, err := lessons.Insert(data, lessons.Row{
		Date: g.Today, Origin: cmp.Or(lesson.Origin, origin), Problem: redact.Text(cmp.Or(lesson.Problem, text.Cut(cited.Problem, 200))),
		Fix: redact.Text(lesson.Fix) + " " + lessons.EvidenceTag(cited.ID),
	})
	if err != nil {
		return "", false, fmt.Errorf("%s: %w", path, err)
	}
	if after, _ := lessons.Parse(path, data); !slices.ContainsFunc(after, func(r record.Record) bool { return r.Evidence == cited.ID }) {
		return "", false, fmt.Errorf("%s: the row would not be read back as a lesson; say what broke with --problema", path)
	}
	return fmt.Sprintf("%s:%d", path, line), true, fsx.Write(path, data, fsx.Shared)
}

// failureLog finds the project's FALHAS.md in any letter case, at the top or in docs.
func failureLog(root string) string {
	for _, dir := range [...]string{root, filepath.Join(root, "docs")} {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			if strings.EqualFold(entry.Name(), "FALHAS.md") {
				return filepath.Join(dir, entry.Name())
			}
		}
	}
	return filepath.Join(root, "FALHAS.md")
}

func (g *Garden) confirm(evidence string) (record.Record, error) {
	if evidence == "" {
		return record.Record{}, errors.New("give --evidencia, a record's id or a transcript's FILE:LINE; `jardim retro` prints them")
	}
	file, line := "", 0
	if colon := strings.LastIndexByte(evidence, ':'); colon > 0 {
		line, _ = strconv.Atoi(evidence[colon+1:])
		if file = fsx.Abs(evidence[:colon]); fsx.IsFile(file) {
			return g.confirmLine(file, line)
		}
	}
	m, err := g.remember()
	if err != nil {
		return record.Record{}, err
	}
	defer m.Close()
	for _, src := range m.sources {
		for _, r := range src.Records {
			if src.IsTranscript() && (r.ID == evidence || src.Path == file && r.Line == line) {
				return r, nil
			}
		}
	}
	return record.Record{}, fmt.Errorf("%q is neither a stored correction, error or deviation, nor a line of a transcript", evidence)
}

// confirmLine takes a finding, the call that led to one, or any later message of the person's.
func (g *Garden) confirmLine(file string, line int) (record.Record, error) {
	src, steps, err := extract.Review(file, g.knowledge, nil)
	if err != nil {
		return record.Record{}, err
	}
	for _, step := range steps {
		if step.Line == line && step.Outcome.IsFailure() {
			line = step.ResultLine
			break
		}
		if step.Line == line && step.Kind == source.Prompt && !step.Flags.Has(source.First) {
			return record.Record{ID: record.NewID(record.Correction, step.Key), Kind: record.Correction, Problem: text.Line(step.Text)}, nil
		}
	}
	if at := slices.IndexFunc(src.Records, func(r record.Record) bool { return r.Line == line }); at >= 0 {
		return src.Records[at], nil
	}
	return record.Record{}, fmt.Errorf("%s:%d holds no failed call, correction or deviation", file, line)
}
