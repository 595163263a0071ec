package hook

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"jardim/internal/config"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// answerTo returns the exit code and all that was printed, except the notice that comes with a block.
func answerTo(event string, args ...string) string {
	var stdout, stderr strings.Builder
	code := Run(args, strings.NewReader(event), &stdout, &stderr)
	if code == blocked {
		stdout.Reset()
	}
	return strings.TrimSpace(fmt.Sprint(code, " ", stdout.String(), stderr.String()))
}

func logged(dirs config.Dirs, file string) string {
	entries, _ := hooklog.Read(dirs, file)
	var lines []string
	for _, e := range entries {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(e.Agent, " ", e.Rule, " ", e.Action, " ", e.Text)))
	}
	return strings.Join(lines, "; ")
}

func running(command string) string {
	return `{"tool_name":"Bash","tool_input":{"command":"` + command + `"}}`
}

func TestRules(t *testing.T) {
	const ruleFile = `[
		{"id": "b", "padrao": "rm", "mensagem": "B"},
		{"id": "q", "padrao": "push", "mensagem": "Q", "acao": "perguntar"},
		{"id": "w", "padrao": "make", "mensagem": "W", "acao": "avisar"},
		{"id": "e", "padrao": "^lock$", "mensagem": "E", "ferramenta": "Edit"}]`
	const tool = `"hookSpecificOutput":{"hookEventName":"PreToolUse",`
	for name, c := range map[string]struct{ event, flag, want, hits string }{
		"no rule":       {running("ls"), "", "0", ""},
		"a block wins":  {running("make; push; rm"), "", "2 [jardim:b] B", "claude b bloquear make; push; rm"},
		"after the act": {`{"hook_event_name":"PostToolUse",` + running("rm")[1:], "", "0", ""},
		"a question and advice": {
			event: running("make push"),
			want: `0 {"systemMessage":"[jardim:w] W",` + tool + `"permissionDecision":"ask",` +
				`"permissionDecisionReason":"[jardim:q] Q","additionalContext":"[jardim:w] W"}}`,
			hits: "claude q perguntar make push; claude w avisar make push",
		},
		"a client that cannot ask": {
			event: running("push"),
			flag:  "--codex",
			want: "2 [jardim:q] Q\n" +
				"Esta chamada precisa da confirmação do usuário: explique o motivo e peça que ele a rode.",
			hits: "codex q perguntar push",
		},
		"a deleted file": {
			event: `{"tool_name":"apply_patch","tool_input":{"command":"*** Delete File: lock"}}`,
			want:  "2 [jardim:e] E",
			hits:  "codex e bloquear -lock",
		},
	} {
		dirs := isolate(t)
		write(t, dirs.InConfig(rules.File), ruleFile)
		if got := answerTo(c.event, c.flag); got != c.want {
			t.Errorf("%s: got %s", name, got)
		}
		if got := logged(dirs, hooklog.Hits); got != c.hits {
			t.Errorf("%s: logged %s", name, got)
		}
	}
}

func TestProjectsRuleHoldsInItsWorktrees(t *testing.T) {
	dirs := isolate(t)
	project, worktree := t.TempDir(), t.TempDir()
	write(t, filepath.Join(worktree, ".git"), "gitdir: "+filepath.Join(project, ".git", "worktrees", "w"))
	write(t, dirs.InConfig(rules.File),
		fmt.Sprintf(`[{"id": "b", "padrao": "rm", "mensagem": "B", "projetos": [%q]}]`, project))
	for cwd, want := range map[string]string{worktree: "2 [jardim:b] B", t.TempDir(): "0"} {
		if got := answerTo(fmt.Sprintf(`{"cwd":%q,`, cwd) + running("rm")[1:]); got != want {
			t.Errorf("in %s: got %s, want %s", cwd, got, want)
		}
	}
}

func TestBadInputPassesAndIsLogged(t *testing.T) {
	for input, want := range map[string]string{
		"":           "the input ended before a whole JSON object (0 bytes)",
		"[1]":        "the input is not a JSON object",
		`{"a" 1}`:    "the event is not valid JSON",
		"{\x00}\x00": "the event is not valid JSON", // UTF-16 with no byte order mark
	} {
		dirs := isolate(t)
		if got := answerTo(input); got != "0" || logged(dirs, hooklog.Faults) != want {
			t.Errorf("%q: got %s, logged %s", input, got, logged(dirs, hooklog.Faults))
		}
	}
}

func TestReadsUTF16(t *testing.T) {
	isolate(t)
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		var event []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + forbidden)) {
			event = order.AppendUint16(event, unit)
		}
		if got := answerTo(string(event)); !strings.HasPrefix(got, "2 [jardim:pkill-f]") {
			t.Errorf("%s: got %s", order, got)
		}
	}
}

// gated makes a project with one gate on.
func gated(t *testing.T, kind protection.GateKind) (dirs config.Dirs, project string) {
	t.Helper()
	dirs = isolate(t)
	project, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	write(t, dirs.InConfig(config.GatesFile), fmt.Sprintf(`[{"projeto": %q, "portao": %q}]`, project, kind))
	return dirs, project
}

func TestGateFollowsTheAgentOutOfItsProject(t *testing.T) {
	dirs, project := gated(t, gate.Todo)
	write(t, filepath.Join(project, "TODO.md"), "- [ ] finish\n")
	stop := fmt.Sprintf(`{"hook_event_name":"Stop","cwd":%q}`, t.TempDir())
	if got := answerTo(stop); got != "0" {
		t.Errorf("outside any project: got %s", got)
	}
	t.Setenv("CLAUDE_PROJECT_DIR", project)
	if got := answerTo(stop); !strings.HasPrefix(got, `0 {"decision":"block","reason":"[jardim:pendencias] `) {
		t.Errorf("got %s", got)
	}
	if got := logged(dirs, hooklog.Hits); !strings.HasPrefix(got, "claude portao:pendencias bloquear ") {
		t.Errorf("logged %s", got)
	}
}

func TestGateHoldsACommand(t *testing.T) {
	dirs, project := gated(t, gate.Prediction)
	log := filepath.Join(project, "s.jsonl")
	write(t, log, `{"type":"user","sessionId":"s","message":{"content":"go"}}`+"\n")
	event := fmt.Sprintf(`{"cwd":%q,"transcript_path":%q,`, project, log) + running("go test")[1:]
	if got := answerTo(event); !strings.HasPrefix(got, "2 [jardim:previsao] ") {
		t.Errorf("got %s", got)
	}
	if got := logged(dirs, hooklog.Hits); got != "claude portao:previsao bloquear go test" {
		t.Errorf("logged %s", got)
	}
}

func TestGatesAreToldOfCalls(t *testing.T) {
	const edit = `"tool_name":"Edit","tool_input":{"file_path":"a.go"}}`
	const test = `"tool_name":"Bash","tool_input":{"command":"go test"`
	for name, c := range map[string]struct {
		calls []string
		held  bool
	}{
		"an edit":           {[]string{edit}, true},
		"a failed edit":     {[]string{`"hook_event_name":"PostToolUseFailure",` + edit}, false},
		"a reading":         {[]string{strings.Replace(edit, "Edit", "Read", 1)}, false},
		"an edit, then run": {[]string{edit, test + `}}`}, false},
		"run out of sight":  {[]string{edit, test + `,"run_in_background":true}}`}, true},
	} {
		_, project := gated(t, gate.Execution)
		write(t, filepath.Join(project, "a.go"), "")
		opening := fmt.Sprintf(`{"cwd":%q,`, project)
		for _, call := range c.calls {
			answerTo(opening + call)
		}
		if got := answerTo(opening + `"hook_event_name":"Stop"}`); strings.Contains(got, "a.go") != c.held {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
