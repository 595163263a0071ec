//go:build clients

package clients

import (
	"bufio"
	"errors"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"strings"

	"jardim/internal/base/text"
)

// opencode drives OpenCode, in its first or its second version.
type opencode struct {
	chatAPI
	second bool
}

func (opencode) name() string { return "opencode" }

func (o opencode) release() release {
	if o.second {
		return release{name: "@opencode/cli", version: "2.2.5", binary: "@opencode/cli-linux-*/bin/opencode"}
	}
	return release{name: "opencode-ai", version: "1.19.5", binary: "opencode-linux-*/bin/opencode"}
}

func (opencode) configure(w *world, modelURL string) {
	const settings = `{"autoupdate": false, "share": "disabled", "model": "scripted/m", "small_model": "scripted/m",
		"enabled_providers": ["scripted"], "provider": {"scripted": {"npm": "@ai-sdk/openai-compatible",
		"options": {"baseURL": "%s/v1", "apiKey": "made-up"}, "models": {"m": {"name": "m"}}}}}`
	w.write(filepath.Join(w.home, ".config", "opencode", "opencode.json"), fmt.Sprintf(settings, modelURL))
	for _, feature := range [...]string{"AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS"} {
		w.env = append(w.env, "OPENCODE_DISABLE_"+feature+"=1")
	}
	w.env = append(w.env, "npm_config_offline=true")
}

func (opencode) lacks() text.List { return "previsao" }

// session uses a server, as the interactive client does. A one-shot run would exit before a held stop is resumed.
func (o opencode) session(w *world, prompt string) []string {
	free := httptest.NewServer(nil)
	free.Close()
	address := free.Listener.Addr().String()
	_, port, _ := strings.Cut(address, ":")
	w.env = append(w.env, "OPENCODE_SERVER_PASSWORD=made-up", "OPENCODE_PASSWORD=made-up")
	server := w.command(w.program, "serve", "--hostname", "127.0.0.1", "--port", port)
	banner, err := server.StdoutPipe()
	w.must(errors.Join(err, server.Start()))
	w.t.Cleanup(func() { _ = server.Wait() }) // the server is killed when the test ends
	for lines := bufio.NewScanner(banner); lines.Scan(); {
		if strings.Contains(lines.Text(), address) {
			break
		}
	}
	if o.second {
		return []string{"run", "--server", free.URL, prompt}
	}
	return []string{"run", "--attach", free.URL, prompt}
}

func (o opencode) stream(w *world, id string, m move) []event {
	names := toolNames{
		shell: "bash", write: "write", path: "filePath", content: "content",
		delegate: "task", delegation: `"description":"Hedge","subagent_type":"general"`,
	}
	if o.second {
		names.shell, names.path = "shell", "path"
		names.delegate, names.delegation = "subagent", `"description":"Hedge","agent":"general"`
	}
	tool, input := names.call(w, m)
	return chatStream(id, m.say, tool, input)
}
