package opencode_test

import (
	"fmt"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/dialect"
	"jardim/internal/agent/opencode"
	"jardim/internal/model/record"
)

const info = `{"id":"ses_1","projectID":"p","directory":"/p"}`

func records(messages ...string) string {
	return `{"info":` + info + "}\n" + strings.Join(messages, "\n") + "\n"
}

func message(role string, parts ...string) string {
	return fmt.Sprintf(`{"info":{"role":%q},"parts":[%s]}`, role, strings.Join(parts, ","))
}

func words(said string) string { return fmt.Sprintf(`{"type":"text","text":%q}`, said) }

func bash(command, state string) string {
	const format = `{"type":"tool","tool":"bash","callID":%q,"state":{"input":{"command":%[1]q},%s}}`
	return fmt.Sprintf(format, command, state)
}

func exited(command string, code int, output string) string {
	return bash(command, fmt.Sprintf(`"status":"completed","output":%q,"metadata":{"exit":%d}`, output, code))
}

func stopped(command, why string) string {
	return bash(command, fmt.Sprintf(`"status":"error","error":%q`, why))
}

// second is a message of version 2 with one call.
func second(command, state string) string {
	return fmt.Sprintf(`{"content":[{"type":"tool","name":"shell","id":%q,"state":{"input":{"command":%[1]q},%s}}]}`,
		command, state)
}

var meta = record.Meta{ID: "ses_1", Cwd: "/p"}

var sessions = []agenttest.Session{{
	Name: "a conversation",
	Log: records(
		message("user", words("faz isso"), `{"type":"text","synthetic":true,"text":"não"}`),
		message("user", `{"type":"text","synthetic":true,"text":"errado"}`),
		message("user", `{"type":"text","synthetic":true,"text":"The following tool was executed by the user"}`),
		message("assistant", exited("mine", 1, "")),
		message("assistant",
			exited("a", 0, "fine"), exited("b", 1, "boom\n\n[jardim:x] error: ours"),
			bash("c", `"status":"completed","output":"User aborted the command","metadata":{"exit":null}`),
			bash("d", `"status":"completed","output":"x"`), bash("e", `"status":"running"`),
			stopped("f", "not on my machine"), stopped("g", "The user has specified a rule which prevents you"),
			stopped("h", "The user rejected permission with the following feedback: assim não"),
			`{"type":"tool","tool":"apply_patch","callID":"p","state":{"status":"completed",`+
				`"input":{"patchText":"*** Begin Patch\n*** Add File: a.py\n+x\n*** End Patch"}}}`),
		`{"info":{"role":"assistant","error":{"name":"MessageAbortedError"}}}`,
	),
	Meta: meta,
	Steps: []string{
		"mensagem faz isso", "comando a ok", "comando b falhou", "comando c cancelado", "comando d desconhecido",
		"comando e pendente", "comando f negado", "comando g negado", "comando h recusado", "mensagem assim não",
		"edicao a.py ok", "interrupcao",
	},
}}

var stored = []agenttest.Stored{
	{
		Session: agenttest.Session{Name: "an export", Log: "any.json", Meta: meta, Steps: []string{"mensagem oi"}},
		Files: map[string]string{
			"any.json": "Exporting session: ses_1\n{\n\"info\": " + info + ",\n\"messages\": [" + message("user",
				words("oi")) + "]}",
		},
	},
	{
		Session: agenttest.Session{
			Name: "the store of files", Log: "session/p/ses_1.json", Meta: meta,
			Steps: []string{"mensagem oi", "comando a falhou"},
		},
		Files: map[string]string{
			"session/p/ses_1.json":     info + "\n",
			"message/ses_1/msg_1.json": `{"role":"user"}`, "part/msg_1/prt_1.json": words("oi"),
			"message/ses_1/msg_2.json": `{"role":"assistant"}`, "part/msg_2/prt_2.json": exited("a", 1, "boom"),
		},
	},
}

func TestSuite(t *testing.T) {
	const ls = `"tool_name":"shell","tool_input":{"command":"ls"}`
	agenttest.Run(t, opencode.Agent, agenttest.Samples{
		Sessions: sessions,
		Stored:   stored,
		WithSecret: records(message("user", words(agenttest.Secret)),
			message("assistant", exited(agenttest.Secret+" x", 1, "error: "+agenttest.Secret))),
		Held: records(message("assistant", stopped("x", agenttest.Reminder))),
		Requests: []agenttest.Request{{
			Name: "a subagent's command",
			JSON: `{"hook_event_name":"PreToolUse","session_id":"s","agent_id":"a",` + ls + `}`,
			Want: dialect.Event{
				Moment: dialect.BeforeTool, Session: "s", Subagent: true, SubagentID: "a",
				Call: dialect.Call{Tool: "Bash", Command: "ls"},
			},
		}},
		Replies: []agenttest.Reply{
			{Name: "hold", Answer: dialect.Answer{Hold: "no"}, Want: dialect.Reply{Stdout: `{"hold":"no"}` + "\n"}},
		},
		Failed: agenttest.Failure{JSON: `{"hook_event_name":"PostToolUseFailure","output":"boom",` + ls + `}`},

		Folder:          ".local/share/opencode",
		UserSettings:    []string{".config/opencode/plugins/jardim.js"},
		ProjectSettings: []string{".opencode/plugins/jardim.js"},
	})
}

func TestOurOwnAdviceIsNoPartOfAFailure(t *testing.T) {
	if got := agenttest.Read(t, sessions[0].Log).Steps[2].Output; got != "boom" {
		t.Errorf("got %q", got)
	}
}

func FuzzRead(f *testing.F) { agenttest.Fuzz(f, sessions) }
