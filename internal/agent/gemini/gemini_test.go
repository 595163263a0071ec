package gemini_test

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/dialect"
	"jardim/internal/agent/gemini"
	"jardim/internal/model/record"
)

var header = fmt.Sprintf(`{"sessionId":"s","projectHash":"%x"`, sha256.Sum256([]byte("/p")))

func log(header string, messages ...string) string {
	return header + "}\n" + strings.Join(messages, "\n") + "\n"
}

func document(messages ...string) string {
	return header + ",\n\"messages\": [\n" + strings.Join(messages, ",\n") + "\n]}"
}

func user(words string) string {
	return fmt.Sprintf(`{"id":%q,"type":"user","content":[{"text":%[1]q}]}`, words)
}

func call(id, tool, input, status, response string) string {
	const format = `{"id":%q,"type":"gemini","toolCalls":[{"id":%[1]q,"name":%q,"args":%s,"status":%q,` +
		`"result":[{"functionResponse":{"response":{%s}}}]}]}`
	return fmt.Sprintf(format, id, tool, input, status, response)
}

func shell(command, status, key, said string) string {
	return call(command, "run_shell_command", fmt.Sprintf(`{"command":%q}`, command), status,
		fmt.Sprintf("%q:%q", key, said))
}

func ran(command, report string) string { return shell(command, "success", "output", report) }

const older = "Command: %s\nDirectory: (root)\nOutput: boom\nError: (none)\nExit Code: %s\nSignal: %s\n" +
	"Background PIDs: (none)\nProcess Group PGID: 1"

var sessions = []agenttest.Session{{
	Name: "a conversation",
	Log: log(header,
		`{"$set":{"messages":[`+
			user("<session_context>\n- **Workspace Directories:**\n  - /p\n</session_context>")+`]}}`,
		user("<hook_context>não</hook_context>\n\nfaz isso\n--- Content from referenced files ---\nerrado"),
		shell("a", "scheduled", "", ""), ran("a", "Output: Exit Code: 1\nProcess Group PGID: 1"),
		ran("b", "<untrusted_context>\nOutput: boom\nExit Code: 2\n</untrusted_context>"+
			"\n\n<hook_context>x</hook_context>"),
		ran("c", fmt.Sprintf(older, "c", "0", "0")), ran("d", fmt.Sprintf(older, "d", "(none)", "9")),
		ran("e", "Command moved to background (PID: 1)."),
		shell("f", "cancelled", "error", "[Operation Cancelled] Reason: User denied"),
		`{"id":"i","type":"info","content":"Request cancelled."}`,
		user("System: Please continue."), user("[jardim:teste] It is red."), user("de novo"), user("de novo"),
		`{"$rewindTo":"b"}`, `{"$set":{"messages":[`+user("cópia")+","+ran("a", "")+","+ran("g", "Output: x")+`]}}`,
	),
	Meta: record.Meta{ID: "s", Cwd: "/p"},
	Steps: []string{
		"mensagem faz isso", "comando a ok", "comando b falhou", "comando c ok", "comando d falhou",
		"comando e rodando", "comando f recusado", "interrupcao", "mensagem de novo", "comando g ok",
	},
}}

const subagentLog = "tmp/loja/chats/mother-0/s.jsonl"

var stored = []agenttest.Stored{
	{
		Session: agenttest.Session{
			Name: "a subagent", Log: subagentLog, Steps: []string{"comando a ok"},
			Meta: record.Meta{ID: "s", Parent: "mother-0", Subagent: true, Cwd: "/q"},
		},
		Files: map[string]string{
			subagentLog:              log(header+`,"kind":"subagent"`, user("do pai"), ran("a", "Output: x")),
			"tmp/loja/.project_root": "/q\n",
		},
	},
	{
		Session: agenttest.Session{
			Name: "a document in a listed project", Log: "tmp/loja/chats/session-1.json",
			Meta: record.Meta{ID: "s", Cwd: "/q"}, Steps: []string{"mensagem oi"},
		},
		Files: map[string]string{
			"tmp/loja/chats/session-1.json": document(`{"id":"1","type":"user","content":"oi"}`),
			"projects.json":                 `{"projects": {"/r": "blog", "/q": "loja"}}`,
		},
	},
	{
		Session: agenttest.Session{
			Name: "a document with only its project's digest", Log: "any.json",
			Meta: record.Meta{ID: "s", Cwd: "/p"}, Steps: []string{"edicao /p/src/a.py ok"},
		},
		Files: map[string]string{"any.json": document(call("1", "replace", `{"file_path":"/p/src/a.py"}`, "success",
			""))},
	},
}

func TestSuite(t *testing.T) {
	const ls = `"tool_name":"run_shell_command","tool_input":{"command":"ls"}`
	agenttest.Run(t, gemini.Agent, agenttest.Samples{
		Sessions: sessions,
		Stored:   stored,
		WithSecret: log(header, user(agenttest.Secret),
			ran(agenttest.Secret+" x", "Output: error: "+agenttest.Secret+"\nExit Code: 1")),
		Held: log(header, shell("x", "error", "error", "Tool execution blocked: "+agenttest.Reminder)),
		Requests: []agenttest.Request{
			{
				Name: "a command",
				JSON: `{"hook_event_name":"BeforeTool",` + ls + `}`,
				Want: dialect.Event{Moment: dialect.BeforeTool, Call: dialect.Call{Tool: "Bash", Command: "ls"}},
			},
			{
				Name: "one that worked, on Windows",
				JSON: `{"hook_event_name":"AfterTool","cwd":"C:\\p",` + ls +
					`,"tool_response":{"llmContent":"Output: a"}}`,
				Want: dialect.Event{
					Moment: dialect.AfterTool, Cwd: `C:\p`,
					Call: dialect.Call{Tool: "PowerShell", Command: "ls", Output: "a", Outcome: record.Worked},
				},
			},
			{Name: "a stop", JSON: `{"hook_event_name":"AfterAgent"}`, Want: dialect.Event{Moment: dialect.Stop}},
			{Name: "one of no use", JSON: `{"hook_event_name":"BeforeModel"}`},
		},
		Replies: []agenttest.Reply{{
			Name: "block", Answer: dialect.Answer{Block: "no"},
			Want: dialect.Reply{Stdout: `{"decision":"deny","reason":"no"}` + "\n"},
		}},
		Failed: agenttest.Failure{
			JSON: `{"hook_event_name":"AfterTool",` + ls +
				`,"tool_response":{"llmContent":"Output: boom\nExit Code: 1"}}`,
		},

		Folder:          ".gemini",
		UserSettings:    []string{".gemini/settings.json"},
		ProjectSettings: []string{".gemini/settings.json"},
	})
}

func TestADamagedDocumentKeepsItsStart(t *testing.T) {
	whole := document(user("um"), ran("a", fmt.Sprintf(older, "a", "1", "0")), user("dois"))
	folder := agenttest.Write(t, map[string]string{"s.json": whole[:len(whole)-12]})
	session := agenttest.ReadFile(t, filepath.Join(folder, "s.json"))
	if len(session.Steps) != 2 || session.Steps[1].Line != 4 || session.Steps[1].Output != "boom" {
		t.Errorf("got %+v", session.Steps)
	}
	if len(session.Warnings) != 1 || session.Warnings[0].Line != 5 {
		t.Errorf("got %v, want a warning of line 5", session.Warnings)
	}
}

func TestSubagentLogs(t *testing.T) {
	folder := agenttest.Write(t, map[string]string{subagentLog: "", "tmp/loja/chats/other-0/t.jsonl": ""})
	got := gemini.Agent.SubagentLogs(filepath.Join(folder, "tmp/loja/chats/session-2026-01-01T00-00-mother.jsonl"))
	if !slices.Equal(got, []string{filepath.Join(folder, subagentLog)}) {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) { agenttest.Fuzz(f, sessions) }
