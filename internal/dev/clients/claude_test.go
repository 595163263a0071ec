//go:build clients

package clients

import (
	"fmt"
	"path/filepath"
	"strings"

	"jardim/internal/base/text"
)

// claude drives Claude Code.
type claude struct{}

func (claude) name() string { return "claude" }

func (claude) release() release {
	return release{name: "@anthropic-ai/claude-code", version: "2.1.358", binary: "@anthropic-ai/claude-code-*/claude"}
}

func (claude) configure(w *world, modelURL string) {
	w.env = append(w.env,
		"ANTHROPIC_BASE_URL="+modelURL,
		"ANTHROPIC_API_KEY=made-up",
		"CLAUDE_CODE_TMPDIR="+filepath.Join(w.home, "tmp"),
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"DISABLE_AUTOUPDATER=1",
		"DISABLE_ERROR_REPORTING=1",
		"DISABLE_TELEMETRY=1",
	)
}

func (claude) addToolServer(w *world, command string) {
	w.succeed(w.program, "mcp", "add", "--scope", "user", "shed", "--", "sh", "-c", command)
}

func (claude) lacks() text.List { return "" }

func (claude) session(_ *world, prompt string) []string {
	return []string{"-p", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Write,Agent"}
}

func (claude) offersTools(request string) bool { return strings.Contains(request, `"name":"Bash"`) }

func (c claude) stream(w *world, id string, m move) []event {
	const opening = `"message":{"id":"msg_%s","type":"message","role":"assistant","model":"scripted","content":[],` +
		`"usage":{"input_tokens":1,"output_tokens":1}}`
	events := []event{{"message_start", fmt.Sprintf(opening, id)}}
	blocks := 0
	add := func(block, delta string) {
		index := fmt.Sprint(`"index":`, blocks)
		blocks++
		events = append(events,
			event{"content_block_start", index + `,"content_block":{` + block + `}`},
			event{"content_block_delta", index + `,"delta":{` + delta + `}`},
			event{"content_block_stop", index})
	}
	if m.say != "" {
		add(`"type":"text","text":""`, `"type":"text_delta","text":`+quoted(m.say))
	}
	reason := "end_turn"
	if tool, input := c.call(w, m); tool != "" {
		reason = "tool_use"
		add(fmt.Sprintf(`"type":"tool_use","id":"toolu_%s","name":"%s","input":{}`, id, tool),
			`"type":"input_json_delta","partial_json":`+quoted("{"+input+"}"))
	}
	return append(events,
		event{"message_delta", `"delta":{"stop_reason":"` + reason + `"},"usage":{"output_tokens":1}`},
		event{"message_stop", `"usage":{}`})
}

func (claude) call(w *world, m move) (tool, input string) {
	switch {
	case m.run != "":
		return "Bash", `"command":` + quoted(m.run)
	case m.write != "":
		return "Write", `"file_path":` + quoted(filepath.Join(w.project, m.write)) + `,"content":` + quoted(program)
	case m.delegate:
		return "Agent", `"description":"Hedge","subagent_type":"general-purpose","run_in_background":false,` +
			`"prompt":` + quoted(subagentPrompt)
	}
	return "", ""
}
