//go:build clients

package clients

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/base/text"
)

// codex drives Codex, in its code mode.
type codex struct{}

func (codex) name() string { return "codex" }

func (codex) release() release {
	return release{name: "@openai/codex", version: "0.177.3", binary: "@openai/codex-*/vendor/*/bin/codex"}
}

const codexConfig = `model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {apps = false, remote_plugin = false}
model_providers.scripted = {name = "scripted", base_url = %s, wire_api = "responses", env_key = "SCRIPTED_KEY"}
projects.%s.trust_level = "trusted"
`

// configure approves the hooks as the client's own screen does, with the keys and hashes that the client gives.
func (c codex) configure(w *world, modelURL string) {
	w.env = append(w.env, "SCRIPTED_KEY=made-up")
	file := filepath.Join(w.home, ".codex", "config.toml")
	config := fmt.Sprintf(codexConfig, quoted(modelURL+"/v1"), quoted(w.project))
	w.write(file, config)
	for _, hook := range c.hooks(w) {
		config += fmt.Sprintf("hooks.state.%s.trusted_hash = %s\n", quoted(hook.Key), quoted(hook.CurrentHash))
	}
	w.write(file, config)
}

// codexHook is a hook as Codex sees it.
type codexHook struct{ Key, Command, CurrentHash, TrustStatus string }

// hooks lists the hooks by asking the client's app server, over its standard input and output.
func (codex) hooks(w *world) []codexHook {
	server := w.command(w.program, "app-server")
	questions, err := server.StdinPipe()
	w.must(err)
	answers, err := server.StdoutPipe()
	w.must(err)
	w.must(server.Start())
	defer func() {
		w.must(questions.Close())
		w.must(server.Wait())
	}()
	fmt.Fprintln(questions, `{"id":1,"method":"initialize","params":{"clientInfo":{"name":"test","version":"1"}}}`)
	fmt.Fprintln(questions, `{"method":"initialized"}`)
	fmt.Fprintln(questions, `{"id":2,"method":"hooks/list","params":{"cwds":[`+quoted(w.project)+`]}}`)
	for decoder := json.NewDecoder(answers); ; {
		var answer struct {
			ID     int
			Result struct{ Data []struct{ Hooks []codexHook } }
		}
		w.must(decoder.Decode(&answer))
		if answer.ID != 2 {
			continue
		}
		if len(answer.Result.Data) == 0 {
			w.t.Fatal("Codex lists no hooks")
		}
		return answer.Result.Data[0].Hooks
	}
}

func (codex) addToolServer(w *world, command string) {
	w.succeed(w.program, "mcp", "add", "shed", "--", "sh", "-c", command)
}

func (codex) lacks() text.List { return "" }

func (codex) session(_ *world, prompt string) []string {
	return []string{"exec", "--sandbox", "workspace-write", prompt}
}

// openOnlyDataFolder sets the sandbox up as the manual says. By default it may write all of a test's home, which is in
// the temporary folder.
func (codex) openOnlyDataFolder(w *world) {
	for _, setting := range []string{
		"exclude_slash_tmp=true", "exclude_tmpdir_env_var=true",
		"writable_roots=[" + quoted(filepath.Join(w.home, ".local", "share", "jardim")) + "]",
	} {
		w.options = append(w.options, "-c", "sandbox_workspace_write."+setting)
	}
}

func (codex) offersTools(request string) bool { return strings.Contains(request, `"name":"exec"`) }

func (c codex) stream(_ *world, id string, m move) []event {
	events := []event{{"response.created", `"response":{"id":"` + id + `"}`}}
	add := func(item string) {
		events = append(events, event{"response.output_item.done", `"item":{` + item + `}`})
	}
	if m.say != "" {
		add(`"type":"message","id":"msg_` + id + `","role":"assistant",` +
			`"content":[{"type":"output_text","text":` + quoted(m.say) + `}]`)
	}
	for i, call := range c.calls(m) {
		add(fmt.Sprintf(`"call_id":"call_%s_%d",%s`, id, i, call))
	}
	const usage = `"usage":{"input_tokens":1,"output_tokens":1,"total_tokens":2}`
	return append(events, event{"response.completed", `"response":{"id":"` + id + `",` + usage + `}`})
}

func (codex) calls(m move) []string {
	script := func(code string) []string {
		return []string{`"type":"custom_tool_call","name":"exec","input":` + quoted(code)}
	}
	team := func(tool, arguments string) string {
		return `"type":"function_call","namespace":"collaboration","name":"` + tool + `","arguments":` +
			quoted(arguments)
	}
	switch {
	case m.run != "":
		return script("text(await tools.exec_command({cmd: " + quoted(m.run) + "}));")
	case m.write != "":
		patch := "*** Begin Patch\n*** Add File: " + m.write + "\n+" + program + "\n*** End Patch"
		return script("text(await tools.apply_patch(" + quoted(patch) + "));")
	case m.script != "":
		return script(m.script)
	case m.delegate:
		return []string{
			team("spawn_agent", `{"task_name":"hedge","fork_turns":"none","message":`+quoted(subagentPrompt)+`}`),
			team("wait_agent", `{"timeout_ms":60000}`),
		}
	}
	return nil
}

// enterWorktree leaves only the project's entry, and moves the session to a worktree made after it.
func (c codex) enterWorktree(w *world) {
	w.jardim("desinstalar", "codex")
	w.jardim("instalar", "codex", "--projeto", ".")
	w.succeed("git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "Start")
	w.project += "-fix"
	w.must(os.Mkdir(w.project, 0o700))
	w.succeed("git", "-C", "../orchard", "worktree", "add", w.project)
	c.configure(w, w.modelURL)
}
