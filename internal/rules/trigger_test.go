package rules

import (
	"strings"
	"testing"

	"jardim/internal/model/protection"
	"jardim/internal/read/shell"
)

func TestContentInCommands(t *testing.T) {
	rule := Compile(protection.Rule{Content: `\bdrawtext=(?!.*textfile=)`, Except: `safe_text\(`})
	matches := []string{
		`ffmpeg -vf "drawtext=text=a" b.mp4`, "ffmpeg \\\n -vf drawtext=a", `F='drawtext=a'; ffmpeg -vf "$F"`,
		`python3 -c 'run("drawtext=a")'`, "python3 - <<E\nf = 'drawtext=a'\nE", "cat <<E | node\n'drawtext=a'\nE",
		"cat > a.py <<'E'\ndrawtext=a\nE", "tee -a a.sh <<E\ndrawtext=a\nE", "echo 'drawtext=a' >> a.sh",
		"echo drawtext=a | sudo tee a.conf", "sed -i 's/x/drawtext=a/' a.py", `bash -c "ffmpeg -vf drawtext=a"`,
		"grep x y && ffmpeg -vf drawtext=a", "cat > requirements-dev.txt <<E\ndrawtext=a\nE",
		"apply_patch <<E\n*** Begin Patch\n*** Add File: a.py\n+drawtext=a\n*** End Patch\nE",
		"git apply <<E\n--- a/a.py\n+++ b/a.py\n@@\n+drawtext=a\nE",
	}
	passes := []string{
		"ffmpeg -vf drawtext=textfile=a", "ffmpeg -vf drawtext=a\\\n:textfile=b", `node -e 'safe_text("drawtext=a")'`,
		"grep -rn drawtext= .", "make && rg -e drawtext= src", "git -C x grep drawtext=", "git log -S drawtext=",
		"sed -n '/drawtext=/p' a.py", `bash -c "grep drawtext= a"`, "N=$(grep -c drawtext= a); make",
		"echo drawtext=a", "echo drawtext=a >&2", "make # drawtext=a", "cat <<E\ndrawtext=a\nE",
		"cat > NOTES.md <<E\ndrawtext=a\nE", "cat <<E | tee a.txt\ndrawtext=a\nE", "echo drawtext=a >> README",
		"sed -i 's/x/drawtext=a/' a.rst", `git commit -qm "fix drawtext=a"`, "git commit -F - <<E\ndrawtext=a\nE",
		"git commit -m \"$(cat <<E\ndrawtext=a\nE\n)\"", `git tag -a v1 -m drawtext=a`,
		`gh pr create -b "no drawtext=a"`,
		"apply_patch <<E\n*** Begin Patch\n*** Update File: a.py\n-drawtext=a\n*** Add File: a.md\n+drawtext=a\nE",
	}
	for i, command := range append(matches, passes...) {
		verdict, err := rule.Judge(NewCommand(command, "", nil))
		if got := verdict.Result == Matched; err != nil || got != (i < len(matches)) {
			t.Errorf("%q: matched = %v, %v", command, got, err)
		}
	}
}

func TestTriggers(t *testing.T) {
	write := func(path, content string) *Call { return &Call{Tool: "Write", Paths: []string{path}, Written: content} }
	run := func(command, failure string) *Call {
		call := NewCommand(command, "", nil)
		call.Failure = failure
		return call
	}
	patch := &Call{Tool: "apply_patch", Paths: []string{"a.py", "b.js"}}
	patch.Files = []shell.Content{{File: "a.py", Text: "x"}, {File: "b.js", Text: "utcnow()"}}
	inPython := protection.Rule{Content: "utcnow", Pattern: `\.py$`}
	tests := map[string]struct {
		rule protection.Rule
		call *Call
		want Result
	}{
		"new content": {protection.Rule{Content: "utcnow"}, write("a.py", "utcnow()"), Matched},
		"prose":       {protection.Rule{Content: "utcnow"}, write("docs/A.MD", "utcnow()"), Unrelated},
		"another tool": {
			protection.Rule{Content: "utcnow", Tool: "Bash"},
			write("a.py", "utcnow()"),
			Unrelated,
		},
		"fixed already": {
			protection.Rule{Content: "utcnow", Except: "tz"},
			write("a.py", "utcnow()\ntz"),
			Excepted,
		},
		"excepted path": {
			protection.Rule{Content: "utcnow", Except: "^old/"},
			write("old/a.py", "utcnow()"),
			Excepted,
		},
		"narrowed by path":     {inPython, write("a.py", "utcnow()"), Matched},
		"other path":           {inPython, write("a.js", "utcnow()"), Unrelated},
		"a heredoc's path":     {inPython, run("cat > a.py <<E\nutcnow()\nE", ""), Matched},
		"a patch's other file": {inPython, patch, Unrelated},
		"a patch":              {protection.Rule{Content: "utcnow"}, patch, Matched},
		"error":                {protection.Rule{Error: "EADDRINUSE"}, run("npm start", "listen EADDRINUSE"), Matched},
		"not failed":           {protection.Rule{Error: "EADDRINUSE|^$"}, run("node EADDRINUSE", ""), Unrelated},
		"error of a program": {
			protection.Rule{Error: "denied", Pattern: `^docker\b`},
			run("docker ps", "denied"),
			Matched,
		},
		"error of another": {
			protection.Rule{Error: "denied", Pattern: `^docker\b`},
			run("ls docker", "denied"),
			Unrelated,
		},
		"error of content":    {protection.Rule{Error: "denied", Content: "sock"}, run("curl x", "denied"), Unrelated},
		"a line of the brief": {protection.Rule{AtStart: true, Message: "x"}, run("ls", "x"), Unrelated},
	}
	for name, test := range tests {
		verdict, err := Compile(test.rule).Judge(test.call)
		if err != nil || verdict.Result != test.want {
			t.Errorf("%s: got %v, %v; want %v", name, verdict.Result, err, test.want)
		}
	}
}

func TestAnErrorCanOnlyAdvise(t *testing.T) {
	for written, want := range map[protection.Action]protection.Action{
		"": protection.Remind, protection.Block: protection.Remind, protection.Ask: protection.Remind,
		protection.Remind: protection.Remind, protection.Warn: protection.Warn,
	} {
		if got := (&protection.Rule{Error: "x", Action: written}).Does(); got != want {
			t.Errorf("acao %q does %q, want %q", written, got, want)
		}
	}
}

func TestCheckOfTextRules(t *testing.T) {
	examples := func(match, pass string) protection.Examples {
		return protection.Examples{Match: []string{match}, Pass: []string{pass}}
	}
	tests := []struct {
		rule protection.Rule
		want string
	}{
		{
			protection.Rule{Content: "utcnow", Pattern: `\.py$`, Examples: examples("utcnow()", "$ grep utcnow a.py")},
			"",
		},
		{
			protection.Rule{
				Error:    "denied",
				Pattern:  "docker",
				Examples: examples("$ docker ps\ndenied", "$ ls\ndenied"),
			},
			"",
		},
		{protection.Rule{Error: "denied", Examples: examples("denied", "is denied")}, "counter-example"},
		{protection.Rule{Error: "("}, "erro: "},
		{protection.Rule{Content: "("}, "conteudo: "},
		{protection.Rule{AtStart: true, Message: "x"}, ""},
		{protection.Rule{AtStart: true}, "needs a mensagem"},
		{protection.Rule{AtStart: true, Message: "x", Error: "x"}, "inicio takes no"},
	}
	for _, test := range tests {
		err := Compile(test.rule).Check(nil)
		if (err == nil) != (test.want == "") || (err != nil && !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%+v: got %v, want %q", test.rule, err, test.want)
		}
	}
}
