package agent

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/transcript"
)

func TestEveryAgentRunsTheSuite(t *testing.T) {
	for _, a := range All() {
		folder := path.Base(reflect.TypeOf(a).PkgPath())
		tests, _ := filepath.Glob(filepath.Join(folder, "*_test.go"))
		runsSuite := slices.ContainsFunc(tests, func(file string) bool {
			code, _ := os.ReadFile(file)
			return bytes.Contains(code, []byte("agenttest.Run("))
		})
		if !runsSuite {
			t.Errorf("no test in %s calls agenttest.Run", folder)
		}
	}
}

func TestNamed(t *testing.T) {
	for _, name := range Names() {
		if a, known := Named(name); !known || a.Name() != name {
			t.Errorf("%s: got %s, %v", name, a.Name(), known)
		}
	}
	if a, known := Named("nobody"); known || a.Name() != "claude" {
		t.Errorf("got %s, %v; want the default", a.Name(), known)
	}
}

func TestFactsOfTheAgents(t *testing.T) {
	for fact, holds := range map[string]bool{
		"titles":             strings.HasPrefix(Titles(), "Claude Code, Codex, "),
		"variables":          slices.Equal(Variables()[:2], []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME"}),
		"project's variable": slices.Contains(ProjectVariables(), "CLAUDE_PROJECT_DIR"),
		"no blank answer":    !slices.Contains(ProjectVariables(), ""),
		"notes":              KeepsNotesIn(".claude") && !KeepsNotesIn("docs") && !KeepsNotesIn(""),
		"logs":               IsLog("A.JSONL") && IsLog("a.ndjson.zst") && !IsLog("a.json"),
		"old logs":           Unsupported("rollout-1.json") != "" && Unsupported("rollout-1.jsonl") == "",
		"editors":            IsEditor("NotebookEdit") && IsEditor("apply_patch") && !IsEditor("Read"),
	} {
		if !holds {
			t.Errorf("wrong: %s", fact)
		}
	}
}

func TestStandsFor(t *testing.T) {
	for name, tools := range map[string]string{
		"Bash": "Bash PowerShell Monitor bash powershell " +
			"shell shell_command exec_command local_shell run_shell_command",
		"Edit":      "MultiEdit apply_patch",
		"Write":     "apply_patch",
		"MultiEdit": "apply_patch",
	} {
		for tool := range strings.FieldsSeq(tools) {
			if !StandsFor(tool, name) {
				t.Errorf("%s does not stand for %s", tool, name)
			}
		}
	}
	for tool, name := range map[string]string{"MultiEdit": "Write", "apply_patch": "Bash", "Bash": "Edit", "": "Bash"} {
		if StandsFor(tool, name) {
			t.Errorf("%q stands for %s", tool, name)
		}
	}
}

func TestSender(t *testing.T) {
	for _, c := range []struct{ args, event, want string }{
		{"", `{"tool_name":"Bash"}`, "claude"},
		{"", `{"tool_name":"exec_command"}`, "claude"},
		{"", `{"turn_id":"t"}`, "codex"},
		{"", `{"tool_name":"apply_patch"}`, "codex"},
		{"--other --codex", `{"prompt_id":"t"}`, "codex"},
	} {
		request, err := dialect.NewRequest(strings.Split(c.args, " "), []byte(c.event))
		if err != nil {
			t.Fatal(err)
		}
		if sender, _ := DecodeRequest(request); sender.Name() != c.want {
			t.Errorf("%s %s: got %s, want %s", c.args, c.event, sender.Name(), c.want)
		}
	}
}

const message = `{"type":"user","sessionId":"s","cwd":"/p","message":{"role":"user","content":"a"}}` + "\n"

func TestSniff(t *testing.T) {
	const rollout = `{"type":"session_meta","payload":{"id":"s","cwd":"/p"}}` + "\n"
	after := func(n int, line, log string) string { return strings.Repeat(line+"\n", n) + log }
	for log, want := range map[string]string{
		after(80, `{"type":"summary","leafUuid":"x"}`, message):             "claude /p",
		after(80, `{"type":"file-history-snapshot"}`, message):              "claude /p",
		after(80, `{"type":"compacted"}`, rollout):                          "codex /p",
		after(49, `{"a":1}`, message):                                       "claude /p",
		after(50, `{"a":1}`, message):                                       " ",
		after(1, `{"a":"`+strings.Repeat("x", 1<<20)+`"}`, message):         " ",
		`{"parentUuid":null,"message":"` + strings.Repeat("x", 1<<20):       "claude ",
		`{"parentUuid":null,"message":"cut short, but not by the sniffing}`: " ",
		`{"messages":[{"role":"user","content":"x"}]}`:                      " ",
		`{"type":"user","message":"x"}`:                                     " ",
		"\x00\x01":                                                          " ",
	} {
		if meta, _ := Sniff(transcript.Origin{}, strings.NewReader(log)); meta.Agent+" "+meta.Cwd != want {
			t.Errorf("%.40q: got %+v, want %q", log, meta, want)
		}
	}
}

func TestLongAndBadLines(t *testing.T) {
	long := strings.Replace(message, "{", `{"x":"`+strings.Repeat(`\"`, 2<<20)+`",`, 1)
	var s transcript.Session
	if err := Read(&s, strings.NewReader("\ufeff"+long+"{cut\r\n\n"+message)); err != nil {
		t.Fatal(err)
	}
	if len(s.Steps) != 2 || s.Steps[1].Line != 4 || len(s.Warnings) != 1 || s.Warnings[0].Line != 2 {
		t.Errorf("got %+v %v", s.Steps, s.Warnings)
	}
}
