//go:build clients

package clients

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/base/text"
)

// gemini drives Gemini CLI.
type gemini struct{}

func (gemini) name() string { return "gemini" }

func (gemini) release() release {
	return release{name: "@google/gemini-cli", version: "0.72.0", binary: ".bin/gemini"}
}

func (gemini) configure(w *world, modelURL string) {
	const offline = `{ // a comment, as it allows
		"security": {"auth": {"selectedType": "gemini-api-key"}}, "privacy": {"usageStatisticsEnabled": false},
		"telemetry": {"enabled": false}, "general": {"enableAutoUpdate": false}, "tools": {"useRipgrep": false},`
	file := filepath.Join(w.home, ".gemini", "settings.json")
	installed, err := os.ReadFile(file)
	w.must(err)
	w.write(file, strings.Replace(string(installed), "{", offline, 1))
	w.env = append(w.env, "GEMINI_API_KEY=made-up", "GOOGLE_GEMINI_BASE_URL="+modelURL,
		"GEMINI_CLI_TRUST_WORKSPACE=true")
}

func (gemini) lacks() text.List { return "previsao-subagent subagent-brief" }

func (gemini) session(_ *world, prompt string) []string {
	return []string{"-m", "gemini-2.5-pro", "--yolo", "-p", prompt}
}

func (gemini) offersTools(request string) bool {
	return strings.Contains(request, `"name":"run_shell_command"`)
}

func (gemini) stream(w *world, _ string, m move) []event {
	tool, input := toolNames{
		shell: "run_shell_command", write: "write_file", path: "file_path", content: "content",
		delegate: "invoke_agent", delegation: `"agent_name":"generalist"`,
	}.call(w, m)
	if m.reports {
		tool, input = "complete_task", `"result":{"response":"Done."}`
	}
	var parts []string
	if m.say != "" {
		parts = append(parts, `{"text":`+quoted(m.say)+`}`)
	}
	if tool != "" {
		parts = append(parts, fmt.Sprintf(`{"functionCall":{"name":%q,"args":{%s}}}`, tool, input))
	}
	const format = `{"candidates":[{"content":{"role":"model","parts":[%s]},"finishReason":"STOP"}]}`
	return []event{{fields: fmt.Sprintf(format, strings.Join(parts, ","))}}
}
