//go:build clients

package clients

import "jardim/internal/base/text"

// copilot drives Copilot CLI.
type copilot struct{ chatAPI }

func (copilot) name() string { return "copilot" }

func (copilot) release() release {
	return release{name: "@github/copilot", version: "1.0.102", binary: "@github/copilot-linux-*/copilot"}
}

func (copilot) configure(w *world, modelURL string) {
	w.env = append(w.env,
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_ALLOW_ALL=true",
		"COPILOT_PROVIDER_BASE_URL="+modelURL+"/v1", "COPILOT_PROVIDER_API_KEY=made-up", "COPILOT_MODEL=scripted",
	)
}

func (copilot) lacks() text.List { return "" }

func (copilot) session(_ *world, prompt string) []string {
	return []string{"--allow-all-tools", "-p", prompt}
}

func (copilot) stream(w *world, id string, m move) []event {
	tool, input := toolNames{
		shell: "bash", write: "create", path: "path", content: "file_text",
		delegate:   "task",
		delegation: `"description":"Hedge","agent_type":"general-purpose","name":"hedge","mode":"sync"`,
	}.call(w, m)
	return chatStream(id, m.say, tool, input)
}
