package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"jardim/extract"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/lessons"
	"jardim/internal/verify/proof"
	"jardim/pipeline/internal/publish"
)

// ErrNoEvidence is a lesson whose evidence jardim cannot find.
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
	const problemLimit = 200
	cited, err := g.findEvidence(lesson.Evidence)
	if err != nil {
		return "", false, fmt.Errorf("%w: %w", ErrNoEvidence, err)
	}
	for _, language := range [...]say.Language{say.Portuguese, say.English} {
		if blank := language.T("retro.fix"); strings.Contains(lesson.Fix, blank) {
			return "", false, fmt.Errorf("%q is only a placeholder; put the smallest fix in its place", blank)
		}
	}
	origin := "prompt"
	if cited.Kind == record.Error {
		origin = "infra"
	}
	return publish.Lesson(g.Dirs, lesson.Folder, cited.ID, lessons.Row{
		Date:    g.Today,
		Problem: cmp.Or(lesson.Problem, text.Cut(cited.Problem, problemLimit)),
		Fix:     lesson.Fix,
		Origin:  cmp.Or(lesson.Origin, origin),
	})
}

// findEvidence finds the evidence in its transcript, or in the store once that is gone.
func (g *Garden) findEvidence(evidence string) (record.Record, error) {
	if evidence == "" {
		const hint = "give --evidencia, a record's id or a transcript's FILE:LINE; `jardim retro` prints them"
		return record.Record{}, errors.New(hint)
	}
	file, line := splitPlace(evidence)
	if fsx.IsFile(file) {
		return g.findEvidenceAt(file, line)
	}
	past, err := g.openHistory()
	if err != nil {
		return record.Record{}, err
	}
	defer past.Close()
	for _, src := range past.Sources {
		isCited := func(r record.Record) bool { return r.ID == evidence || src.Path == file && r.Line == line }
		if at := slices.IndexFunc(src.Records, isCited); at >= 0 && src.IsTranscript() {
			return src.Records[at], nil
		}
	}
	const format = "%q is neither a stored correction, error or deviation, nor a line of a transcript"
	return record.Record{}, fmt.Errorf(format, evidence)
}

// splitPlace reads FILE:LINE. The file is "" for anything else.
func splitPlace(place string) (file string, line int) {
	colon := strings.LastIndexByte(place, ':')
	line, err := strconv.Atoi(place[colon+1:])
	if colon <= 0 || err != nil {
		return "", 0
	}
	return fsx.Abs(place[:colon]), line
}

// findEvidenceAt accepts the line of a record, of the call that caused one, or of any message after the first.
func (g *Garden) findEvidenceAt(file string, line int) (record.Record, error) {
	src, steps, err := extract.Review(file, g.knowledge, nil)
	if err != nil {
		return record.Record{}, err
	}
	for _, step := range steps {
		if step.Line != line {
			continue
		}
		if step.Outcome.IsFailure() {
			line = step.ResultLine
			break
		}
		if step.Kind == record.Prompt && !step.Flags.Has(record.First) {
			id := record.NewID(record.Correction, step.Key)
			return record.Record{ID: id, Kind: record.Correction, Problem: text.Line(step.Text)}, nil
		}
	}
	at := slices.IndexFunc(src.Records, func(r record.Record) bool { return r.Line == line })
	if at < 0 {
		return record.Record{}, fmt.Errorf("%s:%d holds no failed call, correction or deviation", file, line)
	}
	return src.Records[at], nil
}

// CheckLessonTags marks the tags that name no group as orphaned. A machine that
// has never made a report, such as CI, has no groups to compare them with.
func (g *Garden) CheckLessonTags(found *proof.Report) error {
	if !g.HasRun() {
		return nil
	}
	past, err := g.openHistory()
	if err != nil {
		return err
	}
	defer past.Close()
	found.MarkOrphans(func(id string) bool {
		_, known := past.Identities.Born[id]
		return known
	})
	return nil
}
