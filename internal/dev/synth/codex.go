package synth

import "fmt"

// codex writes as Codex does.
type codex struct{ *writer }

func (w codex) begin() {
	const meta = `{"id":%q,"cwd":%s,"source":"cli","base_instructions":{"text":%s}}`
	w.entry("session_meta", meta, w.id, quote(w.Cwd), quote(w.filler(12000)))
}

func (w codex) prompt(words string) {
	w.entry("turn_context", `{"turn_id":%q,"cwd":%s}`, w.uuid(), quote(w.Cwd))
	w.item(`{"type":"message","role":"user","content":[{"type":"input_text","text":%s}]}`, quote(words))
	w.entry("event_msg", `{"type":"user_message","message":%s}`, quote(words))
}

func (w codex) reply(words string) {
	const usage = `{"type":"token_count","info":{"total_token_usage":{"input_tokens":48211,"output_tokens":812},` +
		`"model_context_window":258400}}`
	w.entry("event_msg", usage)
	w.item(`{"type":"message","role":"assistant","content":[{"type":"output_text","text":%s}]}`, quote(words))
}

func (w codex) call(id string, c toolCall) {
	switch c.tool {
	case editTool:
		w.patch(id, c)
	case shellTool:
		w.exec(id, c)
	default:
		// Codex has no tool for reading files. Most of its log is encrypted reasoning, so that is written instead.
		const reasoning = `{"type":"reasoning","summary":[],"encrypted_content":"%s"}`
		w.item(reasoning, noise("gAAAAABp9x", 2*len(c.output)))
	}
}

func (w codex) patch(id string, c toolCall) {
	patch := "*** Begin Patch\n*** Update File: " + c.input + "\n" + c.output + "*** End Patch"
	w.item(`{"type":"custom_tool_call","call_id":%q,"name":"apply_patch","input":%s}`, id, quote(patch))
	w.item(`{"type":"custom_tool_call_output","call_id":%q,"output":"Exit code: 0\nOutput:\nSuccess."}`, id)
}

func (w codex) exec(id string, c toolCall) {
	const report = "Chunk ID: 1a2b\nWall time: 0.4 seconds\nProcess exited with code %d\nOutput:\n%s"
	exitCode := 0
	if c.failed {
		exitCode = 1
	}
	arguments := `{"cmd":` + quote(c.input) + `,"yield_time_ms":1000}`
	output := fmt.Sprintf(report, exitCode, c.output)
	w.item(`{"type":"function_call","name":"exec_command","arguments":%s,"call_id":%q}`, quote(arguments), id)
	w.item(`{"type":"function_call_output","call_id":%q,"output":%s}`, id, quote(output))
}

func (w codex) item(payload string, args ...any) { w.entry("response_item", payload, args...) }

func (w codex) entry(kind, payload string, args ...any) {
	w.line(`{"timestamp":%q,"type":%q,"payload":%s}`, w.timestamp(), kind, fmt.Sprintf(payload, args...))
}
