package hook

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

const rewriting = `[
	{"id": "py", "acao": "trocar", "padrao": "^python\\b", "por": "python3", "mensagem": "P"},
	{"id": "b", "padrao": "python3 bad", "mensagem": "B"},
	{"id": "q", "padrao": "python ask", "acao": "perguntar", "mensagem": "Q"}]`

func TestRewrites(t *testing.T) {
	const input = `"tool_input":{"command":"python a","timeout":5}}`
	const mended = `{"command":"python3 a","timeout":5}`
	for name, c := range map[string]struct{ event, flag, want, action string }{
		"Claude Code":      {`{"tool_name":"Bash",` + input, "", `"updatedInput":` + mended, "py trocar python a"},
		"Codex":            {`{"tool_name":"Bash",` + input, "--codex", "assim:\npython3 a", "py bloquear python a"},
		"Copilot":          {`{"toolName":"bash",` + input, "--copilot", `"modifiedArgs":` + mended, "py trocar"},
		"a plugin":         {`{"tool_name":"bash",` + input, "--pi", `"input":` + mended, "py trocar"},
		"it overwrites":    {running("python a > b"), "", "assim:\npython3 a > b", "py bloquear"},
		"it is quoted":     {running("sh -c 'python a'"), "", "2 [jardim:py] P", "py bloquear"},
		"then it is wrong": {running("python bad"), "", "[jardim:b] B", "b bloquear python bad"},
		"it still asks":    {running("python ask"), "", `"permissionDecision":"ask"`, "py trocar python ask"},
		"Gemini": {
			`{"hook_event_name":"BeforeTool","tool_name":"run_shell_command",` + input, "--gemini",
			`"tool_input":` + mended, "py trocar",
		},
		"Cursor": {
			`{"hook_event_name":"preToolUse","tool_name":"Shell",` + input, "--cursor",
			`"updated_input":` + mended, "py trocar",
		},
	} {
		dirs := isolate(t)
		write(t, dirs.InConfig(rules.File), rewriting)
		got, hits := answerTo(c.event, c.flag), logged(dirs, hooklog.Hits)
		if !strings.Contains(got, c.want) || strings.Contains(got, "allow") || !strings.Contains(hits, c.action) {
			t.Errorf("%s: got %s, and logged %s", name, got, hits)
		}
	}
}

func TestAClientThatAdvisesLateIsToldOfARewriteOnce(t *testing.T) {
	write(t, isolate(t).InConfig(rules.File), rewriting)
	answerTo(`{"tool_name":"bash","tool_input":{"command":"python a"}}`, "--pi")
	after := `{"hook_event_name":"PostToolUse","tool_name":"bash","tool_input":{"command":"python3 a"}}`
	first, second := answerTo(after, "--pi"), answerTo(after, "--pi")
	if !strings.Contains(first, "`python3 a`") || second != "0" {
		t.Errorf("got %s, and then %s", first, second)
	}
}

func eventIn(dir, name, tool, input string) string {
	const format = `{"session_id":"s","cwd":%q,"hook_event_name":%q,"tool_name":%q,"tool_input":{%s}}`
	return fmt.Sprintf(format, dir, name, tool, input)
}

func TestARuleFollowsWhatPassed(t *testing.T) {
	dir := t.TempDir()
	write(t, isolate(t).InConfig(rules.File), `[{"id": "l", "padrao": "git push", "se": {"sem_passar": "make"}}]`)
	for i, step := range []struct {
		name, tool, input string
		blocks            bool
	}{
		{"PostToolUseFailure", "Bash", `"command":"make"`, true},
		{"PostToolUse", "Bash", `"command":"make"`, false},
		{"PostToolUse", "Read", `"file_path":"a"`, false},
		{"PostToolUse", "Edit", `"file_path":"a"`, true},
	} {
		answerTo(eventIn(dir, step.name, step.tool, step.input))
		if got := answerTo(eventIn(dir, "PreToolUse", "Bash", `"command":"git push"`)); (got != "0") != step.blocks {
			t.Errorf("after step %d: %s", i, got)
		}
	}
}

func TestOnlyTheEndOfATurnHasACap(t *testing.T) {
	dir := t.TempDir()
	write(t, isolate(t).InConfig(rules.File), `[
		{"id": "end", "quando": "fim", "se": {"falta": "NOTES"}, "mensagem": "E"},
		{"id": "call", "padrao": "make", "se": {"falta": "NOTES"}}]`)
	stop := eventIn(dir, "Stop", "", "")
	answerTo(eventIn(dir, "PostToolUse", "Read", `"file_path":"a"`))
	if got := answerTo(stop); got != "0" {
		t.Errorf("a session that only read: %s", got)
	}
	answerTo(eventIn(dir, "PostToolUse", "Edit", `"file_path":"a"`))
	for i := range 4 {
		if got := answerTo(stop); strings.Contains(got, `"reason":"[jardim:end] E"`) != (i < 3) {
			t.Errorf("stop %d: %s", i, got)
		}
		if got := answerTo(eventIn(dir, "PreToolUse", "Bash", `"command":"make"`)); got[0] != '2' {
			t.Errorf("call %d: %s", i, got)
		}
	}
	write(t, dir+"/NOTES", "")
	if got := answerTo(stop); got != "0" {
		t.Errorf("once it is met: %s", got)
	}
}

func TestAProbeThatCannotRunIsLogged(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InConfig(rules.File), `[{"id": "p", "padrao": "make", "se": {"sonda": "no-such-program"}}]`)
	got := answerTo(eventIn(t.TempDir(), "PreToolUse", "Bash", `"command":"make"`))
	if faults := logged(dirs, hooklog.Faults); got != "0" || !strings.Contains(faults, "rule p: sonda could not") {
		t.Errorf("got %s, and logged %s", got, faults)
	}
}

func TestALiftEndsAndOnlyTheUserIsToldOfIt(t *testing.T) {
	lifts := approval.Proposals{Dirs: isolate(t)}
	if err := lifts.Lift(rules.BuiltIn, time.Now().Add(time.Hour)); err != nil || answerTo(forbidden) != "0" {
		t.Errorf("a lifted rule acts: %v", err)
	}
	if err := lifts.Lift(rules.BuiltIn, time.Now().Add(-time.Second)); err != nil {
		t.Fatal(err)
	}
	var toUser, toAgent strings.Builder
	code := Run(nil, strings.NewReader(forbidden), &toUser, &toAgent)
	if code != blocked || !strings.Contains(toUser.String(), "liberar pkill-f") ||
		strings.Contains(toAgent.String(), "liberar") {
		t.Errorf("exit %d, %s, %s", code, &toUser, &toAgent)
	}
}

func TestWaitingProposalsAreToldOnceADay(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InData("propostas.json"), `[{"id": "a", "padrao": "a"}]`)
	start := `{"hook_event_name":"SessionStart"}`
	if got := answerTo(start); got != "0" {
		t.Errorf("before any background run: %s", got)
	}
	const told = "0 {\"systemMessage\":\"jardim: 1 proposta espera por você em `jardim revisar`.\"}"
	for _, want := range []string{told, "0"} {
		write(t, dirs.InData(config.RunDoneFile), "")
		if got := answerTo(start); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
