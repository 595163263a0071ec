package failure

import (
	"fmt"
	"testing"
)

func TestWeigh(t *testing.T) {
	for want, lines := range map[weight][]string{
		noise:      {"Exit code 1", "npm WARN error in a", "FAIL", "main.run() +0x1d", "-----"},
		plain:      {"compiling", "+ error: a", "12: raise error", "log(error);", "[Build] done"},
		weak:       {"the request was rejected"},
		diagnostic: {"a.go:12:3: undefined: x", "a.ts(1,2): bad type"},
		stated:     {"Error: boom", "[web] fatal: boom", "✗ TypeError: boom"},
		failedTest: {"--- FAIL: TestA", "FAILED t.py::test_a", "test a::b ... FAILED"},
		system:     {"sh: jq: command not found", "Error: listen EADDRINUSE"},
	} {
		for _, line := range lines {
			if got := weigh(line); got != want {
				t.Errorf("%q weighs %d, want %d", line, got, want)
			}
		}
	}
}

func TestExcerpt(t *testing.T) {
	numbered := func(label string, from, to int) (lines string) {
		for i := from; i <= to; i++ {
			lines += fmt.Sprintf("%s %d\n", label, i)
		}
		return lines
	}
	for _, c := range []struct{ output, want string }{
		{"", ""},
		{"Exit code 1\n\nnpm warn old\r\x1b[31mError: a\x1b[0m\nError: a\nhint: b", "Exit code 1\nError: a"},
		{"Error: bad TOKEN=abcdef", "Error: bad TOKEN=[REDACTED]"},
		{`hook failed:\nError: a`, "hook failed:\nError: a"},
		{numbered("line", 1, 20), numbered("line", 1, 5) + "line 20"},
		{
			numbered("line", 1, 9) + numbered("Error: no", 1, 9) + "because\nbye",
			numbered("line", 1, 3) + numbered("Error: no", 1, 5) + "because\nbye",
		},
	} {
		if got := Excerpt(c.output); got != c.want {
			t.Errorf("%q gave %q, want %q", c.output, got, c.want)
		}
	}
}

func TestCauseOf(t *testing.T) {
	for excerpt, want := range map[string]Cause{
		"one\ntwo":           {Line: "two"},
		"Error: a\nError: b": {Line: "Error: a", Stated: true},
		"Traceback (most recent call last):\nOSError: a\nKeyError: b": {Line: "KeyError: b", Stated: true},
		"<tool_use_error>Error: a</tool_use_error>":                   {Line: "Error: a", Stated: true},
		"a.go:1:2: undefined: x": {
			Line: "a.go:1:2: undefined: x", Stated: true, InOwnCode: true,
		},
		"--- FAIL: TestA\n[db] connection refused": {
			Line: "connection refused", Stated: true, InOwnCode: true, BySystem: true,
		},
	} {
		if got := CauseOf(excerpt); got != want {
			t.Errorf("%q gave %+v, want %+v", excerpt, got, want)
		}
	}
}

func TestStatements(t *testing.T) {
	if got := Statements("Error: a\n[web] 12 | throw b\n+ c\nd"); got != "Error: a\nd" {
		t.Errorf("got %q", got)
	}
}

func TestSignature(t *testing.T) {
	for _, c := range []struct {
		line, want string
		inOwnCode  bool
	}{
		{line: "GET https://a/b: 404 after 499 12ms", want: "get <url> 404 after <n>"},
		{line: "open '/a/b' C:\\c a.go:1: i/o @a/b", want: "open <path> i/o @a/b"},
		{line: "host:8080 pid=12 job-7 python3 TS2307", want: "host<n> pid<n> job-<n> python3 ts2307"},
		{line: "commit a1b2c3d request req8k2j4h6g1z", want: "commit <n> request <n>"},
		{line: "FAILED tests/a.py::test_b/c", want: "failed a.py::test_b/c"},
		{line: "src/a.go:1:2: TestA/case_1", want: "a.go testa/case_1", inOwnCode: true},
	} {
		if got := Signature(Cause{Line: c.line, InOwnCode: c.inOwnCode}); got != c.want {
			t.Errorf("%q gave %q, want %q", c.line, got, c.want)
		}
	}
}

func TestMasked(t *testing.T) {
	for _, c := range []struct {
		command, output string
		want            bool
	}{
		{"go test | tail", "--- FAIL: TestA", true},
		{"cargo build | tail", "error[E0308]: mismatched types", true},
		{"tsc | head", "a.ts(1,2): error TS2307: no module", true},
		{"jq . a | head", "bash: jq: command not found", true},
		{"jq . a | head", "zsh: command not found: jq", true},
		{"make | tail", "bash: jq: command not found", false},
		{"make | tail", "failed to find a cache", false},
		{"bun test | tail", "error: expected\n 0 fail", false},
		{"make; cat build.log", "error: boom", false},
		{"git log | head", "fatal: boom", false},
		{"ls | head", "error: boom", false},
		{"git rev-parse HEAD || echo none", "fatal: not a repository", false},
	} {
		if Masked(c.command, c.output) != c.want {
			t.Errorf("Masked(%q, %q) is not %v", c.command, c.output, c.want)
		}
		if c.want && (!CanMask(c.command) || !MayShowFailure([]byte(c.output))) {
			t.Errorf("the quick tests turn down %q, %q", c.command, c.output)
		}
	}
	if CanMask("make && make test") || MayShowFailure([]byte("note: all is well")) {
		t.Error("the quick tests let everything through")
	}
}

func TestMayShowFailureFindsMarkersWithoutAColon(t *testing.T) {
	for raw, want := range map[string]bool{
		"npm ERR! x": true, `rpm -q\nnpm error`: true, "(fail) soma": true,
		"pm ": false, "rpm -q": false, "may fail) or (fail": false, "": false,
	} {
		if got := MayShowFailure([]byte(raw)); got != want {
			t.Errorf("%q: got %v", raw, got)
		}
	}
}

func TestWhatPassedDoesNotNameAFailure(t *testing.T) {
	for output, want := range map[string]string{
		"Summary: 0 error(s)\n  3:1  error  No caption":                  "3:1 error No caption",
		"Errors: 0, Failures: 0\nNo errors found\nthe lock is held":      "the lock is held",
		"Found 0 errors, 2 failed":                                       "Found 0 errors, 2 failed",
		"Error: 0 rows were imported":                                    "Error: 0 rows were imported",
		"Errors\n  error pages\n    ✔ shows one\nCart\n  ✗ adds the tax": "adds the tax",
		"Error: the port is taken\n✓ built in 2s":                        "Error: the port is taken",
	} {
		if got := CauseOf(Excerpt(output)).Line; got != want {
			t.Errorf("%q: got %q", output, got)
		}
	}
}

func TestAnItemThatQuotesAnErrorIsNoFailure(t *testing.T) {
	for output, want := range map[string]bool{
		"Error: log in again":                                true,
		"Title\n\nError: bad total\n  at total (a.js:8)":     false,
		"Error: bad total\nStatus: open\n\nError: bad total": false,
	} {
		if got := Masked("zap note show 4 | head", output); got != want {
			t.Errorf("%q: got %v", output, got)
		}
	}
}
