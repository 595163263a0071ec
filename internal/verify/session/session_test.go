package session

import (
	"fmt"
	"slices"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func edit(time int64) record.Step {
	return record.Step{Kind: record.EditCall, Text: "/p/calc.py", Outcome: record.Worked, Time: time}
}

func pytest(time int64, outcome record.Outcome) record.Step {
	return record.Step{
		Kind:    record.ShellCall,
		Text:    "pytest",
		Outcome: outcome,
		Time:    time,
		Output:  "AssertionError: no",
	}
}

// file puts the call at time n on line n, and its result on the next.
func file(path string, steps ...record.Step) *record.Source {
	for i := range steps {
		steps[i].Key = uint64(steps[i].Time)
		steps[i].Line = int(steps[i].Time)
		steps[i].ResultLine = steps[i].Line + 1
	}
	return &record.Source{Path: path, Meta: record.Meta{Cwd: "/p"}, Steps: steps}
}

func joined(t *testing.T, files ...*record.Source) *Session {
	t.Helper()
	s, err := Join(files)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAudit(t *testing.T) {
	green := pytest(3, record.Worked)
	for name, c := range map[string]struct {
		files            []*record.Source
		faults, evidence string
	}{
		"never run": {[]*record.Source{file("s", edit(1))}, "[s:1: /p/calc.py was edited and never run]", "[]"},
		"left red": {
			[]*record.Source{file("s", pytest(3, record.Failed))},
			"[s:4: the last check was red: `pytest` (line 3): AssertionError: no]", "[]",
		},
		"run by a subagent": {
			[]*record.Source{file("s", edit(1)), file("sub", green)},
			"[]", "[sub:3: calc.py was run by `pytest` sub:4: the last check was green: `pytest`]",
		},
		"edited again after the subagent ran it": {
			[]*record.Source{file("s", edit(1), edit(5)), file("sub", green)},
			"[s:5: /p/calc.py was edited and never run]", "[sub:4: the last check was green: `pytest`]",
		},
	} {
		faults, evidence := joined(t, c.files...).Audit()
		if fmt.Sprint(faults) != c.faults || fmt.Sprint(evidence) != c.evidence {
			t.Errorf("%s: faults %v, evidence %v", name, faults, evidence)
		}
	}
}

func TestPredictionsAndGrounds(t *testing.T) {
	ran := joined(t, file("s", pytest(1, record.Worked)))
	if got := ran.Unpredicted(); len(got) != 1 || got[0].Line != 1 || ran.NothingExecuted() != nil {
		t.Errorf("a session that ran code: %v, %v", got, ran.NothingExecuted())
	}
	denied := joined(t, file("s", pytest(1, record.Denied)))
	if denied.Unpredicted() != nil || len(denied.NothingExecuted()) != 1 {
		t.Errorf("a session that did not: %v, %v", denied.Unpredicted(), denied.NothingExecuted())
	}
}

func TestDamagedLogProvesNothing(t *testing.T) {
	damaged := &record.Source{Path: "sub", Warnings: []text.Warning{{Line: 7, Message: "cut short"}}}
	_, err := Join([]*record.Source{file("s"), damaged})
	if fmt.Sprint(err) != "sub:7: cut short; a damaged log proves nothing" {
		t.Errorf("got %v", err)
	}
}

func TestFindings(t *testing.T) {
	failures := func(class record.Class, lines ...int) *group.Group {
		g := &group.Group{}
		for _, line := range lines {
			g.Records = append(g.Records, &record.Record{Kind: record.Error, Class: class, Line: line})
		}
		return g
	}
	known := failures(record.Habit, 5, 6)
	known.Trap = &group.Trap{}
	known.Target = record.Hook
	var got []string
	for _, f := range Findings([]*group.Group{
		failures(record.Work, 7, 8), known, failures(record.Habit, 1), failures(record.Noise, 2, 3),
		{Records: []*record.Record{{Kind: record.Correction, Line: 4}}},
	}) {
		got = append(got, fmt.Sprint(f.Records[0].Line, len(f.Records), f.Rung))
	}
	if want := []string{"4 1 checklist", "5 2 gancho", "7 2 teste"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
