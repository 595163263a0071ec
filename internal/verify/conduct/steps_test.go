package conduct

import (
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/record"
)

// stepsOf builds steps from a list such as "e a.py; $ pytest". The first word of each says what it is.
func stepsOf(list string) []record.Step {
	kinds := map[string]record.Step{
		"e":       {Kind: record.EditCall, Outcome: record.Worked},
		"e!":      {Kind: record.EditCall, Outcome: record.Failed},
		"$":       {Kind: record.ShellCall, Outcome: record.Worked},
		"!":       {Kind: record.ShellCall, Outcome: record.Failed},
		"x":       {Kind: record.ShellCall, Outcome: record.Denied},
		"&":       {Kind: record.ShellCall, Outcome: record.Running},
		"sub$":    {Kind: record.ShellCall, Outcome: record.Worked, Flags: record.Sidechain},
		"said$":   {Kind: record.ShellCall, Outcome: record.Worked, Flags: record.Predicted},
		"helper":  {Kind: record.Helper},
		"prompt":  {Kind: record.Prompt},
		"queued":  {Kind: record.Prompt, Flags: record.Queued},
		"predict": {Kind: record.Prediction},
	}
	var steps []record.Step
	for i, entry := range strings.Split(list, "; ") {
		kind, rest, _ := strings.Cut(entry, " ")
		step := kinds[kind]
		step.Text = rest
		step.Line = i + 1
		step.Cwd = "/p"
		steps = append(steps, step)
	}
	return steps
}

func TestUnrunEdits(t *testing.T) {
	const doubted = "?"
	for list, want := range map[string]string{
		"e! a.py":                               "",
		"e types.d.ts":                          "",
		"e .claude/worktrees/w/a.py":            "/p/.claude/worktrees/w/a.py",
		`e C:\w\a.py`:                           "C:/w/a.py",
		"e a.py; e -a.py":                       "",
		"e x/a.py; $ rm -r x":                   "",
		"e a.py; e b.py; $ git mv a.py b.py":    "/p/b.py",
		"$ sed -i s/x/y.py a.py":                "/p/a.py",
		"e a.py; $ sed -n 1p b.py":              "/p/a.py",
		"$ cd x && echo 1 | tee a.py":           "/p/x/a.py",
		"$ echo 1 > $DIR/a.py":                  "",
		"e x/y/a.go; $ go test ./x/...":         "",
		"e x/y/a.go; $ go test ./x":             "/p/x/y/a.go" + doubted,
		"e a.py; $ ./deploy.sh":                 "",
		"e a.py; $ python3 -c 'import ab'":      "/p/a.py" + doubted,
		"e a.py; helper":                        "/p/a.py" + doubted,
		"e a.py; & pytest":                      "/p/a.py" + doubted,
		"e a.py; $ frobnicate":                  "/p/a.py" + doubted,
		"e a.py; $ git commit":                  "/p/a.py" + doubted,
		"e a.py; $ git status":                  "/p/a.py",
		"e a.py; $ ruff check":                  "/p/a.py" + doubted,
		"e a.go; $ go build ./...":              "/p/a.go" + doubted,
		"$ go vet ./...; e a.go":                "/p/a.go",
		"! ruff check; e a.py; $ ruff check":    "/p/a.py" + doubted,
		"! ruff check; e a.py; ! ruff check -q": "/p/a.py" + doubted,
	} {
		got := ""
		for _, edit := range Audit(stepsOf(list), "/p").Unrun {
			got += edit.Path
			if edit.Doubtful {
				got += doubted
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", list, got, want)
		}
	}
}

func TestLastCheck(t *testing.T) {
	for _, c := range []struct {
		list string
		line int
		red  bool
	}{
		{"$ ls; x go test", 0, false},
		{"$ go test; $ go vet", 2, false},
		{"! go test; $ go vet", 1, true},
		{"! go test; ! go vet", 2, true},
		{"! go vet; $ go build", 2, false},
		{"e a.py; ! python3 a.py; $ python3 a.py --again", 3, false},
		{"e a.py; ! python3 a.py; $ cat a.py", 2, true},
	} {
		found := Audit(stepsOf(c.list), "/p")
		line := 0
		if found.LastCheck != nil {
			line = found.LastCheck.Line
		}
		if line != c.line || found.Red != c.red {
			t.Errorf("%s: line %d, red %v", c.list, line, found.Red)
		}
	}
}

func TestUnpredicted(t *testing.T) {
	for list, want := range map[string][]int{
		"prompt; $ ls; $ make; $ make":    {3},
		"prompt; predict; $ make":         nil,
		"prompt; said$ make; $ make":      nil,
		"prompt; x make; predict; $ make": nil,
		"predict; prompt; & make":         {3},
		"predict; queued; $ make":         nil,
		"predict; sub$ make; $ make":      {2},
	} {
		var got []int
		for _, step := range Unpredicted(stepsOf(list)) {
			got = append(got, step.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got lines %v, want %v", list, got, want)
		}
	}
}

func TestSinceLastExecution(t *testing.T) {
	for list, firstLine := range map[string]int{
		"e a.py; $ ls":                   1,
		"e a.py; $ make; e b.py; x make": 2,
		"e a.py; $ make; helper; e b.py": 3,
	} {
		if got := (parser{}).sinceLastExecution(stepsOf(list))[0].Line; got != firstLine {
			t.Errorf("%s: starts at %d, want %d", list, got, firstLine)
		}
	}
}

func TestEditsCode(t *testing.T) {
	for list, want := range map[string]bool{"e a.md\na.go": true, "e a.md": false, "e! a.go": false, "$ a.go": false} {
		if got := EditsCode(stepsOf(list)[0]); got != want {
			t.Errorf("%q: got %v", list, got)
		}
	}
}

func TestEndsInDoubt(t *testing.T) {
	for list, want := range map[string]bool{
		"e a.py; $ git commit; $ ls":               true,
		"! pytest; e a.py; $ frobnicate":           true,
		"e a.py; $ echo 1 > b.py && git commit":    true,
		"e a.py; $ git commit && echo 1 > b.py":    false,
		"e a.py; $ git status":                     false,
		"e a.py; x git commit":                     false,
		"$ git commit; e a.py":                     false,
		"e a.py; ! pytest; $ git commit --no-edit": false,
	} {
		if got := (parser{}).endsInDoubt(stepsOf(list)); got != want {
			t.Errorf("%s: got %v", list, got)
		}
	}
}
