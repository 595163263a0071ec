package pi_test

import (
	"fmt"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/dialect"
	"jardim/internal/agent/pi"
	"jardim/internal/model/record"
)

const header = `{"type":"session","version":3,"id":"s","timestamp":"1970-01-01T00:00:09Z","cwd":"/p"`

// session gives each entry a different time, because times distinguish the calls that share an id.
func session(header string, messages ...string) string {
	log := header + "}\n"
	for i, message := range messages {
		log += fmt.Sprintf(`{"type":"message","timestamp":"1970-01-01T00:01:%02dZ","message":{%s}}`+"\n", i, message)
	}
	return log
}

func user(words string) string {
	return fmt.Sprintf(`"role":"user","content":[{"type":"text","text":%q}]`, words)
}

func call(tool, input string) string {
	return fmt.Sprintf(`"role":"assistant","content":[{"type":"toolCall","id":"0","name":%q,"arguments":%s}]`, tool,
		input)
}

func bash(command string) string { return call("bash", fmt.Sprintf(`{"command":%q}`, command)) }

func result(output string, failed bool) string {
	const format = `"role":"toolResult","toolCallId":"0","isError":%t,"content":[{"text":%q},{"text":"error: added"}]`
	return fmt.Sprintf(format, failed, output)
}

var sessions = []agenttest.Session{
	{
		Name: "a conversation",
		Log: session(header,
			user("faz isso"), `"role":"bashExecution","command":"mine"`, `"role":"hookMessage","content":"não"`,
			user("<skill name=\"fix\">\nNever guess.\n</skill>\n\no login"),
			bash("a"), result("fine", false),
			bash("b"), result("boom\n\nCommand exited with code 2", true),
			bash("c"), result("half\n\nCommand aborted", true),
			bash("d"), result("not on my machine", true),
			bash("e"), result("Command timed out after 5 seconds", true),
			bash("f")+`,"stopReason":"aborted"`,
			call("edit", `{"path":"a.py","edits":[{"oldText":"a","newText":"b"}]}`), result("done", false),
			call("read", `{"path":"gone"}`), result("ENOENT", true),
			call("read", `{"path":"here"}`), result("text", false),
		),
		Meta: record.Meta{ID: "s", Cwd: "/p", Start: 9},
		Steps: []string{
			"mensagem faz isso", "mensagem o login", "comando a ok", "comando b falhou", "comando c cancelado",
			"comando d negado", "comando e falhou", "comando f cancelado", "interrupcao", "edicao a.py ok",
			"ferramenta falhou",
		},
	},
	{
		Name: "a fork",
		Log: session(header+`,"parentSession":"C:\\logs\\2026-01-01T00-00-00Z_mother.jsonl"`,
			`"role":"user","content":"oi"`),
		Meta:  record.Meta{ID: "s", Parent: "mother", Cwd: "/p", Start: 9},
		Steps: []string{"mensagem oi"},
	},
}

func TestSuite(t *testing.T) {
	const ls = `"session_id":"s","tool_name":"bash","tool_use_id":"1","tool_input":{"command":"ls"}`
	agenttest.Run(t, pi.Agent, agenttest.Samples{
		Sessions: sessions,
		WithSecret: session(header, user(agenttest.Secret), bash(agenttest.Secret+" x"),
			result("error: "+agenttest.Secret+"\n\nCommand exited with code 1", true)),
		Held: session(header, bash("x"), result(agenttest.Reminder, true)),
		Requests: []agenttest.Request{
			{
				Name: "a command",
				JSON: `{"hook_event_name":"PreToolUse",` + ls + `}`,
				Want: dialect.Event{
					Moment: dialect.BeforeTool, Session: "s", Call: dialect.Call{ID: "1", Tool: "Bash", Command: "ls"},
				},
			},
			{
				Name: "an edit",
				JSON: `{"hook_event_name":"PostToolUse","tool_name":"edit",
					"tool_input":{"path":"a.py","edits":[{"oldText":"a","newText":"b"}]}}`,
				Want: dialect.Event{
					Moment: dialect.AfterTool,
					Call:   dialect.Call{Tool: "Edit", Paths: []string{"a.py"}, Written: "b", Outcome: record.Worked},
				},
			},
		},
		Replies: []agenttest.Reply{
			{Name: "block", Answer: dialect.Answer{Block: "no"}, Want: dialect.Reply{Stdout: `{"block":"no"}` + "\n"}},
		},
		Failed: agenttest.Failure{JSON: `{"hook_event_name":"PostToolUseFailure","output":"boom",` + ls + `}`},

		Folder:          ".pi/agent",
		UserSettings:    []string{".pi/agent/extensions/jardim.ts"},
		ProjectSettings: []string{".pi/extensions/jardim.ts"},
	})
}

func TestAFailureKeepsOnlyWhatTheCommandPrinted(t *testing.T) {
	if got := agenttest.Read(t, sessions[0].Log).Steps[3]; got.Output != "boom" || got.ExitCode != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestCallsThatShareAnIDDifferBetweenSessions(t *testing.T) {
	first := session(header, bash("ls"))
	second := strings.ReplaceAll(first, "1970", "1971")
	if agenttest.Read(t, first).Steps[0].Key == agenttest.Read(t, second).Steps[0].Key {
		t.Error("the two sessions would count as one")
	}
}

func FuzzRead(f *testing.F) { agenttest.Fuzz(f, sessions) }
