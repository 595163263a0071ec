package cursor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/cursor"
	"jardim/internal/agent/dialect"
	"jardim/internal/model/record"
)

func line(role, block string) string {
	return fmt.Sprintf(`{"role":%q,"message":{"content":[{%s}]}}`+"\n", role, block)
}

func user(whole string) string { return line("user", fmt.Sprintf(`"type":"text","text":%q`, whole)) }

func query(words string) string { return user("<user_query>\n" + words + "\n</user_query>") }

func call(tool, input string) string {
	return line("assistant", fmt.Sprintf(`"type":"tool_use","name":%q,"input":%s`, tool, input))
}

func shell(command string) string { return call("Shell", fmt.Sprintf(`{"command":%q}`, command)) }

var sessions = []agenttest.Session{{
	Name: "a conversation",
	Log: user("<timestamp>Thursday, Jan 1, 1970, 1:00 AM (UTC-3:30)</timestamp>\n<user_query>faz isso</user_query>") +
		shell("ls") + shell("ls") + call("Read", `{"path":"a.py"}`) + call("StrReplace", `{"path":"a.py"}`) +
		call("Delete", `{"path":"b.py"}`) + `{"type":"turn_ended","status":"aborted"}` + "\n" +
		user("A task has ended: não") + query("[jardim:teste] It is red.") + query("de novo"),
	Meta: record.Meta{Start: 16200},
	Steps: []string{
		"mensagem faz isso", "comando ls desconhecido", "comando ls desconhecido", "edicao a.py desconhecido",
		"edicao -b.py desconhecido", "interrupcao", "mensagem de novo",
	},
}}

const plainText = `user:
<user_query>
faz isso
assistant: colado
</user_query>

assistant:
[Thinking] Hm.
[Tool call] Shell
  command: echo "a
b"
  description: Say it

[Tool result] Shell

[Tool call] Write
  path: /far/my_app/a.py
`

const logs = "far-my-app/agent-transcripts/"

var stored = []agenttest.Stored{
	{
		Session: agenttest.Session{
			Name: "plain text", Log: logs + "s.txt", Meta: record.Meta{ID: "s", Cwd: "/far/my_app"},
			Steps: []string{
				"mensagem faz isso assistant: colado", `comando echo "a b" desconhecido`,
				"edicao /far/my_app/a.py desconhecido",
			},
		},
		Files: map[string]string{logs + "s.txt": plainText},
	},
	{
		Session: agenttest.Session{
			Name: "a subagent", Log: logs + "s/subagents/t.jsonl",
			Meta: record.Meta{ID: "t", Parent: "s", Subagent: true},
		},
		Files: map[string]string{logs + "s/subagents/t.jsonl": query("do pai")},
	},
}

func TestSuite(t *testing.T) {
	const ls = `"cursor_version":"3","tool_name":"Shell","tool_input":{"command":"ls"}`
	agenttest.Run(t, cursor.Agent, agenttest.Samples{
		Sessions:   sessions,
		Stored:     stored,
		WithSecret: query(agenttest.Secret) + shell(agenttest.Secret+" x"),
		Held:       shell("x"),
		Requests: []agenttest.Request{
			{
				Name: "a command, through Claude Code's entry",
				JSON: `{"hook_event_name":"PreToolUse","conversation_id":"s","workspace_roots":["/p"],` + ls + `}`,
				Want: dialect.Event{
					Moment: dialect.BeforeTool, Session: "s", Cwd: "/p", Borrowed: true,
					Call: dialect.Call{Tool: "Bash", Command: "ls"},
				},
			},
			{
				Name: "one with no exit code",
				JSON: `{"hook_event_name":"postToolUse","tool_output":"a",` + ls + `}`,
				Want: dialect.Event{
					Moment: dialect.AfterTool,
					Call:   dialect.Call{Tool: "Bash", Command: "ls", Output: "a", Outcome: record.Unknown},
				},
			},
			{Name: "a stop", JSON: `{"hook_event_name":"stop","status":"completed"}`,
				Want: dialect.Event{Moment: dialect.Stop}},
			{Name: "a stop by the user", JSON: `{"hook_event_name":"stop","status":"aborted"}`},
		},
		Replies: []agenttest.Reply{
			{
				Name: "block", Answer: dialect.Answer{Block: "no"},
				Want: dialect.Reply{Stdout: `{"permission":"deny","agent_message":"no","user_message":"no"}` + "\n"},
			},
			{
				Name: "hold", Answer: dialect.Answer{Hold: "no"},
				Want: dialect.Reply{Stdout: `{"followup_message":"no"}` + "\n"},
			},
		},
		Failed: agenttest.Failure{
			JSON: `{"hook_event_name":"postToolUse","tool_output":"{\"exitCode\":1,\"stderr\":\"boom\"}",` + ls + `}`,
		},

		Folder:          ".cursor",
		UserSettings:    []string{".cursor/hooks.json"},
		ProjectSettings: []string{".cursor/hooks.json"},
	})
}

func TestTheFolderIsLookedForOnDiskUnlessTwoFit(t *testing.T) {
	root := agenttest.Write(t, map[string]string{"my.app/a": ""})
	slug := strings.NewReplacer("/", "-", "_", "-").Replace(filepath.ToSlash(root)) + "-my-app"
	name := slug + "/agent-transcripts/s/s.jsonl"
	log := filepath.Join(agenttest.Write(t, map[string]string{name: query("oi")}), name)
	if got := agenttest.ReadFile(t, log).Cwd; got != filepath.Join(root, "my.app") {
		t.Errorf("got %q", got)
	}
	if err := os.MkdirAll(filepath.Join(root, "my", "app"), 0o700); err != nil {
		t.Fatal(err)
	}
	if got := agenttest.ReadFile(t, log).Cwd; got != "" {
		t.Errorf("it guessed %q", got)
	}
}

func TestAMovedConversationKeepsItsKeys(t *testing.T) {
	content := query("oi") + shell("ls")
	folder := agenttest.Write(t,
		map[string]string{"a.jsonl": content, "b.jsonl": content, "c.jsonl": query("olá") + shell("ls")})
	keyIn := func(name string) uint64 { return agenttest.ReadFile(t, filepath.Join(folder, name)).Steps[1].Key }
	if keyIn("a.jsonl") != keyIn("b.jsonl") || keyIn("a.jsonl") == keyIn("c.jsonl") {
		t.Error("a copy must count once, and another conversation by itself")
	}
}

func FuzzRead(f *testing.F) { agenttest.Fuzz(f, sessions) }
