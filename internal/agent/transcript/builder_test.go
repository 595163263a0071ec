package transcript

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jardim/internal/base/jsonscan"
	"jardim/internal/model/record"
)

func quoted(s string) jsonscan.Value { return jsonscan.Value(fmt.Sprintf("%q", s)) }

func TestFlagsOfAPrompt(t *testing.T) {
	const words = "fix the login page now"
	const inQueue = record.Queued | record.Provisional
	says := func(s string) func(*Builder) { return func(b *Builder) { b.AgentMessage(quoted(s)) } }
	typed := func(s string, flags record.Flags) func(*Builder) {
		return func(b *Builder) { b.Prompt(s, "earlier", flags) }
	}
	edits := func(b *Builder) { b.Call(record.Step{Kind: record.EditCall, CallID: "1"}) }
	stopped := (*Builder).Interrupted
	type history []func(*Builder)

	for name, c := range map[string]struct {
		before history
		want   record.Flags
	}{
		"first":                {nil, record.First},
		"after words":          {history{says("Done.")}, 0},
		"after a question":     {history{says("Shall I?")}, record.AfterQuestion},
		"question long before": {history{says("Why?" + strings.Repeat(" so", 30))}, 0},
		"question, then work":  {history{says("Shall I?"), edits}, record.AfterEdit},
		"edit in a past turn":  {history{edits, typed("ok", 0)}, 0},
		"past a queued one":    {history{edits, typed("ok", inQueue)}, record.AfterEdit},
		"past a model's copy":  {history{edits, typed("ok", record.Provisional)}, 0},
		"repeated":             {history{typed("Fix the LOGIN page, now!", 0), says("Done.")}, record.Repeated},
		"sent again":           {history{typed(words, 0), says("Done."), stopped}, record.AfterInterrupt},
	} {
		b := newBuilder(&Session{})
		for _, happen := range c.before {
			happen(b)
		}
		b.Prompt(words, "id", 0)
		if got := b.Steps[len(b.Steps)-1].Flags; got != c.want {
			t.Errorf("%s: got %b, want %b", name, got, c.want)
		}
	}
}

func TestShortMessagesAreNotRepeats(t *testing.T) {
	for words, want := range map[string]bool{"go on then": false, "go on then please": true} {
		b := newBuilder(&Session{})
		b.Prompt(words, "1", 0)
		b.Prompt(words, "2", 0)
		if got := b.Steps[1].Flags.Has(record.Repeated); got != want {
			t.Errorf("%q: got %v", words, got)
		}
	}
}

func TestQueuedMessagesGiveWayToTheOneThatJoinsThem(t *testing.T) {
	b := newBuilder(&Session{})
	for _, words := range []string{"a", "b", "c"} {
		b.Prompt(words, "", record.Queued|record.Provisional)
	}
	b.Prompt("a\n c", "", 0)
	if steps := slices.DeleteFunc(b.Steps, isDropped); len(steps) != 2 || steps[0].Text != "b" {
		t.Errorf("got %+v", steps)
	}
}

func TestSetResult(t *testing.T) {
	worked := Exited(0, quoted("error: it broke"))
	failed := Exited(2, quoted("Exit code 2\nerror: it broke"))
	running := Result{Outcome: record.Running, Output: quoted("error: early")}
	for name, c := range map[string]struct {
		command string
		results []Result
		want    string
	}{
		"no result":          {"make", nil, "pendente 0 "},
		"success":            {"make", []Result{worked}, "ok 0 "},
		"failure":            {"make", []Result{failed}, "falhou 2 error: it broke"},
		"the first is final": {"make", []Result{worked, failed}, "ok 0 "},
		"unknown is not":     {"make", []Result{{Outcome: record.Unknown}, failed}, "falhou 2 error: it broke"},
		"a cause before it":  {"make", []Result{running, Exited(1, nil)}, "falhou 1 error: early"},
		"hidden by a pipe":   {"make | tail", []Result{worked}, "falha-oculta 0 error: it broke"},
	} {
		b := newBuilder(&Session{})
		b.Call(record.Step{Kind: record.ShellCall, CallID: "1", Text: c.command})
		for _, result := range c.results {
			b.SetResult("1", result)
		}
		step := b.Step("1")
		if got := fmt.Sprintf("%s %d %s", step.Outcome, step.ExitCode, step.Output); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestResultBeforeItsCall(t *testing.T) {
	b := newBuilder(&Session{})
	b.SetResult("1", Result{Outcome: record.Failed, ExitCode: 2, Flags: record.NeverRan})
	b.SetResult("2", Exited(0, nil))
	b.Call(record.Step{Kind: record.ShellCall, CallID: "1", Text: "a"})
	b.Call(record.Step{Kind: record.ShellCall, CallID: "1", Text: "repeated"})
	b.Call(record.Step{Kind: record.OtherTool, CallID: "2"})
	steps := slices.DeleteFunc(b.Steps, isDropped)
	if len(steps) != 1 || steps[0].Text != "a" || steps[0].ExitCode != 2 || steps[0].Flags != record.NeverRan {
		t.Errorf("got %+v", steps)
	}
}
