package codex_test

import (
	"fmt"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/codex"
	"jardim/internal/agent/dialect"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

const start = 1767225600 // the time of every wrapped line

func wrapped(kind, payload string) string {
	return `{"timestamp":"2026-01-01T00:00:00Z","type":"` + kind + `","payload":{` + payload + "}}\n"
}

func response(payload string) string { return wrapped("response_item", payload) }

func event(payload string) string { return wrapped("event_msg", payload) }

func call(id, name, arguments string) string {
	return response(fmt.Sprintf(`"type":"function_call","call_id":%q,"name":%q,"arguments":%q`, id, name, arguments))
}

func output(id, value string) string {
	return response(`"type":"function_call_output","call_id":"` + id + `","output":` + value)
}

func lines(all ...string) string { return strings.Join(all, "") }

var header = wrapped("session_meta", `"id":"s","cwd":"/p","source":"cli"`)

var rollout = lines(
	header,
	response(`"type":"message","role":"user","content":[{"type":"input_text","text":"faz"}]`),
	event(`"type":"user_message","message":"# Context from my IDE setup:\n## My request for Codex:\nfaz"`),
	call("1", "exec_command", `{"cmd":"quotes"}`),
	output("1", `"Process exited with code 0\nOutput:\nProcess exited with code 1"`),
	call("2", "exec_command", `{"cmd":"late"}`),
	output("2", `"Process running with session ID 7\nOutput:\n"`),
	call("3", "write_stdin", `{"session_id":7}`),
	output("3", `"Process exited with code 1\nOutput:\nboom"`),
	call("4", "shell_command", `{"command":"refused"}`),
	output("4", `"exec command rejected by user"`),
	call("5", "exec_command", `{"cmd":"held"}`),
	output("5", `"Command blocked by PreToolUse hook: no. Command: held"`),
	call("6", "apply_patch", "*** Begin Patch\n*** Update File: a.go\n*** Move to: b.go\n"),
	output("6", `"apply_patch verification failed: x"`),
	call("7", "exec", `await tools.exec_command({cmd:"one"}); await tools.exec_command({"cmd": 'two'})`),
	output("7", `"Script running with cell ID 2\nOutput:\n"`),
	call("8", "wait", `{"cell_id":"2"}`),
	output("8", `[{"text":"Script completed\nOutput:\n"},{"text":"{\"exit_code\":1,\"output\":\"boom\"}"}]`),
	call("9", "exec", `tools.exec_command({cmd:"paged"})`),
	event(`"type":"item_completed",`+
		`"item":{"type":"CommandExecution","id":"exec-1","command":["zsh","-lc","paged"],"exit_code":2}`),
	output("9", `[{"text":"Script completed\nOutput:\n"}]`),
	event(`"type":"item_completed","turn_id":"t",`+
		`"item":{"type":"UserMessage","content":[{"type":"text","text":"outra"}]}`),
)

const flat = `{"id":"s","timestamp":"2026-01-01T00:00:00Z","instructions":null}
{"record_type":"state"}
{"type":"message","role":"user","content":[{"type":"input_text",` +
	`"text":"<environment_context><cwd>/p</cwd></environment_context>"}]}
{"type":"message","role":"user","content":[{"type":"input_text","text":"faz"}]}
{"type":"function_call","name":"shell","call_id":"1","arguments":"{\"command\":[\"bash\",\"-lc\",\"a b\"]}"}
{"type":"function_call_output","call_id":"1","output":"{\"output\":\"boom\",\"metadata\":{\"exit_code\":1}}"}`

var sessions = []agenttest.Session{
	{
		Name: "wrapped and paginated",
		Log:  rollout,
		Meta: record.Meta{ID: "s", Cwd: "/p", Start: start},
		Steps: []string{
			"mensagem faz",
			"comando quotes ok",
			"comando late falhou",
			"comando refused recusado",
			"comando held negado",
			"edicao -a.go b.go falhou",
			"comando one falhou",
			"comando two desconhecido",
			"comando paged falhou",
			"mensagem outra",
		},
	},
	{
		Name: "events and scripts",
		Log: lines(
			header,
			event(`"type":"user_message","message":"[jardim:teste] red"`),
			event(`"type":"user_message","message":"Implement the plan."`),
			event(`"type":"patch_apply_end","call_id":"1","success":true,"changes":{"a.go":{"type":"delete"}}`),
			call("2", "mcp__docs", `{}`),
			event(`"type":"mcp_tool_call_end","call_id":"2","result":{"Err":"user cancelled"}`),
			call("3", "update_plan", `{}`), output("3", `"done"`), output("3", `"done"`),
			call("4", "spawn_agent", `{}`),
			call("5", "exec", `f({cmd:"one"}); log("cmd: 'no'"); f({a: 1, cmd:"two"})`),
			output("5", `"Script failed\nOutput:\nTypeError"`),
			event(`"type":"turn_aborted","reason":"interrupted"`),
		),
		Meta: record.Meta{ID: "s", Cwd: "/p", Start: start},
		Steps: []string{
			"edicao -a.go ok",
			"ferramenta cancelado",
			"ajudante pendente",
			"comando one falhou",
			"comando two cancelado",
			"interrupcao",
		},
	},
	{
		Name:  "flat",
		Log:   flat,
		Meta:  record.Meta{ID: "s", Cwd: "/p", Start: start},
		Steps: []string{"mensagem faz", "comando a b falhou"},
	},
	{
		Name: "subagent",
		Log: lines(
			wrapped("session_meta", `"id":"c","source":{"subagent":"review"}`),
			wrapped("session_meta", `"id":"s","source":"cli"`),
			event(`"type":"user_message","message":"tá errado"`),
		),
		Meta: record.Meta{ID: "c", Parent: "s", Subagent: true, Start: start},
	},
	{
		Name: "exec --json",
		Log: `{"type":"thread.started","thread_id":"s"}
{"type":"item.completed","item":{"id":"item_1","type":"command_execution","command":"bash -lc 'a b'","exit_code":1}}`,
		Meta:  record.Meta{ID: "s"},
		Steps: []string{"comando a b falhou"},
	},
}

var requests = []agenttest.Request{
	{
		Name: "a command",
		JSON: `{"hook_event_name":"PreToolUse","session_id":"s","turn_id":"t","cwd":"/p",
			"tool_name":"exec_command","tool_use_id":"1","tool_input":"{\"cmd\":\"ls\"}"}`,
		Want: dialect.Event{
			Moment:  dialect.BeforeTool,
			Session: "s",
			Turn:    "t",
			Cwd:     "/p",
			Call:    dialect.Call{ID: "1", Tool: "exec_command", Command: "ls"},
		},
	},
	{
		Name: "a patch",
		JSON: `{"hook_event_name":"PostToolUse","tool_name":"apply_patch",
			"tool_input":{"command":"*** Begin Patch\n*** Add File: a\n+x\n*** Delete File: b\n"}}`,
		Want: dialect.Event{
			Moment: dialect.AfterTool,
			Call: dialect.Call{
				Tool:    "apply_patch",
				Paths:   []string{"a", "-b"},
				Files:   []shell.Content{{File: "a", Text: "x\n"}},
				Outcome: record.Worked,
			},
		},
	},
	{
		Name: "a subagent's call",
		JSON: `{"hook_event_name":"PreToolUse","turn_id":"t","agent_id":"a","transcript_path":"/l/a.jsonl"}`,
		Want: dialect.Event{
			Moment: dialect.BeforeTool, Turn: "t", Subagent: true, SubagentID: "a",
			SessionLog: "/l/a.jsonl", OwnLog: "/l/a.jsonl",
		},
	},
	{
		Name: "the end, which shows no sign of its sender",
		JSON: `{"hook_event_name":"SessionEnd","transcript_path":"/l/r.jsonl"}`,
		Want: dialect.Event{Moment: dialect.SessionEnd, SessionLog: "/l/r.jsonl", OwnLog: "/l/r.jsonl"},
	},
}

func TestAgent(t *testing.T) {
	agenttest.Run(t, codex.Agent, agenttest.Samples{
		Sessions: sessions,
		WithSecret: lines(
			event(`"type":"user_message","message":"usa `+agenttest.Secret+`"`),
			call("1", "exec_command", `{"cmd":"`+agenttest.Secret+` deploy"}`),
			output("1", `"Process exited with code 1\nOutput:\nerror: bad `+agenttest.Secret+`"`),
		),
		Requests: requests,
		Failed: agenttest.Failure{
			JSON: `{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_use_id":"x","tool_input":{"command":"a"},
				"tool_response":"boom\n"}`,
			Log: event(`"type":"item_completed","item":{"type":"CommandExecution","id":"x","exit_code":3}`),
		},
		Held: call("1", "exec_command", `{"cmd":"a"}`) +
			output("1", `"Command blocked by PreToolUse hook: `+agenttest.Reminder+`"`),
		Replies: []agenttest.Reply{
			{Name: "block", Answer: dialect.Answer{Block: "no"}, Want: dialect.Reply{Stderr: "no\n", ExitCode: 2}},
			{
				Name:   "hold",
				Answer: dialect.Answer{Hold: "red"},
				Want:   dialect.Reply{Stdout: `{"decision":"block","reason":"red"}` + "\n"},
			},
		},
		Folder:          ".codex",
		UserSettings:    []string{".codex/hooks.json"},
		ProjectSettings: []string{".codex/hooks.json"},
	})
}

func FuzzRead(f *testing.F) { agenttest.Fuzz(f, sessions) }

func TestOutputsOfACommand(t *testing.T) {
	for text, want := range map[string]record.Outcome{
		"Exit code: 0\nOutput:\nExit code: 1":       record.Worked,
		"Exit code: 3\nOutput:\n":                   record.Failed,
		"no header":                                 record.Unknown,
		"aborted by user":                           record.Cancelled,
		"patch rejected by user":                    record.Refused,
		"patch rejected: outside the project":       record.Denied,
		"exec_command failed: rejected by user":     record.Refused,
		"exec_command failed: blocked by policy":    record.Denied,
		"exec_command failed: x\nblocked by policy": record.Failed,
	} {
		log := call("1", "exec_command", `{"cmd":"a"}`) + output("1", fmt.Sprintf("%q", text))
		if got := agenttest.Read(t, log).Steps[0].Outcome; got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestSpellingsOfACommand(t *testing.T) {
	for command, want := range map[string]string{
		`"ls -l"`:                         "ls -l",
		`"/bin/zsh -lc 'a b'"`:            "a b",
		`"sh -c a b"`:                     "sh -c a b",
		`["powershell","-Command","a b"]`: "a b",
		`["python3","-c","a b"]`:          "python3 -c 'a b'",
	} {
		if got := agenttest.Read(t, call("1", "shell", `{"command":`+command+`}`)).Steps[0].Text; got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestScriptsCommandsKeepTheLastFolder(t *testing.T) {
	const code = `f({cmd:"a", workdir:"/x"}); f({cmd:"b \"c\"", workdir:"/y"}); f({cmd:"d"})`
	var got string
	for _, step := range agenttest.Read(t, call("1", "exec", code)).Steps {
		got += fmt.Sprintf("%s %s %s; ", step.CallID, step.Text, step.Cwd)
	}
	if want := `1 a /x; 1#1 b "c" /y; 1#2 d /y; `; got != want {
		t.Errorf("got %s", got)
	}
}

func TestEachExecutionItemIsOneRun(t *testing.T) {
	ran := func(id string, code int) string {
		const item = `"type":"item_completed","item":{"type":"CommandExecution","id":%q,"command":"a","exit_code":%d}`
		return event(fmt.Sprintf(item, id, code))
	}
	log := call("1", "exec_command", `{"cmd":"a"}`) + output("1", `"exec command rejected by user"`) +
		call("2", "exec", `for (;;) f({cmd:"a"})`) + ran("x", 1) + ran("y", 0)
	got := strings.Join(agenttest.Outline(agenttest.Read(t, log).Steps), "; ")
	if want := "comando a recusado; comando a falhou; comando a ok"; got != want {
		t.Errorf("got %s", got)
	}
}
