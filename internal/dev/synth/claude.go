package synth

import "fmt"

// claude writes as Claude Code does.
type claude struct{ *writer }

func (claude) begin() {}

func (w claude) prompt(words string) {
	if w.oneIn(4) {
		const queued = `{"type":"queue-operation","operation":"enqueue","timestamp":%q,"sessionId":%q,"content":%s}`
		w.line(queued, w.timestamp(), w.id, quote(words))
	}
	w.user(quote(words), "")
}

func (w claude) reply(words string) {
	w.assistant(fmt.Sprintf(`{"type":"text","text":%s}`, quote(words)))
}

func (w claude) call(id string, c toolCall) {
	const result = `[{"tool_use_id":%q,"type":"tool_result","content":%s,"is_error":%t}]`
	if c.failed {
		c.output = "Exit code 1\n" + c.output
	}
	output := quote(c.output)
	w.assistant(claudeToolUse(id, c))
	w.user(fmt.Sprintf(result, id, output, c.failed), `,"toolUseResult":{"stdout":`+output+`}`)
}

func claudeToolUse(id string, c toolCall) string {
	key := "file_path"
	if c.tool == shellTool {
		key = "command"
	}
	return fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":{%q:%s}}`, id, c.tool, key, quote(c.input))
}

func (w claude) image(size int) {
	w.user(`[{"type":"image","source":{"type":"base64","data":"`+noise("iVBORw0KGg", size)+`"}}]`, "")
}

func (w claude) user(content, moreMembers string) {
	w.entry("user", `{"role":"user","content":`+content+`}`, moreMembers)
}

func (w claude) assistant(block string) {
	const message = `{"model":"model","id":"msg_%x","type":"message","role":"assistant","content":[%s],` +
		`"stop_reason":null,"usage":{"input_tokens":3,"cache_creation_input_tokens":512,` +
		`"cache_read_input_tokens":48211,` +
		`"cache_creation":{"ephemeral_5m_input_tokens":0,"ephemeral_1h_input_tokens":512},` +
		`"output_tokens":25,"service_tier":"standard"}}`
	w.entry("assistant", fmt.Sprintf(message, w.random.Uint64(), block), "")
}

func (w claude) entry(kind, message, moreMembers string) {
	const entry = `{"parentUuid":%q,"isSidechain":false,"userType":"external","cwd":%s,"sessionId":%q,` +
		`"version":"2.1.200","gitBranch":"main","type":%q,"message":%s,"uuid":%q,"timestamp":%q%s}`
	w.line(entry, w.uuid(), quote(w.Cwd), w.id, kind, message, w.uuid(), w.timestamp(), moreMembers)
}
