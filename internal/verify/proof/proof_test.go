package proof

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
)

const (
	specFile  = ".spec/features/cart/spec.md"
	tasksFile = ".spec/features/cart/tasks.md"
	oneItem   = "#### AC-1 — Sum\n"
	goodTest  = "// @spec:AC-1\nfunc TestA(t *testing.T) {}\n"
)

// folder is a project to prove, with a data folder of its own.
type folder struct {
	t    *testing.T
	dirs config.Dirs
	dir  string
}

func newFolder(t *testing.T, files map[string]string) folder {
	t.Helper()
	f := folder{t: t, dirs: config.Dirs{Data: t.TempDir()}, dir: fsx.Real(t.TempDir())}
	for name, content := range files {
		f.write(name, content, 0)
	}
	return f
}

// write creates a file with its time set to an hour of a fixed day, and returns its path.
func (f folder) write(name, content string, hour int) string {
	f.t.Helper()
	path := filepath.Join(f.dir, name)
	if err := fsx.Write(path, []byte(content), fsx.Shared); err != nil {
		f.t.Fatal(err)
	}
	moment := time.Date(2020, 1, 1, hour, 0, 0, 0, time.UTC)
	if err := os.Chtimes(path, moment, moment); err != nil {
		f.t.Fatal(err)
	}
	return path
}

func (f folder) try(request Request) (*Report, error) {
	request.Dir = f.dir
	request.Stderr = io.Discard
	return Check(f.dirs, request)
}

func (f folder) check(request Request) *Report {
	f.t.Helper()
	report, err := f.try(request)
	if err != nil {
		f.t.Fatal(err)
	}
	return report
}

func (f folder) wantState(request Request, want State) {
	f.t.Helper()
	report := f.check(request)
	if got := report.Features[0].Criteria[0].State; got != want || report.OK != (want == Proven) {
		f.t.Errorf("got %s, OK %v; want %s", got, report.OK, want)
	}
}

func (f folder) wantError(request Request, want string) {
	f.t.Helper()
	if _, err := f.try(request); err == nil || !strings.Contains(err.Error(), want) {
		f.t.Errorf("got %v, want %q", err, want)
	}
}

func wantProblems(t *testing.T, report *Report, want ...string) {
	t.Helper()
	ends := func(problem text.Warning, suffix string) bool { return strings.HasSuffix(problem.Message, suffix) }
	if !slices.EqualFunc(report.Problems, want, ends) {
		t.Errorf("got %v, want %q", report.Problems, want)
	}
}

func TestTally(t *testing.T) {
	f := newFolder(t, map[string]string{
		specFile: "# AC-1 a\n# AC-2 b\n# AC-3 c\n# AC-4 d\n# AC-5 e\n```\n# AC-6 an example\n```\n" +
			"| ASM-1 | Whole prices | aberta |\n| ASM-2 | b | Confirmada |\n| Q-1 | Taxes?\n| Q-2 | b | respondida |\n",
		"a.test.js":          "// @spec:AC-1 @spec:AC-2 @spec:AC-3 @spec:AC-4 @spec:AC-9",
		"a.js":               "// @spec:AC-5",
		"testdata/b.test.js": "// @spec:AC-8",
	})
	tap := "ok 1 @spec:AC-1 @spec:AC-2\nnot ok 2 @spec:AC-2\nok 3 @spec:AC-1 @spec:AC-3 # SKIP\nok 4 @spec:AC-5"
	report := f.check(Request{Results: f.write("r.tap", tap, 1)})
	wantProblems(t, report,
		"AC-2 failed",
		"AC-3 was skipped, which is no proof",
		"AC-4 has a test, but no result for it",
		"AC-5 has no test",
		"orphaned tag: no spec defines AC-9")
	got := report.Features[0]
	if got.Name != "cart" || got.Count != 5 || got.WithTest != 4 || got.Proven != 1 {
		t.Errorf("got %+v", got)
	}
	assumption := Item{ID: "ASM-1", Title: "Whole prices", File: filepath.Join(f.dir, specFile), Line: 9}
	if !slices.Equal(got.Assumptions, []Item{assumption}) || len(got.Questions) != 1 || got.Questions[0].ID != "Q-1" {
		t.Errorf("open: %+v, %+v", got.Assumptions, got.Questions)
	}
}

func TestFaultySpecs(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"nothing to prove":           {"a_test.go": goodTest},
		"spec.md:1: no criterion":    {specFile: "# Cart"},
		"AC-1 is already defined at": {specFile: oneItem, ".spec/features/pay/spec.md": oneItem},
		`tasks.md:2: the status "x"`: {specFile: oneItem, tasksFile: "## T-1 a [Em andamento]\n## T-2 b [x]"},
	} {
		newFolder(t, files).wantError(Request{}, want)
	}
}

func TestASpecsEncoding(t *testing.T) {
	f := newFolder(t, map[string]string{specFile: "# AC-1 Pre\xe7o total\n"})
	var warnings []text.Warning
	request := Request{Warn: func(w text.Warning) { warnings = append(warnings, w) }}
	if title := f.check(request).Features[0].Criteria[0].Title; title != "Preço total" || warnings != nil {
		t.Errorf("in Windows-1252: %q, %v", title, warnings)
	}
	f.write(specFile, "# AC-1 Preço total\n# AC-2 Pre\xe7o final\n", 0)
	f.check(request)
	if len(warnings) != 1 || warnings[0].Line != 2 {
		t.Errorf("in two encodings: %v", warnings)
	}
}

func TestAProofLastsWhileTheContentDoes(t *testing.T) {
	f := newFolder(t, map[string]string{specFile: oneItem, "a_test.go": goodTest, "a.go": "one"})
	f.wantState(Request{}, NoResult)
	fromFile := Request{Results: f.write("r.tap", "ok 1 TestA", 1)}
	f.wantState(fromFile, Proven)

	f.write("README.md", "prose", 2)
	f.write("a.go", "one", 2) // only touched
	f.wantState(fromFile, Proven)
	f.wantState(Request{}, Proven)

	f.write("a.go", "two", 0) // changed, whatever its date says
	f.wantState(fromFile, Stale)
	f.wantState(Request{}, Stale)

	f.write("a.go", "two", 4)
	f.write("r.tap", "ok 1 TestA", 3) // new, but older than the code
	f.wantState(fromFile, Stale)
	f.write("r.tap", "ok 1 TestA", 5)
	f.wantState(fromFile, Proven)
}

func TestResultsOfACommand(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are written for sh")
	}
	f := newFolder(t, map[string]string{specFile: oneItem, "a_test.go": goodTest})
	f.wantState(Request{Command: "echo ok 1 TestA >&2"}, Proven)

	report := f.check(Request{Command: "echo ok 1 TestA; exit 3"})
	wantProblems(t, report, "(exit status 3), so it proves nothing", "AC-1 passed in a command that failed")
	if !report.CommandFailed {
		t.Error("the command's failure is not in the report")
	}
	f.wantState(Request{}, CommandFailed)
	f.wantError(Request{Command: "exit 3"}, "so it proves nothing, and the command's output: no test result")

	results := f.write("r.tap", "ok 1 TestA", 1)
	f.wantError(Request{Command: "true", Results: results}, "left over from an earlier run")
	f.wantState(Request{Command: "echo ok 1 TestA > r.tap", Results: results}, Proven)
}

func TestTasksAgainstCommits(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	f := newFolder(t, map[string]string{
		specFile:  oneItem,
		tasksFile: "## T-1 a [Concluída]\n## T-2 b\n## T-3 c [concluida]\n## T-4 d [pendente]\n",
	})
	for _, args := range [][]string{{"init"}, {"commit", "--allow-empty", "-m", "T-1, T-2 and T-9; T-9 again"}} {
		git := exec.CommandContext(t.Context(), "git", "-c", "user.name=a", "-c", "user.email=a@example.com")
		git.Args = append(git.Args, args...)
		git.Dir = f.dir
		if out, err := git.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	wantProblems(t, f.check(Request{}), "has no test")
	wantProblems(t, f.check(Request{Tasks: true}),
		"has no test", "names it", "names T-9, which no tasks.md has", "T-3 is marked done, but no commit names it")
}

func TestLessons(t *testing.T) {
	f := newFolder(t, nil)
	testFile := f.write("a_test.go", "// "+lessonPrefix+"g1\n// "+lessonPrefix+"g1\nfunc TestA(t *testing.T) {}\n", 0)
	report := f.check(Request{Results: f.write("r.tap", "ok 1 TestA", 1)})
	want := Item{ID: "g1", Title: "TestA", File: testFile, Line: 1, State: Proven}
	if !report.OK || !slices.Equal(report.Lessons, []Item{want}) {
		t.Fatalf("got %+v", report)
	}
	report.MarkOrphans(func(string) bool { return false })
	wantProblems(t, report, "no group has the id g1")

	if tagged, proven := Lessons(f.dirs, []string{testFile}, []string{f.dir}); !tagged["g1"] || !proven["g1"] {
		t.Errorf("tagged %v, proven %v", tagged, proven)
	}
	if _, proven := Lessons(f.dirs, nil, []string{t.TempDir()}); proven["g1"] {
		t.Error("proven from outside the roots")
	}
	f.write("a.go", "new", 2)
	if _, proven := Lessons(f.dirs, nil, []string{f.dir}); proven["g1"] {
		t.Error("proven after a change")
	}
}
