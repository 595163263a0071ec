package synth

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// Session describes a transcript to make.
type Session struct {
	Cwd      string
	Codex    bool
	Bytes    int
	HugeLine int // the size of one inline image, or 0
	// Dense makes nearly every step a command, a failure or a message, for tests.
	Dense bool
}

type writer struct {
	*Maker
	Session
	out     *bufio.Writer
	id      string
	now     time.Time
	written int
}

func quote(s string) string {
	encoded, _ := json.Marshal(s) // a string always encodes
	return string(encoded)
}

func (m *Maker) uuid() string {
	return fmt.Sprintf("%08x-%04x-4%03x-a%03x-%012x", m.random.Uint32(), m.random.IntN(1<<16), m.random.IntN(1<<12), m.random.IntN(1<<12), m.random.Uint64()>>16)
}

// Transcript writes a session of at least the given size.
func (m *Maker) Transcript(out io.Writer, session Session) error {
	w := &writer{Maker: m, Session: session, out: bufio.NewWriterSize(out, 1<<20), id: m.uuid(), now: yearStart.AddDate(0, 0, m.random.IntN(350))}
	if w.Codex {
		w.codex("session_meta", `{"id":%q,"cwd":%s,"source":"cli","base_instructions":{"text":%s}}`, w.id, quote(w.Cwd), quote(w.filler(12000)))
	}
	w.prompt(m.phrase(30))
	for w.written < w.Bytes {
		if w.HugeLine > 0 && w.written > w.Bytes/2 {
			w.claude("user", `{"role":"user","content":[{"type":"image","source":{"type":"base64","data":"%s"}}]}`, "", strings.Repeat("iVBORw0KGg", w.HugeLine/10))
			w.HugeLine = 0
		}
		w.step()
	}
	return w.out.Flush()
}

func (w *writer) filler(size int) string {
	if w.Dense {
		size = 1
	}
	return w.source(1 + w.random.IntN(2*size))
}

func (w *writer) line(format string, args ...any) {
	n, _ := fmt.Fprintf(w.out, format+"\n", args...) // Flush reports a failure
	w.written += n
	w.now = w.now.Add(2 * time.Second)
}

func (w *writer) claude(kind, message, extra string, args ...any) {
	w.line(`{"parentUuid":%q,"isSidechain":false,"userType":"external","cwd":%s,"sessionId":%q,"version":"2.1.200","gitBranch":"main","type":%q,"message":%s,"uuid":%q,"timestamp":%q%s}`,
		w.uuid(), quote(w.Cwd), w.id, kind, fmt.Sprintf(message, args...), w.uuid(), w.now.Format(time.RFC3339), extra)
}

func (w *writer) assistant(block string, args ...any) {
	w.claude("assistant", `{"model":"model","id":"msg_%x","type":"message","role":"assistant","content":[%s],"stop_reason":null,"usage":{"input_tokens":3,"cache_creation_input_tokens":512,"cache_read_input_tokens":48211,"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":512},"output_tokens":25,"service_tier":"standard"}}`,
		"", w.random.Uint64(), fmt.Sprintf(block, args...))
}

func (w *writer) codex(kind, payload string, args ...any) {
	w.line(`{"timestamp":%q,"type":%q,"payload":%s}`, w.now.Format(time.RFC3339), kind, fmt.Sprintf(payload, args...))
}

func (w *writer) prompt(words string) {
	if w.Codex {
		w.codex("turn_context", `{"turn_id":%q,"cwd":%s}`, w.uuid(), quote(w.Cwd))
		w.codex("response_item", `{"type":"message","role":"user","content":[{"type":"input_text","text":%s}]}`, quote(words))
		w.codex("event_msg", `{"type":"user_message","message":%s}`, quote(words))
		return
	}
	if w.random.IntN(4) == 0 {
		w.line(`{"type":"queue-operation","operation":"enqueue","timestamp":%q,"sessionId":%q,"content":%s}`, w.now.Format(time.RFC3339), w.id, quote(words))
	}
	w.claude("user", `{"role":"user","content":%s}`, "", quote(words))
}

// tool writes a call and its result. input is the command, or else the file.
func (w *writer) tool(name, input, output string, exitCode int) {
	id := "toolu_" + strconv.FormatUint(w.random.Uint64(), 36)
	switch {
	case w.Codex && name == "Edit":
		w.codex("response_item", `{"type":"custom_tool_call","call_id":%q,"name":"apply_patch","input":%s}`, id, quote("*** Begin Patch\n*** Update File: "+input+"\n"+output+"*** End Patch"))
		w.codex("response_item", `{"type":"custom_tool_call_output","call_id":%q,"output":"Exit code: 0\nOutput:\nSuccess."}`, id)
	case w.Codex && name == "Bash":
		w.codex("response_item", `{"type":"function_call","name":"exec_command","arguments":%s,"call_id":%q}`, quote(`{"cmd":`+quote(input)+`,"yield_time_ms":1000}`), id)
		w.codex("response_item", `{"type":"function_call_output","call_id":%q,"output":%s}`, id, quote(fmt.Sprintf("Chunk ID: 1a2b\nWall time: 0.4 seconds\nProcess exited with code %d\nOutput:\n%s", exitCode, output)))
	case w.Codex:
		w.codex("response_item", `{"type":"reasoning","summary":[],"encrypted_content":"%s"}`, strings.Repeat("gAAAAABp9x", len(output)/5))
	default:
		key := "file_path"
		if name == "Bash" {
			key = "command"
		}
		if exitCode != 0 {
			output = fmt.Sprintf("Exit code %d\n%s", exitCode, output)
		}
		w.assistant(`{"type":"tool_use","id":%q,"name":%q,"input":{%q:%s}}`, id, name, key, quote(input))
		w.claude("user", `{"role":"user","content":[{"tool_use_id":%q,"type":"tool_result","content":%s,"is_error":%t}]}`, `,"toolUseResult":{"stdout":`+quote(output)+`}`, id, quote(output), exitCode != 0)
	}
}

func (w *writer) step() {
	file, word := fmt.Sprintf("%s/internal/%s/%s.go", w.Cwd, w.word(), w.word()), w.word()
	roll := w.random.IntN(100)
	if w.Dense {
		roll = w.random.IntN(20)
	}
	switch {
	case roll < 3:
		failed := pick(w.Maker, [][2]string{
			{"python " + word + ".py", "zsh:1: command not found: python"}, {"git push", " ! [rejected] main -> main (fetch first)"},
			{"go test ./...", "--- FAIL: Test" + word + " (0.01s)\n    a_test.go:12: got 1, want 2\nFAIL"}, {"rg " + word + " docs", ""},
			{"go build ./...", "internal/a.go:3:2: undefined: " + word}, {"npm run dev", "Error: listen EADDRINUSE :::3000"},
		})
		if failed[1] != "" {
			failed[1] = w.filler(1000) + failed[1]
		}
		w.tool("Bash", failed[0], failed[1], 1)
	case roll < 4:
		w.prompt(pick(w.Maker, []string{"não, tá errado: ", "vc esqueceu de ", "continua dando erro em "}) + w.phrase(8))
	case roll < 9:
		w.prompt(w.phrase(4 + w.random.IntN(30)))
	case roll < 14:
		w.tool("Edit", file, w.filler(3000), 0)
	case roll < 44:
		w.tool("Bash", pick(w.Maker, []string{
			"git status --short && git diff --stat", "go test ./internal/" + word + "/... 2>&1 | tail -20", "sed -n '1,200p' " + file,
			"rg -n \"" + word + "\" " + w.Cwd + " | head -40", "git add " + file + " && git commit -m \"$(cat <<'EOF'\n" + w.phrase(40) + "\nEOF\n)\"",
		}), w.filler(1200), 0)
	case roll < 70:
		w.tool("Read", file, w.filler(4000), 0)
	case w.Codex:
		w.codex("event_msg", `{"type":"token_count","info":{"total_token_usage":{"input_tokens":48211,"output_tokens":812},"model_context_window":258400}}`)
		w.codex("response_item", `{"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}`, quote(w.phrase(60)))
	default:
		w.assistant(`{"type":"text","text":%s}`, quote(w.phrase(60)))
	}
}
