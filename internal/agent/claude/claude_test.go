package claude_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent/agenttest"
	"jardim/internal/agent/claude"
	"jardim/internal/agent/dialect"
	"jardim/internal/model/record"
)

func user(content, extra string) string {
	message := `{"role":"user","content":` + content + `}`
	return `{"type":"user","sessionId":"s","cwd":"/p","message":` + message + extra + "}\n"
}

func assistant(block string) string {
	return `{"type":"assistant","sessionId":"s","message":{"role":"assistant","content":[` + block + `]}}` + "\n"
}

func use(id, tool, input string) string {
	return assistant(fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, tool, input))
}

func bash(id, command string) string { return use(id, "Bash", `{"command":"`+command+`"}`) }

func result(id, output string, failed bool) string {
	return fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"%s","is_error":%t,"content":"%s"}]`, id, failed, output)
}

func answer(id, output string, failed bool) string { return user(result(id, output, failed), "") }

func queue(operation, content string) string {
	return fmt.Sprintf(`{"type":"queue-operation","operation":%q,"content":%q}`+"\n", operation, content)
}

func progress(line string) string {
	data := `{"type":"agent_progress","message":` + strings.TrimSpace(line) + "}"
	return `{"type":"progress","sessionId":"s","data":` + data + "}\n"
}

func lines(all ...string) string { return strings.Join(all, "") }

var conversation = lines(
	user(`"<ide_selection>x</ide_selection>faz isso"`, ""),
	user(`"corpo de skill"`, `,"isMeta":true`),
	user(`"This session is being continued: tá errado"`, ""),
	user(`"<local-command-stdout>x"`, ""),
	user(`"do pai"`, `,"isSidechain":true`),
	user(`"de outro"`, `,"origin":{"kind":"peer"}`),
	user(`"de um programa"`, `,"promptSource":"sdk"`),
	user(`"Implement the following plan: x"`, ""),
	user(`"<command-name>/fix</command-name><command-args>o login</command-args>"`, ""),
	queue("enqueue", "repetida"),
	queue("enqueue", "só na fila"),
	queue("enqueue", "retirada"),
	queue("popAll", "retirada"),
	`{"type":"attachment","attachment":{"type":"queued_command","commandMode":"prompt",`+
		`"prompt":[{"type":"text","text":"repetida"}]}}`+"\n",
	`{"type":"progress","data":{"message":`+strings.TrimSpace(bash("copy", "copy"))+"}}\n",
	answer("1", `Exit code 2\nboom`, true), bash("1", "antes"),
	bash("2", "a"), answer("2", `The user doesn't want to proceed. the user said:\nassim não`, true),
	bash("3", "b"), answer("3", "PreToolUse:Bash hook error: no", true),
	bash("4", "c"), answer("4", "<tool_use_error>Sibling tool call errored", true),
	bash("5", "go test | tail"), answer("5", `--- FAIL: TestA (0s)`, false),
	bash("6", "cat a.log | tail"), answer("6", `error: old`, false),
	bash("7", "sleep 9"), answer("7", "Command running in background with ID: x", false),
	user(`"<task-notification><tool-use-id>7</tool-use-id>`+
		`<summary>failed (exit code 3)</summary></task-notification>"`, ""),
	bash("8", "TOKEN=abc123 deploy"),
)

var sessions = []agenttest.Session{
	{
		Name: "a conversation",
		Log:  conversation,
		Meta: record.Meta{ID: "s", Cwd: "/p"},
		Steps: []string{
			"mensagem faz isso",
			"mensagem o login",
			"mensagem só na fila",
			"mensagem repetida",
			"comando antes falhou",
			"comando a recusado",
			"mensagem assim não",
			"comando b negado",
			"comando c cancelado",
			"comando go test | tail falha-oculta",
			"comando cat a.log | tail ok",
			"comando sleep 9 falhou",
			"comando TOKEN=[REDACTED] deploy pendente",
		},
	},
	{
		Name: "other tools, in a fork",
		Log: lines(
			user(`"faz"`, `,"timestamp":"2026-01-01T00:00:00Z","forkedFrom":{"sessionId":"mother"}`),
			assistant(`{"type":"text","text":"Previsão: passa"}`),
			use("1", "Write", `{"file_path":"a.go"}`), answer("1", "done", false),
			use("2", "NotebookEdit", `{"notebook_path":"b.ipynb"}`),
			use("3", "Read", `{}`), answer("3", "text", false),
			use("4", "Task", `{}`),
			use("5", "Batch", `{"invocations":[{"tool_name":"Bash","input":{"command":"ls"}}]}`),
			answer("5", "text", false),
			user(`"[Request interrupted by user] para"`, ""),
		),
		Meta: record.Meta{ID: "s", Parent: "mother", Cwd: "/p", Start: 1767225600},
		Steps: []string{
			"mensagem faz",
			"previsao",
			"edicao a.go ok",
			"edicao b.ipynb pendente",
			"ajudante pendente",
			"comando ls desconhecido",
			"interrupcao",
			"mensagem para",
		},
	},
	{
		Name:  "a subagent",
		Log:   user(`"tá errado"`, `,"isSidechain":true`) + bash("1", "ls"),
		Meta:  record.Meta{ID: "s", Cwd: "/p", Subagent: true},
		Steps: []string{"comando ls pendente"},
	},
	{
		Name: "a subagent that only progress lines tell of",
		Log: lines(
			user(`"faz"`, ""), progress(user(`"tá errado"`, "")),
			progress(bash("1", "make")), progress(answer("1", `Exit code 2\nboom`, true)),
		),
		Meta:  record.Meta{ID: "s", Cwd: "/p"},
		Steps: []string{"mensagem faz", "comando make falhou"},
	},
	{
		Name:  "a plugin's directive",
		Log:   lines(user(`"[SYSTEM DIRECTIVE: go on] you forgot the tests"`, ""), user(`"[urgent] faz"`, "")),
		Meta:  record.Meta{ID: "s", Cwd: "/p"},
		Steps: []string{"mensagem [urgent] faz"},
	},
	{
		Name:  "streamed output",
		Log:   `{"type":"system","subtype":"init","session_id":"s","cwd":"/p"}` + "\n" + bash("1", "ls"),
		Meta:  record.Meta{ID: "s", Cwd: "/p"},
		Steps: []string{"comando ls pendente"},
	},
}

var requests = []agenttest.Request{
	{
		Name: "a command",
		JSON: `{"hook_event_name":"PreToolUse","session_id":"s","prompt_id":"t","cwd":"/p",
			"transcript_path":"/l/s.jsonl","tool_name":"Bash","tool_use_id":"1",
			"tool_input":{"command":"ls","description":"list","run_in_background":true}}`,
		Want: dialect.Event{
			Moment:     dialect.BeforeTool,
			Session:    "s",
			Turn:       "t",
			Cwd:        "/p",
			SessionLog: "/l/s.jsonl",
			OwnLog:     "/l/s.jsonl",
			Call:       dialect.Call{ID: "1", Tool: "Bash", Command: "ls", Description: "list", Background: true},
		},
	},
	{
		Name: "a subagent's failed edit",
		JSON: `{"hook_event_name":"PostToolUseFailure","agent_id":"../a","transcript_path":"/l/s.jsonl",
			"tool_name":"Edit","tool_input":{"file_path":"/p/a.go"}}`,
		Want: dialect.Event{
			Moment:     dialect.AfterFailedTool,
			Subagent:   true,
			SubagentID: "../a",
			SessionLog: "/l/s.jsonl",
			OwnLog:     filepath.FromSlash("/l/s/subagents/agent-a.jsonl"),
			Call:       dialect.Call{Tool: "Edit", Paths: []string{"/p/a.go"}, Outcome: record.Failed},
		},
	},
	{
		Name: "several edits",
		JSON: `{"tool_name":"MultiEdit","tool_input":{"file_path":"a.go",
			"edits":[{"old_string":"x","new_string":"a"},{"old_string":"y","new_string":"b"}]}}`,
		Want: dialect.Event{
			Moment: dialect.BeforeTool,
			Call:   dialect.Call{Tool: "MultiEdit", Paths: []string{"a.go"}, Written: "a\nb"},
		},
	},
	{
		Name: "a subagent that is given its own log",
		JSON: `{"hook_event_name":"SubagentStop","agent_id":"a","transcript_path":"/l/agent-a.jsonl"}`,
		Want: dialect.Event{
			Moment:     dialect.Stop,
			Subagent:   true,
			SubagentID: "a",
			SessionLog: "/l/agent-a.jsonl",
			OwnLog:     "/l/agent-a.jsonl",
		},
	},
}

func TestAgent(t *testing.T) {
	agenttest.Run(t, claude.Agent, agenttest.Samples{
		Sessions: sessions,
		WithSecret: user(`"usa `+agenttest.Secret+`"`, "") + bash("1", agenttest.Secret+" deploy") +
			answer("1", `Exit code 1\nerror: bad `+agenttest.Secret, true),
		Requests: requests,
		Failed: agenttest.Failure{
			JSON: `{"hook_event_name":"PostToolUseFailure","tool_name":"Bash","tool_input":{"command":"a"},
				"error":"Exit code 3\nboom"}`,
		},
		Held: bash("1", "a") + user(result("1", "PreToolUse:Bash hook error: [x]: "+agenttest.Reminder, true), ""),
		Replies: []agenttest.Reply{
			{Name: "block", Answer: dialect.Answer{Block: "no"}, Want: dialect.Reply{Stderr: "no\n", ExitCode: 2}},
			{
				Name:   "ask",
				Answer: dialect.Answer{Ask: "sure?"},
				Want: dialect.Reply{Stdout: `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` +
					`"permissionDecision":"ask","permissionDecisionReason":"sure?"}}` + "\n"},
			},
		},
		Folder:          ".claude",
		UserSettings:    []string{".claude/settings.json"},
		ProjectSettings: []string{".claude/settings.local.json", ".claude/settings.json"},
	})
}

func FuzzRead(f *testing.F) { agenttest.Fuzz(f, sessions) }

func TestErrorsOfACommand(t *testing.T) {
	for _, c := range []struct {
		message, extra string
		want           string // outcome, exit code, whether it never ran
	}{
		{`Exit code 2\nboom`, `,"version":"2.1.0"`, "falhou 2 false"},
		{`Exit code 130\n[Request interrupted by user]`, "", "cancelado 130 false"},
		{"boom", `,"version":"2.0.9"`, "falhou 0 false"},
		{"boom", `,"version":"2.1.0"`, "falhou 0 true"},
		{"boom", `,"version":"3.0.0"`, "falhou 0 true"},
		{"Command timed out", `,"version":"2.1.0"`, "falhou 0 false"},
		{"<tool_use_error>bad input", "", "falhou 0 true"},
		{"x", `,"toolDenialKind":"user-rejected"`, "recusado 0 false"},
		{"x", `,"toolDenialKind":"interrupted"`, "cancelado 0 false"},
		{"x", `,"toolDenialKind":"policy"`, "negado 0 false"},
		{"Permission to use Bash was denied", "", "negado 0 false"},
		{"x", `,"permissionDecision":{"decision":"reject"}`, "negado 0 false"},
		{"x is unavailable, so auto mode cannot determine the safety of Edit", "", "negado 0 false"},
		{"This Bash command has many parts. The following parts require approval: a, b", "", "negado 0 false"},
		{"ls in '/etc' was blocked. For security, it may only list", "", "negado 0 false"},
		{"Contains simple_expansion", "", "negado 0 false"},
		{"Merging requires approval from an owner", "", "falhou 0 false"},
		{`Exit code 1\nThis command requires approval`, "", "falhou 1 false"},
		{"error: [jardim:rule] no", "", "negado 0 false"},
		{strings.Repeat("x", 400) + "[jardim:rule] blocked by hook", "", "falhou 0 false"},
	} {
		step := agenttest.Read(t, bash("1", "a")+user(result("1", c.message, true), c.extra)).Steps[0]
		if got := fmt.Sprint(step.Outcome, " ", step.ExitCode, step.Flags.Has(record.NeverRan)); got != c.want {
			t.Errorf("%.40q%s: got %s, want %s", c.message, c.extra, got, c.want)
		}
	}
}

func TestSubagentsStepsInItsParentsLog(t *testing.T) {
	inner := strings.Replace(bash("2", "b"), "{", `{"isSidechain":true,`, 1)
	var got []bool
	for _, step := range agenttest.Read(t, bash("1", "a")+inner+bash("3", "c")).Steps {
		got = append(got, step.Flags.Has(record.Sidechain))
	}
	if want := []bool{false, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSubagentLogs(t *testing.T) {
	dir := t.TempDir()
	folder := filepath.Join(dir, "s", "subagents", "team")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"agent-a.jsonl", "agent-a.meta.json", "other.jsonl"} {
		if err := os.WriteFile(filepath.Join(folder, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got := claude.Agent.SubagentLogs(filepath.Join(dir, "s.jsonl"))
	if want := []string{filepath.Join(folder, "agent-a.jsonl")}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
