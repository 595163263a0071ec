// Package proof checks whether each criterion of an onp-spec project, and each of jardim's groups, has a tagged test,
// and whether that test passed on the project's current content. It also judges the check of a fix, which must be
// seen red and then green.
package proof

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
)

// State is the test status of a criterion or a group. The values appear in JSON.
type State string

// The states.
const (
	NoTest        State = "sem-teste"
	NoResult      State = "sem-resultado"
	Skipped       State = "pulado"
	Proven        State = "provado"
	Failed        State = "falhou"
	Stale         State = "obsoleto"       // passed, but the files have changed since
	CommandFailed State = "comando-falhou" // passed in a command that failed
)

var explanations = map[State]string{
	NoTest:        "has no test",
	NoResult:      "has a test, but no result for it",
	Skipped:       "was skipped, which is no proof",
	Failed:        "failed",
	Stale:         "passed on content that has changed since; run the tests again",
	CommandFailed: "passed in a command that failed",
}

// Request says what to check. With neither Results nor Command, the last saved proof is used.
type Request struct {
	Dir, Results, Command string
	Tasks                 bool // compare tasks with commits
	Stderr                io.Writer
	// Warn, if set, receives warnings that do not affect the verdict.
	Warn func(text.Warning)
}

// Report is the state of a project.
type Report struct {
	OK       bool           `json:"ok"`
	Features []Feature      `json:"features"`
	Lessons  []Item         `json:"licoes"`
	Problems []text.Warning `json:"problemas"`
	// CommandFailed is true if the command that ran the tests failed.
	CommandFailed bool `json:"comando_falhou"`
}

// Check reads a project's criteria, tags and results.
func Check(dirs config.Dirs, request Request) (*Report, error) {
	dir := fsx.Real(request.Dir)
	features, err := readFeatures(dir, request.Warn)
	if err != nil {
		return nil, err
	}
	w := workspace{dirs: dirs, dir: dir, tags: projectTags(dir)}
	if len(features) == 0 && !slices.ContainsFunc(w.tags, func(t tag) bool { return t.lesson }) {
		const message = "nothing to prove in %s: no .spec/features/*/spec.md and no test tagged %s"
		return nil, fmt.Errorf(message, dir, lessonPrefix)
	}
	found, err := w.gather(request)
	if err != nil {
		return nil, err
	}

	report := &Report{Features: features, Lessons: []Item{}, Problems: []text.Warning{}}
	if found.commandFailure != "" {
		report.CommandFailed = true
		report.problem(dir, 0, "%s", found.commandFailure)
	}
	report.tallyCriteria(w, found)
	report.tallyOtherTags(w, found)
	if request.Tasks {
		report.compareTasks(dir)
	}
	report.OK = len(report.Problems) == 0
	return report, nil
}

// MarkOrphans adds a problem for each lesson tag that names no known group.
func (r *Report) MarkOrphans(known func(groupID string) bool) {
	for _, lesson := range r.Lessons {
		if !known(lesson.ID) {
			r.problem(lesson.File, lesson.Line, "orphaned tag: no group has the id %s", lesson.ID)
			r.OK = false
		}
	}
}

func (r *Report) tallyCriteria(w workspace, found evidence) {
	for i := range r.Features {
		feature := &r.Features[i]
		for j := range feature.Criteria {
			criterion := &feature.Criteria[j]
			r.judge(criterion, w, found)
			if criterion.State != NoTest {
				feature.WithTest++
			}
			if criterion.State == Proven {
				feature.Proven++
			}
		}
	}
}

// tallyOtherTags judges each lesson once, and reports the tags of criteria that do not exist.
func (r *Report) tallyOtherTags(w workspace, found evidence) {
	judged := map[string]bool{}
	for _, feature := range r.Features {
		for _, criterion := range feature.Criteria {
			judged[criterion.ID] = true
		}
	}
	for _, t := range w.tags {
		if judged[t.id] {
			continue
		}
		file := filepath.Join(w.dir, t.file)
		if !t.lesson {
			r.problem(file, t.line, "orphaned tag: no spec defines %s", t.id)
			continue
		}
		lesson := Item{ID: t.id, Title: t.test, File: file, Line: t.line}
		r.judge(&lesson, w, found)
		r.Lessons = append(r.Lessons, lesson)
		judged[t.id] = true
	}
}

// judge sets an item's state, and adds a problem unless it is Proven.
func (r *Report) judge(item *Item, w workspace, found evidence) {
	item.State = NoTest
	if slices.ContainsFunc(w.tags, func(t tag) bool { return t.id == item.ID && t.inTest() }) {
		item.State = cmp.Or(found.states[item.ID], NoResult)
	}
	if item.State != Proven {
		r.problem(item.File, item.Line, "%s %s", item.ID, explanations[item.State])
	}
}

func (r *Report) problem(file string, line int, format string, args ...any) {
	r.Problems = append(r.Problems, faultAt(file, line, format, args...))
}

func faultAt(file string, line int, format string, args ...any) text.Warning {
	return text.Warning{File: file, Line: line, Message: fmt.Sprintf(format, args...)}
}
