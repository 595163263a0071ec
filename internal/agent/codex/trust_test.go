package codex_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/agent/codex"
	"jardim/internal/agent/profile"
)

func TestWhatKeepsCodexFromRunningTheHook(t *testing.T) {
	folder := t.TempDir()
	hook := profile.HookPlace{File: filepath.Join(folder, "hooks.json"), Event: "PreToolUse", Group: 1}
	trusted := func(position string) string {
		return fmt.Sprintf("[hooks.state.%q]\ntrusted_hash = 'sha256:1'\n", hook.File+":pre_tool_use:"+position)
	}
	for config, want := range map[string]string{
		trusted("1:0"):                                       "",
		"\ufeff" + trusted("1:0"):                            "",
		"model = 'x'":                                        "does not trust it on PreToolUse",
		trusted("0:0"):                                       "does not trust it on PreToolUse",
		trusted("1:0") + "enabled = false":                   "does not trust it on PreToolUse",
		"features.hooks = false\n" + trusted("1:0"):          "switches hooks off",
		"[features]\ncodex_hooks = false\n" + trusted("1:0"): "switches hooks off",
		"features = {hooks = true, codex_hooks = false}\n" + trusted("1:0"): "",
		"model = ": "config.toml: ",
	} {
		if err := os.WriteFile(filepath.Join(folder, "config.toml"), []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
		got, found := codex.Agent.Obstacle(folder, []profile.HookPlace{hook})
		if found != (want != "") || !strings.Contains(got.Detail, want) {
			t.Errorf("%q: got %+v, %v", config, got, found)
		}
	}
}
