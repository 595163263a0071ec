package gate

import (
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/dev/synth"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// runnerOf turns a gate on in an empty project. Any fault fails the test.
func runnerOf(t *testing.T, g protection.Gate) (r *Runner, project string) {
	t.Helper()
	g.Project = fsx.Real(t.TempDir())
	return &Runner{
		Dirs:     scratchDirs(t),
		Language: "en",
		Gates:    []protection.Gate{g},
		Session:  "s",
		OnFault:  func(err error) { t.Errorf("fault: %v", err) },
	}, g.Project
}

// wantStop stops once. Each wanted text begins an objection, as "kind: reason", or a notice, as "user: notice".
func wantStop(t *testing.T, r *Runner, want ...string) {
	t.Helper()
	objections, notices := r.AtStop()
	var got []string
	for _, objection := range objections {
		got = append(got, objection.Name+": "+objection.Objection)
	}
	for _, notice := range notices {
		got = append(got, "user: "+notice)
	}
	if !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func setTranscript(t *testing.T, r *Runner, steps ...string) {
	t.Helper()
	r.Transcript = filepath.Join(t.TempDir(), "session.jsonl")
	write(t, r.Transcript, synth.Script("2026-01-01 "+r.Gates[0].Project+"\n"+strings.Join(steps, "\n")))
}

func needShell(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the checks are written for sh")
	}
}

func TestAGateGivesUpAfterThreeBlocks(t *testing.T) {
	r, project := runnerOf(t, protection.Gate{Kind: Todo})
	wantStop(t, r)
	write(t, filepath.Join(project, "todo.md"), "- [ ] ship\n")
	for range 2 { // the count starts again with the next turn
		for range 3 {
			wantStop(t, r, "pendencias: TODO.md still has 1 open item:\n- ship")
		}
		wantStop(t, r, "user: the gate pendencias let the agent go after 3 blocks in a row")
	}
	r.Subagent = true
	wantStop(t, r)
}

func TestAGateThatCannotCountDoesNotBlock(t *testing.T) {
	r, project := runnerOf(t, protection.Gate{Kind: Todo})
	write(t, filepath.Join(project, "TODO.md"), "- [ ] ship\n")
	wantStop(t, r, "pendencias")
	file := stateFiles(r)[0]
	if err := os.Remove(file); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(file, "in-the-way"), "")
	faults := 0
	r.OnFault = func(error) { faults++ }
	wantStop(t, r)
	if faults == 0 {
		t.Error("the fault was not told")
	}
}

func stateFiles(r *Runner) []string {
	files, _ := filepath.Glob(r.Dirs.InData("portoes", "sessao-*.json"))
	return files
}

func TestStateKeepsItsKeysAndExpires(t *testing.T) {
	r, _ := runnerOf(t, protection.Gate{Kind: Todo})
	wantStop(t, r)
	first := stateFiles(r)[0]
	data, _ := os.ReadFile(first)
	keys := strings.Join(regexp.MustCompile(`"\w+":`).FindAllString(string(data), -1), "")
	if keys != `"bases":"bloqueios":"avisados":"previsto":` {
		t.Errorf("keys %s", keys)
	}
	for _, days := range []int{6, 8} {
		then := time.Now().AddDate(0, 0, -days)
		if err := os.Chtimes(first, then, then); err != nil {
			t.Fatal(err)
		}
		r.Session += "+"
		wantStop(t, r)
		if kept := fsx.IsFile(first); kept != (days == 6) {
			t.Errorf("after %d days: kept %v", days, kept)
		}
	}
}

func TestOpenItems(t *testing.T) {
	for markdown, want := range map[string][]string{
		"- [ ] a\n  * [ ] b\n+ [ ] c": {"- a", "- b", "- c"},
		"1. [ ] a\n12) [ ] b":         {"- a", "- b"},
		"- [x] done\n- [ ]  ":         nil,
		"write [ ] so\n1 [ ] a":       nil,
		"-- [ ] a\n [ ] b":            nil,
		"```\n- [ ] example\n```":     nil,
	} {
		if got := openItems(markdown); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", markdown, got, want)
		}
	}
}

func TestAGarbledTodoStillHoldsAndIsTold(t *testing.T) {
	r, project := runnerOf(t, protection.Gate{Kind: Todo})
	write(t, filepath.Join(project, "TODO.md"), "# A\n- [ ] revis\xe3o final\n")
	var fault error
	r.OnFault = func(err error) { fault = err }
	wantStop(t, r, "pendencias: TODO.md still has 1 open item")
	if !strings.Contains(message(fault), "TODO.md:2") || !strings.Contains(message(fault), "UTF-8") {
		t.Errorf("fault: %v", fault)
	}
}

func TestTheCheckRunsOnlyAfterAWatchedChange(t *testing.T) {
	needShell(t)
	r, project := runnerOf(t, protection.Gate{Kind: Test, Command: "grep good src/a.go", Paths: []string{"src"}})
	code := filepath.Join(project, "src", "a.go")
	write(t, code, "bad")
	r.Begin()
	write(t, filepath.Join(project, "README.md"), "unwatched")
	wantStop(t, r)

	write(t, code, "worse")
	r.Begin() // only the first Begin takes a baseline
	wantStop(t, r, "teste: The project's check, `grep good src/a.go`, failed (exit status 1)")
	write(t, code, "good")
	wantStop(t, r)

	r.Session = "one whose start was missed"
	r.Gates[0].Command = "false"
	wantStop(t, r)
}

func TestTurningTheCheckOnCountsUncommittedWork(t *testing.T) {
	needShell(t)
	r, project := runnerOf(t, protection.Gate{Kind: Test, Command: "true"})
	write(t, filepath.Join(project, "a_test.go"), "func TestA(t *testing.T) {}\n")
	if _, err := Set(r.Dirs, r.Gates[0], true); err != nil {
		t.Fatal(err)
	}
	r.Gates[0].Command = "false"
	wantStop(t, r, "teste: The project's check")

	r.Gates[0].Command = "true"
	write(t, filepath.Join(project, "a_test.go"), "func TestA(t *testing.T) { t.Skip() }\n")
	wantStop(t, r, "user: the check went green, but tests were deleted or marked skipped in: a_test.go")
}

func TestUnrunCodeHoldsOnce(t *testing.T) {
	r, project := runnerOf(t, protection.Gate{Kind: Execution})
	r.Subagent = true // this gate applies to subagents too
	write(t, filepath.Join(project, "a.py"), "")
	setTranscript(t, r, "e a.py", "e deleted.py")
	wantStop(t, r, "execucao: Code was edited and never run: a.py.")
	wantStop(t, r, "user: the agent stopped without running: a.py")
	wantStop(t, r)

	setTranscript(t, r, "e a.py", "e a.py")
	wantStop(t, r, "execucao")
	setTranscript(t, r, "e a.py", "e a.py", "$ python3 a.py")
	wantStop(t, r)
}

func TestTheJournalStandsInForATranscript(t *testing.T) {
	r, project := runnerOf(t, protection.Gate{Kind: Execution})
	write(t, filepath.Join(project, "a.py"), "")
	write(t, filepath.Join(project, "b.py"), "")
	r.Note(record.Step{Kind: record.EditCall, Text: "a.py\nb.py", Cwd: project, Outcome: record.Unknown})
	r.Note(record.Step{Kind: record.ShellCall, Text: "python3 a.py", Cwd: project, Outcome: record.Pending})
	wantStop(t, r, "execucao: Code was edited and never run: b.py.")
}

func TestPrediction(t *testing.T) {
	const run = "python3 a.py"
	for name, c := range map[string]struct {
		steps                []string
		command, description string
		held                 bool
	}{
		"none":               {steps: []string{"> go"}, command: run, held: true},
		"only reads":         {steps: []string{"> go"}, command: "cat a.py"},
		"in the turn":        {steps: []string{"> go", "< Prediction: it prints 3"}, command: run},
		"in an earlier turn": {steps: []string{"> go", "< Prediction: it prints 3", "> go"}, command: run, held: true},
		"in a comment":       {steps: []string{"> go"}, command: "# Prediction: it prints 3\n" + run},
		"in the description": {steps: []string{"> go"}, command: run, description: "Prediction: it prints 3"},
		"no transcript":      {command: run},
	} {
		r, _ := runnerOf(t, protection.Gate{Kind: Prediction})
		if c.steps != nil {
			setTranscript(t, r, c.steps...)
		}
		got, held := r.BeforeTool(c.command, c.description)
		if held != c.held || held && got.Kind != Prediction {
			t.Errorf("%s: %+v", name, got)
		}
	}
}

func TestAPredictionOutlastsALaggingTranscriptButNotItsTurn(t *testing.T) {
	r, _ := runnerOf(t, protection.Gate{Kind: Prediction})
	setTranscript(t, r, "> go")
	r.BeforeTool("ls # Prediction: it prints 3", "")
	if _, held := r.BeforeTool("python3 a.py", ""); held {
		t.Error("held in the same turn")
	}
	setTranscript(t, r, "> go", "< done", "> more")
	if _, held := r.BeforeTool("python3 a.py", ""); !held {
		t.Error("passed in the next turn")
	}
}

func TestTheGateWaitsForTheCallsOwnMessage(t *testing.T) {
	r, _ := runnerOf(t, protection.Gate{Kind: Prediction})
	r.Call, r.LogLags = "not yet logged", true
	setTranscript(t, r, "> go", "< Prediction: it prints 3")
	whole := r.Transcript
	setTranscript(t, r, "> go")
	flushed := make(chan error)
	time.AfterFunc(lagPoll, func() { flushed <- os.Rename(whole, r.Transcript) })
	if _, held := r.BeforeTool("python3 a.py", ""); held {
		t.Error("held before the transcript had caught up")
	}
	if err := <-flushed; err != nil {
		t.Fatal(err)
	}
}

func TestTheJournalKeepsNoSecret(t *testing.T) {
	r, _ := runnerOf(t, protection.Gate{Kind: Execution})
	r.Note(record.Step{Kind: record.ShellCall, Text: "API_TOKEN=made-up-value-123 ./deploy"})
	stored, _ := os.ReadFile(fsx.Entries(r.Dirs.InData("diarios"))[0])
	if strings.Contains(string(stored), "made-up") || !strings.Contains(string(stored), "./deploy") {
		t.Errorf("stored %s", stored)
	}
}
