//go:build clients

package clients

import (
	"fmt"
	"path/filepath"

	"jardim/internal/base/text"
)

// pi drives the pi coding agent.
type pi struct{ chatAPI }

func (pi) name() string { return "pi" }

func (pi) release() release {
	return release{name: "@earendil-works/pi-coding-agent", version: "1.10.0", binary: ".bin/pi"}
}

func (pi) configure(w *world, modelURL string) {
	const models = `{"providers": {"scripted": {"baseUrl": "%s/v1", "api": "openai-completions", "apiKey": "made-up",
		"models": [{"id": "m"}]}}}`
	w.write(filepath.Join(w.home, ".pi", "agent", "models.json"), fmt.Sprintf(models, modelURL))
	w.env = append(w.env, "PI_OFFLINE=1", "PI_TELEMETRY=0")
}

func (pi) lacks() text.List { return "subagent" }

func (pi) session(_ *world, prompt string) []string {
	return []string{"--provider", "scripted", "--model", "m", "-p", prompt}
}

func (pi) stream(w *world, id string, m move) []event {
	tool, input := toolNames{shell: "bash", write: "write", path: "path", content: "content"}.call(w, m)
	return chatStream(id, m.say, tool, input)
}
