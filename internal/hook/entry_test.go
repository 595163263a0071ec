package hook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnEventThroughTwoEntriesIsAnsweredOnce(t *testing.T) {
	dirs := isolate(t)
	event := with(`"cursor_version":"3","hook_event_name":"preToolUse"`, forbidden)
	settings := filepath.Join(dirs.Home, ".cursor", "hooks.json")
	for _, c := range []struct {
		ownEntry        string
		borrowedAnswers bool
	}{
		{"mine", true},
		{"/gone/jardim-gancho --cursor", true},
		{filepath.Dir(os.Args[0]) + "/jardim-gancho --cursor", false},
	} {
		write(t, settings, `{"hooks": {"preToolUse": [{"command": "`+filepath.ToSlash(c.ownEntry)+`"}]}}`)
		const denial = `"agent_message":"[jardim:pkill-f]`
		if got := answerTo(event); strings.Contains(got, denial) != c.borrowedAnswers {
			t.Errorf("beside %s, Claude Code's entry says %s", c.ownEntry, got)
		}
		if got := answerTo(event, "--cursor"); !strings.Contains(got, denial) {
			t.Errorf("its own entry says %s", got)
		}
	}
}

func TestAdviceWaitsForAClientThatHearsItOnlyAfterwards(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InConfig("ganchos.json"), `[{"id": "slow", "acao": "avisar", "padrao": "^find", "mensagem": "Slow."},
		{"id": "eval", "acao": "lembrar", "conteudo": "eval", "mensagem": "Parse it."}]`)
	const command = `"tool_name":"run_shell_command","tool_input":{"command":"find ."}`
	const edit = `"tool_name":"write_file","tool_input":{"file_path":"a.py","content":"eval(x)"}`
	for i, c := range []struct{ event, call, want string }{
		{"BeforeTool", command, ""},
		{"AfterTool", command, "Slow."},
		{"BeforeTool", edit, ""},
		{"AfterTool", edit + `,"tool_response":{"error":{"message":"full"}}`, ""}, // the client would drop the advice
		{"AfterTool", edit, "Parse it."},
		{"AfterTool", edit, ""},
	} {
		got := answerTo(`{"session_id":"s","hook_event_name":"`+c.event+`",`+c.call+"}", "--gemini")
		if strings.Contains(got, "[jardim:") != (c.want != "") || !strings.Contains(got, c.want) {
			t.Errorf("event %d: got %s, want %q", i, got, c.want)
		}
	}
}
