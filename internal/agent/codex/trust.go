package codex

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"jardim/internal/agent/profile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

const approve = "open Codex, type /hooks and approve jardim's"

// settings is what config.toml says of hooks.
type settings struct {
	Features struct {
		Hooks    *bool `toml:"hooks"`
		OldHooks *bool `toml:"codex_hooks"`
	} `toml:"features"`
	Hooks struct {
		State map[string]trust `toml:"state"`
	} `toml:"hooks"`
}

type trust struct {
	Hash    string `toml:"trusted_hash"`
	Enabled *bool  `toml:"enabled"`
}

func isFalse(setting *bool) bool { return setting != nil && !*setting }

// Obstacle reads config.toml, which can turn hooks off and lists each hook that the user trusts.
func (agent) Obstacle(folder string, hooks []profile.HookPlace) (obstacle profile.Obstacle, found bool) {
	path := filepath.Join(folder, "config.toml")
	content, _ := fsx.Read(path) // with no file, no hook is trusted
	var config settings
	if err := toml.Unmarshal([]byte(text.Decode(content)), &config); err != nil {
		return profile.Obstacle{Detail: fmt.Sprintf("%s: %v", path, err), Fix: "correct the file"}, true
	}
	if features := config.Features; isFalse(features.Hooks) || features.Hooks == nil && isFalse(features.OldHooks) {
		return profile.Obstacle{Detail: path + " switches hooks off under [features]", Fix: "remove that line"}, true
	}
	var skipped []string
	for _, hook := range hooks {
		if state := config.trustOf(hook); state.Hash == "" || isFalse(state.Enabled) {
			skipped = append(skipped, hook.Event)
		}
	}
	detail := "Codex does not trust it on " + strings.Join(skipped, ", ") + ", and skips it without a word"
	return profile.Obstacle{Detail: detail, Fix: approve}, len(skipped) > 0
}

// trustOf looks a hook up by its file, event and position. A hook therefore loses its trust if another is
// inserted before it.
func (s settings) trustOf(hook profile.HookPlace) trust {
	position := fmt.Sprintf(":%s:%d:%d", snakeCase(hook.Event), hook.Group, hook.Index)
	for key, state := range s.Hooks.State {
		if file, fits := strings.CutSuffix(key, position); fits && fsx.Real(file) == fsx.Real(hook.File) {
			return state
		}
	}
	return trust{}
}

func snakeCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}
