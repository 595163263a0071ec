package shell

import (
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestProgramsThatWouldRun(t *testing.T) {
	for command, want := range map[string]string{
		// syntax
		"a | b && c; d &":           "a b c d",
		"a $(b `c`) <(d)":           "a b c d",
		"f() { a; }; g() { b; }; f": "a f",
		"export X=$(a); [[ $(b) ]]": "export [[ a b",
		"for x in $(a); do b; done": "b a",
		"case $(a) in x) b;; esac":  "b a",
		"cat <<E\n$(a)\nb\nE":       "cat a",
		"cat <<'E'\n$(a)\nE":        "cat",
		"bash <<E\na":               "bash a",
		"a\r\nb\r\n":                "a b",
		"a\nif then (":              "a",
		"a *(.); b":                 "a b",
		// wrappers
		"sudo -u root env A=1 nice -n 3 /x/a.exe": "a",
		"sudo -Eu root a":                         "a",
		"timeout -s KILL 5 a":                     "a",
		"sudo -l a":                               "sudo",
		"command -v a":                            "command",
		"sudo -u root":                            "sudo",
		"uv run --with x a":                       "a",
		"uv pip a":                                "uv",
		"quiet -o x y a":                          "a",
		// scripts in arguments
		"eval a b":                           "eval a",
		"trap a EXIT; trap -- b INT; trap c": "trap trap trap a b",
		"su app -c a; pwsh -Command b":       "su pwsh a b",
		"flock -w 1 lock -c a":               "flock a",
		"flock -w 1 lock a -c b":             "a",
		"env -S 'a b'; env c -S d":           "env c a",
		"watch 'a | b'; watch c":             "watch c a b",
		`find . -exec a {} \; -ok b {} +`:    "find a b",
		"bash -eo pipefail -c a":             "bash a",
		"bash --rcfile x --norc -c a":        "bash a",
		"bash -n -c a":                       "bash",
		// scripts on standard input
		`printf '%s' 'a\nb' | tee x | sh`:  "printf tee sh a b",
		"echo a | sh -s x; echo b | sh x":  "echo sh echo sh a",
		"sh /dev/stdin <<< a; sh -n <<< b": "sh sh a",
		"echo a | xargs sh":                "echo sh",
		"echo a && sh; echo b; sh":         "echo sh echo sh",
	} {
		var programs []string
		for _, call := range Parse(command, "uv run --with", "quiet -o +1").Calls() {
			programs = append(programs, call.Program())
		}
		if got := strings.Join(programs, " "); got != want {
			t.Errorf("%q: got %q, want %q", command, got, want)
		}
	}
}

func TestJoinersRebuildTheLine(t *testing.T) {
	for _, command := range []string{
		"a | b && c || d; e & f &",
		"(a; b) |& { c; }",
		"if a; then b; elif c; then d; else e; fi",
		"while a; do b; done; until c; do d; done",
		"for x in y z; do time a; done",
	} {
		script := Parse(command)[0]
		got := ""
		for _, call := range script.Calls {
			got += call.Joiner + call.Program()
		}
		if got+script.Tail != command {
			t.Errorf("%q: got %q", command, got+script.Tail)
		}
	}
}

func TestPlaceInTheLine(t *testing.T) {
	type place struct{ feedsPipe, background, fallback bool }
	want := []place{{feedsPipe: true}, {}, {fallback: true}, {background: true}, {}}
	var got []place
	for _, call := range Parse("a | b || c; d & e").Calls() {
		got = append(got, place{call.FeedsPipe, call.Background, call.Fallback})
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWords(t *testing.T) {
	for _, want := range []Word{
		{Source: `a\ b`, Value: "a b"},
		{Source: `'a\b'"c"`, Value: `a\bc`},
		{Source: `"a\b\"\$"`, Value: `a\b"$`},
		{Source: `$'a\tb'`, Value: "a\tb"},
		{Source: `"$A"'b'"c"`, Value: "$Abc", Expands: true},
	} {
		want.End = int32(len("x " + want.Source))
		if got := Parse("x " + want.Source)[0].Calls[0].Words[1]; got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestPartsOfACall(t *testing.T) {
	call := Parse(`{ A="1 2" sudo ls -l; } 2> 'log'`)[0].Calls[0]
	redirect := Redirect{Operator: ">", Target: Word{Value: "log", Source: "'log'", End: 32}, Source: "2> 'log'"}
	for _, c := range []struct{ got, want any }{
		{call.Assigns, []Word{asTyped(`A="1 2"`)}},
		{call.Programs, []int{0, 1}},
		{call.Argv(), []string{"ls", "-l"}},
		{call.Redirects, []Redirect{redirect}},
		{Parse(`export A="1 2"`)[0].Calls[0].Argv(), []string{"export", `A="1 2"`}},
	} {
		if !reflect.DeepEqual(c.got, c.want) {
			t.Errorf("got %+v, want %+v", c.got, c.want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range []struct {
		name, command string
		want          bool
	}{
		{"at the nesting limit", strings.Repeat("(", MaxNesting) + "a", false},
		{"past it", strings.Repeat("( ", 10*MaxNesting), true},
		{"many, none nested", strings.Repeat("(a);", MaxNesting+1), false},
		{"too long", strings.Repeat("a", MaxBytes+1), true},
	} {
		if TooComplex(c.command) != c.want || c.want && Parse(c.command) != nil {
			t.Errorf("%s: want %v", c.name, c.want)
		}
	}
	if got := len(Parse(strings.Repeat("eval ", 2*maxEmbedded) + "a")); got != maxEmbedded+1 {
		t.Errorf("eval was followed into %d scripts", got)
	}
}
