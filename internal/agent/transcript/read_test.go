package transcript

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"jardim/internal/model/source"
)

// outline reads a log and lists its steps as "kind text outcome".
func outline(t *testing.T, log string) string {
	t.Helper()
	var s Session
	if err := s.Read(strings.NewReader(strings.TrimSpace(log))); err != nil || s.Warnings != nil {
		t.Fatal(err, s.Warnings)
	}
	var lines []string
	for _, step := range s.Steps {
		if step.Kind != source.Turn {
			lines = append(lines, strings.Join(strings.Fields(fmt.Sprint(step.Kind, " ", step.Text, " ", step.Outcome)), " "))
		}
	}
	return strings.Join(lines, "\n")
}

func user(content, extra string) string {
	return `{"type":"user","sessionId":"s","cwd":"/p","message":{"role":"user","content":` + content + `}` + extra + "}\n"
}

func bash(id, command string) string {
	return `{"type":"assistant","sessionId":"s","message":{"role":"assistant","content":[{"type":"tool_use","id":"` + id + `","name":"Bash","input":{"command":"` + command + `"}}]}}` + "\n"
}

func answer(id, output string, failed bool) string {
	return user(fmt.Sprintf(`[{"type":"tool_result","tool_use_id":"%s","is_error":%t,"content":"%s"}]`, id, failed, output), "")
}

var claudeLog = user(`"<ide_selection>x</ide_selection>faz isso"`, "") +
	user(`"corpo de skill"`, `,"isMeta":true`) + user(`"This session is being continued: tá errado"`, "") + user(`"<local-command-stdout>x"`, "") +
	user(`"do pai"`, `,"isSidechain":true`) + user(`"de outro"`, `,"origin":{"kind":"peer"}`) + user(`"Implement the following plan: x"`, "") +
	user(`"<command-name>/fix</command-name><command-args>o login</command-args>"`, "") +
	`{"type":"queue-operation","operation":"enqueue","content":"repetida"}` + "\n" + `{"type":"queue-operation","operation":"enqueue","content":"só na fila"}` + "\n" +
	`{"type":"attachment","attachment":{"type":"queued_command","commandMode":"prompt","prompt":[{"type":"text","text":"repetida"}]}}` + "\n" +
	`{"type":"progress","data":{"message":` + strings.TrimSpace(bash("copy", "copy")) + "}}\n" +
	answer("1", `Exit code 2\nboom`, true) + bash("1", "antes") +
	bash("2", "a") + answer("2", `The user doesn't want to proceed. the user said:\nassim não`, true) +
	bash("3", "b") + answer("3", "PreToolUse:Bash hook error: no", true) +
	bash("4", "c") + answer("4", "<tool_use_error>Sibling tool call errored", true) +
	bash("5", "go test | tail") + answer("5", `--- FAIL: TestA (0s)`, false) +
	bash("6", "cat a.log | tail") + answer("6", `error: old`, false) +
	bash("7", "sleep 9") + answer("7", "Command running in background with ID: x", false) +
	user(`"<task-notification><tool-use-id>7</tool-use-id><summary>failed (exit code 3)</summary></task-notification>"`, "") +
	bash("8", "TOKEN=abc123 deploy")

func TestClaude(t *testing.T) {
	want := `mensagem faz isso
mensagem o login
mensagem só na fila
mensagem repetida
comando antes falhou
comando a recusado
mensagem assim não
comando b negado
comando c cancelado
comando go test | tail falha-oculta
comando cat a.log | tail ok
comando sleep 9 falhou
comando TOKEN=[REDACTED] deploy pendente`
	if got := outline(t, claudeLog); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func wrapped(kind, payload string) string {
	return `{"timestamp":"2026-01-01T00:00:00Z","type":"` + kind + `","payload":{` + payload + "}}\n"
}

func call(id, name, arguments string) string {
	return wrapped("response_item", fmt.Sprintf(`"type":"function_call","call_id":%q,"name":%q,"arguments":%q`, id, name, arguments))
}

func output(id, value string) string {
	return wrapped("response_item", `"type":"function_call_output","call_id":"`+id+`","output":`+value)
}

var codexLog = wrapped("session_meta", `"id":"s","cwd":"/p","source":"cli"`) +
	wrapped("response_item", `"type":"message","role":"user","content":[{"type":"input_text","text":"faz"}]`) +
	wrapped("event_msg", `"type":"user_message","message":"# Context from my IDE setup:\n## My request for Codex:\nfaz"`) +
	call("1", "exec_command", `{"cmd":"quotes"}`) + output("1", `"Process exited with code 0\nOutput:\nProcess exited with code 1"`) +
	call("2", "exec_command", `{"cmd":"late"}`) + output("2", `"Process running with session ID 7\nOutput:\n"`) +
	call("3", "write_stdin", `{"session_id":7}`) + output("3", `"Process exited with code 1\nOutput:\nboom"`) +
	call("4", "shell_command", `{"command":"refused"}`) + output("4", `"exec command rejected by user"`) +
	call("5", "exec_command", `{"cmd":"held"}`) + output("5", `"Command blocked by PreToolUse hook: no. Command: held"`) +
	call("6", "apply_patch", "*** Begin Patch\n*** Update File: a.go\n*** Move to: b.go\n") + output("6", `"apply_patch verification failed: x"`) +
	call("7", "exec", `await tools.exec_command({cmd:"one"}); await tools.exec_command({"cmd": 'two'})`) + output("7", `"Script running with cell ID 2\nOutput:\n"`) +
	call("8", "wait", `{"cell_id":"2"}`) + output("8", `[{"text":"Script completed\nOutput:\n"},{"text":"{\"exit_code\":1,\"output\":\"boom\"}"}]`) +
	call("9", "exec", `tools.exec_command({cmd:"paged"})`) +
	wrapped("event_msg", `"type":"item_completed","item":{"type":"CommandExecution","id":"exec-1","command":["zsh","-lc","paged"],"exit_code":2}`) +
	output("9", `[{"text":"Script completed\nOutput:\n"}]`) +
	wrapped("event_msg", `"type":"item_completed","turn_id":"t","item":{"type":"UserMessage","content":[{"type":"text","text":"outra"}]}`)

func TestCodex(t *testing.T) {
	for name, c := range map[string]struct{ log, want string }{
		"wrapped and paginated": {codexLog, "mensagem faz\ncomando quotes ok\ncomando late falhou\ncomando refused recusado\ncomando held negado\nedicao -a.go b.go falhou\n" +
			"comando one falhou\ncomando two desconhecido\ncomando paged falhou\nmensagem outra"},
		"flat": {`{"id":"s","timestamp":"2025-01-01T00:00:00Z","instructions":null}
{"record_type":"state"}
{"type":"message","role":"user","content":[{"type":"input_text","text":"<environment_context><cwd>/p</cwd></environment_context>"}]}
{"type":"message","role":"user","content":[{"type":"input_text","text":"faz"}]}
{"type":"function_call","name":"shell","call_id":"1","arguments":"{\"command\":[\"bash\",\"-lc\",\"a b\"]}"}
{"type":"function_call_output","call_id":"1","output":"{\"output\":\"boom\",\"metadata\":{\"exit_code\":1}}"}`, "mensagem faz\ncomando a b falhou"},
		"subagent": {wrapped("session_meta", `"id":"c","source":{"subagent":"review"}`) + wrapped("session_meta", `"id":"s","source":"cli"`) +
			wrapped("event_msg", `"type":"user_message","message":"tá errado"`), ""},
		"exec --json": {`{"type":"thread.started","thread_id":"s"}
{"type":"item.completed","item":{"id":"item_1","type":"command_execution","command":"bash -lc 'a b'","exit_code":1}}`, "comando a b falhou"},
	} {
		if got := outline(t, c.log); got != c.want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestReadingCanStopAtAnyByte(t *testing.T) {
	for _, log := range []string{claudeLog, codexLog} {
		var whole Session
		_ = whole.Read(strings.NewReader(log))
		for cut := 0; cut < len(log); cut += 7 {
			var s Session
			_ = s.Read(strings.NewReader(log[:cut]))
			_ = s.Read(strings.NewReader(log[s.Cursor.Offset:]))
			if !reflect.DeepEqual(s, whole) {
				t.Fatalf("cut at %d:\n%+v\nwant:\n%+v", cut, s, whole)
			}
		}
	}
}

func TestLongAndBadLines(t *testing.T) {
	var s Session
	_ = s.Read(strings.NewReader("\ufeff" + user(`"a"`, `,"x":"`+strings.Repeat(`\"`, 2<<20)+`"`) + "{cut\r\n\n" + bash("1", "b")))
	if len(s.Steps) != 2 || s.Steps[1].Line != 4 || len(s.Warnings) != 1 || s.Warnings[0].Line != 2 {
		t.Errorf("got %+v %v", s.Steps, s.Warnings)
	}
	var seen []string
	_ = eachLine(strings.NewReader("a\n"+strings.Repeat("x", 3*chunkSize)+"\nb"), chunkSize, func(l line) bool {
		seen = append(seen, fmt.Sprint(l.size, l.tooLong))
		return true
	})
	if want := fmt.Sprintf("[2 false %d true 1 false]", 3*chunkSize+1); fmt.Sprint(seen) != want {
		t.Errorf("got %v, want %s", seen, want)
	}
}

func TestSniff(t *testing.T) {
	for log, want := range map[string]string{
		strings.Repeat(`{"type":"summary","leafUuid":"x"}`+"\n", 80) + claudeLog: Claude, codexLog: Codex,
		`{"messages":[{"role":"user","content":"x"}]}`: "", `{"type":"user","message":"x"}`: "", "\x00\x01": "",
	} {
		if meta, _ := Sniff(strings.NewReader(log)); meta.Agent != want || want != "" && meta.Cwd != "/p" {
			t.Errorf("%.40q: %+v", log, meta)
		}
	}
}

func TestPredicts(t *testing.T) {
	for s, want := range map[string]bool{
		"Previsão: dá 3": true, "Vou rodar. PREVISAO: falha": true, "**Prediction:** green": true, "## Previsão\n\ndá 3": true,
		"um imprevisto: x": false, "Previsão:": false, "falta a linha Previsão: x": false, "# Previsão: <o que você espera ver>": false,
	} {
		if Predicts(s) != want {
			t.Errorf("Predicts(%q) = %v", s, !want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, log := range []string{claudeLog, codexLog} {
		lines := strings.SplitAfter(log, "\n")
		for i := range len(lines) - 2 {
			f.Add(lines[0] + lines[i] + lines[i+1] + lines[i+2])
		}
	}
	f.Fuzz(func(t *testing.T, log string) {
		var s Session
		if err := s.Read(strings.NewReader(log)); err != nil || s.Cursor.Offset > int64(len(log)) {
			t.Errorf("%v at %d", err, s.Cursor.Offset)
		}
	})
}

func TestSpellingsOfTime(t *testing.T) {
	for _, written := range []string{"2026-12-02T12:00:01Z", "2026-12-02 12:00:01.250Z", "2026-12-02T09:00:01-0300", "2026-12-02T12:00:01"} {
		if moment, ok := parseTime(written); !ok || moment.Unix() != 1796212801 {
			t.Errorf("%s: got %v, %v", written, moment, ok)
		}
	}
}
