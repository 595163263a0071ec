package copilot_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/copilot"
	"jardim/internal/agent/dialect"
	"jardim/internal/model/record"
)

func event(kind, data string) string { return fmt.Sprintf(`{"type":%q,"data":{%s}}`+"\n", kind, data) }

func bySubagent(event string) string { return `{"agentId":"a",` + event[1:] }

func user(words string) string { return event("user.message", fmt.Sprintf(`"content":%q`, words)) }

func start(id, tool, input string) string {
	return event("tool.execution_start", fmt.Sprintf(`"toolCallId":%q,"toolName":%q,"arguments":%s`, id, tool, input))
}

func printed(id, output string) string {
	const format = `"toolCallId":%q,"success":true,"result":{"content":%q}`
	return event("tool.execution_complete", fmt.Sprintf(format, id, output))
}

func ran(command, output string) string {
	return start(command, "bash", fmt.Sprintf(`{"command":%q}`, command)) + printed(command, output)
}

func stopped(command, code, message string) string {
	const format = `"toolCallId":%q,"success":false,"error":{"code":%q,"message":%q}`
	return start(command, "bash", fmt.Sprintf(`{"command":%q}`, command)) +
		event("tool.execution_complete", fmt.Sprintf(format, command, code, message))
}

var opening = event("session.start", `"sessionId":"s","context":{"cwd":"/p"}`)

var sessions = []agenttest.Session{{
	Name: "a conversation",
	Log: strings.Join([]string{
		opening, user("faz isso"),
		event("user.message", `"content":"não","source":"skill-x"`),
		event("user.message", `"content":"não","isAutopilotContinuation":true`),
		bySubagent(user("do pai")), bySubagent(ran("a", "<exited with exit code 0>")),
		ran("b", "<b>boom</b>\n<shellId: two completed with exit code 2>\n\nAdvice: use <c>"),
		ran("c", "quoted <exited with exit code 1>\n<exited with exit code 0>"),
		ran("d", "<command with shellId: 4 is still running after 30 seconds.>"),
		start("poll", "read_bash", `{"shellId":"4"}`), printed("poll", "late\n<shellId: 4 completed with exit code 1>"),
		ran("e", "<command started in background with shellId: 5>"),
		event("system.notification", `"kind":{"type":"shell_completed","shellId":"5","exitCode":0}`),
		ran("f", "no note"),
		stopped("g", "denied", "Permission denied"),
		stopped("h", "rejected", "The user rejected this tool call. User feedback: assim não"),
		event("tool.user_requested", `"toolCallId":"mine"`), printed("mine", "<exited with exit code 1>"),
		start("old", "str_replace_editor", `"{\"command\":\"create\",\"path\":\"a.py\"}"`), printed("old", "made"),
		start("patch", "apply_patch", `"*** Begin Patch\n*** Add File: b.py\n+x\n*** End Patch"`),
		event("hook.end", `"output":{"decision":"block","reason":"run the tests"}`), user("run the tests"),
		event("abort", ""), user("run the tests"),
	}, ""),
	Meta: record.Meta{ID: "s", Cwd: "/p"},
	Steps: []string{
		"mensagem faz isso", "comando a ok", "comando b falhou", "comando c ok", "comando d falhou", "comando e ok",
		"comando f desconhecido", "comando g negado", "comando h recusado", "mensagem assim não", "edicao a.py ok",
		"edicao b.py pendente", "interrupcao", "mensagem run the tests",
	},
}}

func requests(log string) []agenttest.Request {
	ls := dialect.Call{Tool: "Bash", Command: "ls"}
	return []agenttest.Request{
		{
			Name: "a subagent's command, with its arguments in a string",
			JSON: `{"sessionId":"a","agentId":"a","parentAgentId":"s",
				"toolName":"bash","toolArgs":"{\"command\":\"ls\"}"}`,
			Want: dialect.Event{
				Moment: dialect.BeforeTool, Session: "s", Subagent: true, SubagentID: "a",
				SessionLog: log, OwnLog: log, Call: ls,
			},
		},
		{
			Name: "a stop",
			JSON: `{"sessionId":"s","transcriptPath":"/t","stopReason":"end_turn"}`,
			Want: dialect.Event{Moment: dialect.Stop, Session: "s", SessionLog: "/t", OwnLog: "/t"},
		},
		{
			Name: "an edit, through Claude Code's entry",
			JSON: `{"hook_event_name":"PostToolUseFailure","session_id":"s","timestamp":"t","tool_name":"Edit",
				"tool_input":{"path":"a.py","new_str":"b"},"error":"No match"}`,
			Want: dialect.Event{
				Moment: dialect.AfterFailedTool, Session: "s", Borrowed: true, SessionLog: log, OwnLog: log,
				Call: dialect.Call{
					Tool: "Edit", Paths: []string{"a.py"}, Written: "b", Output: "No match", Outcome: record.Failed,
				},
			},
		},
	}
}

func TestSuite(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("COPILOT_HOME", folder)
	agenttest.Run(t, copilot.Agent, agenttest.Samples{
		Sessions: sessions,
		Stored: []agenttest.Stored{{
			Session: agenttest.Session{Name: "no context", Log: "s/events.jsonl",
				Meta: record.Meta{ID: "s", Cwd: "/p"}},
			Files: map[string]string{
				"s/events.jsonl": event("session.start", `"sessionId":"s"`), "s/workspace.yaml": "id: s\ncwd: /p\n",
			},
		}},
		WithSecret: opening + user(agenttest.Secret) +
			ran(agenttest.Secret+" x", "error: "+agenttest.Secret+"\n<exited with exit code 1>"),
		Held:     opening + stopped("x", "denied", "Denied by preToolUse hook: "+agenttest.Reminder),
		Requests: requests(filepath.Join(folder, "session-state", "s", "events.jsonl")),
		Replies: []agenttest.Reply{
			{
				Name: "block", Answer: dialect.Answer{Block: "no"},
				Want: dialect.Reply{Stdout: `{"permissionDecision":"deny","permissionDecisionReason":"no"}` + "\n"},
			},
			{
				Name: "hold", Answer: dialect.Answer{Hold: "no"},
				Want: dialect.Reply{Stdout: `{"decision":"block","reason":"no"}` + "\n"},
			},
		},
		Failed: agenttest.Failure{JSON: `{"sessionId":"s","toolName":"bash","toolArgs":{"command":"x"},
			"toolResult":{"resultType":"success","textResultForLlm":"boom\n<shellId: 0 completed with exit code 1>"}}`},

		Folder:          ".copilot",
		UserSettings:    []string{".copilot/hooks/jardim.json"},
		ProjectSettings: []string{".github/hooks/jardim.json"},
	})
}

func FuzzRead(f *testing.F) { agenttest.Fuzz(f, sessions) }
