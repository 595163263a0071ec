// Package proof keeps "has a test" and "the test passed" apart, for the
// criteria of an onp-spec project and for jardim's own groups.
package proof

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
	"jardim/internal/base/text"
	"jardim/internal/base/tree"
	"jardim/internal/setup/config"
	"jardim/internal/verify/conduct"
)

// State is how far a criterion is from proven. The values are JSON contents.
type State string

// The states.
const (
	NoTest   State = "sem-teste"
	NoResult State = "sem-resultado"
	Skipped  State = "pulado"
	Proven   State = "provado"
	Failed   State = "falhou"
	Stale    State = "obsoleto"       // passed on other content
	Unsound  State = "comando-falhou" // passed in a command that failed
)

const commandLimit = time.Hour

// Request says where the results come from. With neither, the last proof serves while the content is the same.
type Request struct {
	Dir, Results, Command string
	Tasks                 bool // compare tasks with commits
	Stderr                io.Writer
}

// Report is the state of a project.
type Report struct {
	OK       bool           `json:"ok"`
	Features []Feature      `json:"features"`
	Lessons  []Item         `json:"licoes"`
	Problems []text.Warning `json:"problemas"`
	// CommandFailed says that the tests' own command ended in failure.
	CommandFailed bool `json:"comando_falhou"`
}

// saved is the last proof of a folder. It lives in the data folder, out of the agent's way.
type saved struct {
	Dir     string           `json:"pasta"`
	Content string           `json:"conteudo"`
	Results string           `json:"resultados,omitempty"` // fingerprint of the results file
	States  map[string]State `json:"estados"`
}

const savedFolder = "provas"

func savedPath(dirs config.Dirs, dir string) string {
	return dirs.InData(savedFolder, fmt.Sprintf("%016x.json", text.Hash(dir)))
}

// tested keeps the files that a proof is about: not prose, and not what test runs write.
func tested(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		name := path.Base(file)
		if name == "spec.md" || text.List("package.json tsconfig.json requirements.txt pom.xml").Has(name) || slices.ContainsFunc(strings.Split(file, "/"), tree.Fixtures.Has) {
			return false
		}
		return text.List(".md .txt .log .out .tap .xml .json .jsonl .ndjson .prof .coverage .sqlite3 .bak").Has(path.Ext(name)) ||
			path.Ext(name) == "" && name != "Makefile" && !strings.Contains(file, "/") || path.Dir(file) == "jardim" && path.Ext(name) == ".html"
	})
}

// Check reads a project's criteria, tags and results.
func Check(dirs config.Dirs, request Request) (*Report, error) {
	dir := fsx.Real(request.Dir)
	features, err := readFeatures(dir)
	if err != nil {
		return nil, err
	}
	var tags []tag
	for _, file := range tree.Files(dir) {
		if (tree.IsTest(file) || conduct.FamilyOf(file) != "") && !slices.ContainsFunc(strings.Split(file, "/"), tree.Fixtures.Has) {
			tags = append(tags, tagsIn(dir, file)...)
		}
	}
	if len(features) == 0 && !slices.ContainsFunc(tags, func(t tag) bool { return t.lesson }) {
		return nil, fmt.Errorf("nothing to prove in %s: no .spec/features/*/spec.md and no test tagged %s", dir, lessonPrefix)
	}
	report := &Report{Features: features, Lessons: []Item{}, Problems: []text.Warning{}}
	states, err := report.outcomes(dirs, dir, request, tags)
	if err != nil {
		return nil, err
	}
	report.tally(dir, tags, states)
	if request.Tasks {
		report.compareTasks(dir)
	}
	report.OK = len(report.Problems) == 0
	return report, nil
}

func (r *Report) problem(file string, line int, format string, args ...any) {
	r.Problems = append(r.Problems, text.Warning{File: file, Line: line, Message: fmt.Sprintf(format, args...)})
}

// outcomes returns what the results say of each tag, and saves that as the folder's proof.
func (r *Report) outcomes(dirs config.Dirs, dir string, request Request, tags []tag) (map[string]State, error) {
	var last saved
	if err := datafile.ReadJSON(savedPath(dirs, dir), &last); err != nil && request.Results+request.Command == "" {
		return nil, err
	}
	if request.Results+request.Command == "" {
		if last.Content != tree.Digest(dir, tested(tree.Files(dir))) {
			demote(last.States, Stale)
		}
		return last.States, nil
	}
	name, data, written, err := r.obtain(dir, request)
	if err != nil {
		return nil, err
	}
	results, err := parseResults(name, data)
	if err != nil && r.CommandFailed {
		return nil, fmt.Errorf("%s, and %w", r.Problems[0].Message, err)
	} else if err != nil {
		return nil, err
	}
	files := tested(tree.Files(dir))
	now := saved{Dir: dir, Content: tree.Digest(dir, files), States: judge(dir, tags, results)}
	if request.Command == "" {
		// A results file does not say what it tested. Seen before, its content decides; new, its age does.
		now.Results = fmt.Sprintf("%x-%x", text.Hash(string(data)), written.UnixNano())
		if seen := now.Results == last.Results; seen && now.Content != last.Content || !seen && changedAfter(dir, files, written, name) {
			demote(now.States, Stale)
			return now.States, nil
		}
	}
	if r.CommandFailed {
		demote(now.States, Unsound)
	}
	return now.States, datafile.WriteJSON(savedPath(dirs, dir), now, fsx.Private)
}

func (r *Report) obtain(dir string, request Request) (name string, data []byte, written time.Time, err error) {
	name = fsx.Abs(request.Results)
	before, _ := os.Stat(name)
	if request.Command != "" {
		var stdout, stderr bytes.Buffer
		if err := proc.Shell(request.Command, dir, commandLimit, &stdout, io.MultiWriter(&stderr, request.Stderr)); err != nil {
			r.CommandFailed = true
			r.problem(dir, 0, "the command failed (%v), so it proves nothing", err)
		}
		if request.Results == "" {
			return "the command's output", slices.Concat(stdout.Bytes(), []byte("\n"), stderr.Bytes()), time.Time{}, nil
		}
	}
	if data, err = fsx.Read(name); err != nil {
		return name, nil, written, err
	}
	after, err := os.Stat(name)
	if err != nil {
		return name, nil, written, err
	}
	if request.Command != "" && before != nil && before.ModTime().Equal(after.ModTime()) {
		err = errors.New(name + ": the command did not write it, so it is left over from an earlier run")
	}
	return name, data, after.ModTime(), err
}

func changedAfter(dir string, files []string, moment time.Time, results string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		info, err := os.Stat(filepath.Join(dir, file))
		return err == nil && info.ModTime().After(moment) && filepath.Join(dir, file) != results
	})
}

func demote(states map[string]State, to State) {
	for id, state := range states {
		if state == Proven {
			states[id] = to
		}
	}
}

// judge combines a tag's tests: a failure beats a pass, and a pass beats a skip.
func judge(dir string, tags []tag, results []result) map[string]State {
	states := map[string]State{}
	strength := []State{"", Skipped, Proven, Failed}
	note := func(id string, state State) {
		if slices.Index(strength, state) > slices.Index(strength, states[id]) {
			states[id] = state
		}
	}
	for _, r := range results {
		if strings.Contains(r.suite+r.name, "@") {
			for _, id := range idsIn(r.suite + " " + r.name) {
				note(id, r.state)
			}
		}
		for _, t := range tags {
			if t.test != "" && strings.Contains(r.suite+r.name, t.test) && t.covers(dir, r) {
				note(t.id, r.state)
			}
		}
	}
	return states
}

var explanations = map[State]string{
	NoTest: "has no test", NoResult: "has a test, but no result for it", Skipped: "was skipped, which is no proof", Failed: "failed",
	Stale: "passed on content that has changed since; run the tests again", Unsound: "passed in a command that failed",
}

func (r *Report) tally(dir string, tags []tag, states map[string]State) {
	judged := func(item Item) Item {
		if item.State = cmp.Or(states[item.ID], NoResult); !slices.ContainsFunc(tags, func(t tag) bool { return t.id == item.ID && (tree.IsTest(t.file) || t.test != "") }) {
			item.State = NoTest
		}
		if item.State != Proven {
			r.problem(item.File, item.Line, "%s %s", item.ID, explanations[item.State])
		}
		return item
	}
	known := map[string]bool{}
	for i := range r.Features {
		feature := &r.Features[i]
		for j, criterion := range feature.Criteria {
			criterion = judged(criterion)
			if feature.Criteria[j], known[criterion.ID] = criterion, true; criterion.State != NoTest {
				feature.WithTest++
			}
			if criterion.State == Proven {
				feature.Proven++
			}
		}
	}
	for _, t := range tags {
		switch file := filepath.Join(dir, t.file); {
		case known[t.id]:
		case t.lesson:
			r.Lessons, known[t.id] = append(r.Lessons, judged(Item{ID: t.id, Title: t.test, File: file, Line: t.line})), true
		default:
			r.problem(file, t.line, "orphaned tag: no spec defines %s", t.id)
		}
	}
}

// Orphan reports the lesson tags that name no known group.
func (r *Report) Orphan(known func(groupID string) bool) {
	for _, lesson := range r.Lessons {
		if !known(lesson.ID) {
			r.problem(lesson.File, lesson.Line, "orphaned tag: no group has the id %s", lesson.ID)
			r.OK = false
		}
	}
}

func (r *Report) compareTasks(dir string) {
	var tasks []Item
	for _, feature := range r.Features {
		tasks = append(tasks, feature.tasks...)
	}
	if len(tasks) == 0 {
		return
	}
	log, _ := tree.Git(dir, "log", "--format=%h %s") // with no repository, no task has its commit
	taskID := regexp.MustCompile(`\bT-\d+\b`)
	committed := map[string]bool{}
	for line := range strings.Lines(string(log)) {
		commit, subject, _ := strings.Cut(line, " ")
		for _, id := range taskID.FindAllString(subject, -1) {
			switch at := slices.IndexFunc(tasks, func(task Item) bool { return task.ID == id }); {
			case committed[id]:
			case at < 0:
				r.problem(dir, 0, "commit %s names %s, which no tasks.md has", commit, id)
			case tasks[at].State != taskDone:
				r.problem(tasks[at].File, tasks[at].Line, "%s is not marked done, but commit %s names it", id, commit)
			}
			committed[id] = true
		}
	}
	for _, task := range tasks {
		if task.State == taskDone && !committed[task.ID] {
			r.problem(task.File, task.Line, "%s is marked done, but no commit names it", task.ID)
		}
	}
}

// Lessons returns the groups that have a tagged test among testFiles, and those
// that a proof under the roots still holds for.
func Lessons(dirs config.Dirs, testFiles, roots []string) (tagged, proven map[string]bool) {
	tagged, proven = map[string]bool{}, map[string]bool{}
	for _, file := range testFiles {
		for _, t := range tagsIn("", file) {
			tagged[t.id] = t.lesson
		}
	}
	entries, _ := os.ReadDir(dirs.InData(savedFolder))
	for _, entry := range entries {
		var proof saved
		if datafile.ReadJSON(dirs.InData(savedFolder, entry.Name()), &proof) != nil || !slices.ContainsFunc(roots, func(root string) bool { return fsx.Within(proof.Dir, root) }) {
			continue
		}
		current := proof.Content == tree.Digest(proof.Dir, tested(tree.Files(proof.Dir)))
		for id, state := range proof.States {
			proven[id] = proven[id] || current && state == Proven
		}
	}
	return tagged, proven
}
