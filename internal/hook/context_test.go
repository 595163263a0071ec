package hook

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/config"
	"jardim/internal/rules"
)

const briefAndReminder = `[{"id": "utc", "inicio": true, "mensagem": "Dates are in UTC."},
	{"id": "a", "conteudo": "aaa", "acao": "lembrar", "mensagem": "A"}]`

func event(name, members string) string {
	return `{"session_id":"s","hook_event_name":"` + name + `"` + members + "}"
}

func TestWhatAContextIsTold(t *testing.T) {
	edit := with(`"session_id":"s"`, writing("aaa"))
	after := with(`"session_id":"s"`, printing("ls", "x"))
	start := func(source string) string { return event("SessionStart", `,"source":"`+source+`"`) }
	const briefed, reminded = "0 SessionStart utc", "0 PreToolUse a"
	for name, steps := range map[string][][2]string{
		"a resumed one keeps all": {
			{start("startup"), briefed}, {edit, reminded}, {start("resume"), "0"}, {edit, "0"}, {after, "0"},
		},
		"a resumed one that had no brief gets it": {{start("resume"), briefed}},
		"a compacted one is told again": {
			{start("startup"), briefed}, {edit, reminded}, {start("compact"), briefed}, {edit, reminded}, {edit, "0"},
		},
		"a plugin's gets the brief after its next call": {
			{start("startup"), briefed}, {edit, reminded}, {event("Compacted", ""), "0"},
			{edit, reminded}, {after, "0 PostToolUse utc"}, {after, "0"},
		},
		"a subagent is briefed when it starts": {
			{event("SubagentStart", `,"agent_id":"x"`), "0 SubagentStart utc"}, {with(`"agent_id":"x"`, after), "0"},
		},
		"or else after its first call": {
			{with(`"agent_id":"x"`, after), "0 PostToolUse utc"}, {with(`"agent_id":"x"`, after), "0"},
		},
		"Gemini announces a compaction in every turn": {
			{edit, reminded}, {event("PreCompress", `,"trigger":"auto"`), "0"}, {edit, "0"},
			{event("PreCompress", `,"trigger":"manual"`), "0"}, {edit, reminded},
		},
	} {
		t.Run(name, func(t *testing.T) {
			write(t, isolate(t).InConfig(rules.File), briefAndReminder)
			for i, step := range steps {
				if got := gist(answerTo(step[0])); got != step[1] {
					t.Errorf("step %d: got %q, want %q", i, got, step[1])
				}
			}
		})
	}
}

func TestBrokenProtectionsAreToldOnce(t *testing.T) {
	for file, content := range map[string]string{
		rules.File:       `[{"id": "a", "padrao": "x"},, {"id": "b", "padrao": "rm"}]`,
		config.GatesFile: `[{"projeto": "/p", "portao": "teste"}]`,
	} {
		write(t, isolate(t).InConfig(file), content)
		call := with(`"session_id":"s"`, running("rm x"))
		if got := answerTo(call); !strings.Contains(got, `"systemMessage":"[jardim:doctor]`) && got[0] != '2' {
			t.Errorf("%s: nobody is told: %s", file, got)
		}
		other := with(`"session_id":"t"`, running("ls"))
		if got := answerTo(other); !strings.Contains(got, file) {
			t.Errorf("%s: the file is not named: %s", file, got)
		}
		if got := answerTo(other); got != "0" {
			t.Errorf("%s: told twice: %s", file, got)
		}
	}
}

func TestInvisibleTextIsNotSpoken(t *testing.T) {
	write(t, isolate(t).InConfig(rules.File), "[{\"id\": \"a\", \"padrao\": \"rm\", "+
		"\"mensagem\": \"No\U000e0073\U000e0101\u2063\u00ad.\"}]")
	if got := answerTo(running("rm x")); got != "2 [jardim:a] No." {
		t.Errorf("got %+q", got)
	}
}

func TestAnMCPToolIsKnownInEverySpelling(t *testing.T) {
	write(t, isolate(t).InConfig(rules.File), `[{"id": "db", "ferramenta": "mcp__shop_db__drop", "padrao": "."}]`)
	for flag, spelling := range map[string]string{
		"":           `"tool_name":"mcp__shop_db__%s"`,
		"--gemini":   `"hook_event_name":"BeforeTool","tool_name":"mcp_shop_db_%s"`,
		"--opencode": `"tool_name":"shop_db_%s"`,
		"--copilot":  `"toolName":"shop_db-%s"`,
		"--cursor":   `"hook_event_name":"preToolUse","tool_name":"MCP:%s"`,
	} {
		for tool, want := range map[string]bool{"drop": true, "list": false} {
			got := answerTo("{"+fmt.Sprintf(spelling, tool)+"}", flag)
			if strings.Contains(got, "[jardim:db]") != want {
				t.Errorf("%s %s: got %s", flag, tool, got)
			}
		}
	}
}

func TestAWholeFileIsJudgedByWhatItAdds(t *testing.T) {
	dirs := isolate(t)
	write(t, dirs.InConfig(rules.File), `[{"id": "no", "conteudo": "utcnow"},
		{"id": "old", "conteudo": "eval", "acao": "avisar"}, {"id": "new", "conteudo": "exec", "acao": "avisar"}]`)
	file := filepath.Join(dirs.Home, "a.py")
	write(t, file, "utcnow()\neval()\n")
	send := func(name, content string) string {
		input := fmt.Sprintf(`,"tool_name":"Write","tool_input":{"file_path":%q,"content":%q}`, file, content)
		return gist(answerTo(event(name, input), "--cursor"))
	}
	if got := send("preToolUse", "utcnow()\neval()\nutcnow()\n"); got != "0 no no" {
		t.Errorf("a second copy of an old line: %s", got)
	}
	const edited = "utcnow()\neval()\nexec()\n"
	before := send("preToolUse", edited)
	write(t, file, edited)
	if after := send("postToolUse", edited); before != "0" || after != "0 new" {
		t.Errorf("got %q, then %q", before, after)
	}
}

func TestTheEntryForWorktreesAnswersOnlyInThem(t *testing.T) {
	home := isolate(t).Home
	for _, name := range []string{"shop", "blog"} {
		write(t, filepath.Join(home, name+"-fix", ".git"), "gitdir: ../"+name+"/.git/worktrees/fix")
		write(t, filepath.Join(home, name, ".git", "HEAD"), "")
	}
	write(t, filepath.Join(home, "shop", ".codex", "hooks.json"), "jardim-gancho --codex")
	for folder, want := range map[string]bool{"shop-fix": true, "shop": false, "blog-fix": false, ".": false} {
		call := with(fmt.Sprintf(`"cwd":%q`, filepath.Join(home, folder)), forbidden)
		if got := answerTo(call, "--worktrees", "--codex"); (got != "0") != want {
			t.Errorf("in %s: got %s", folder, got)
		}
	}
}
