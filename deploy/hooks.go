package deploy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"jardim/internal/agent"
	"jardim/internal/agent/profile"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonedit"
	"jardim/internal/read/redact"
	"jardim/internal/setup/config"
)

// Settings is an agent's file of hooks, open for editing.
type Settings struct {
	agent string
	doc   *jsonedit.Document
}

// SettingsFiles returns where an agent reads hooks, for the user or for one
// project. The first is the one to write: a project's shared file would carry
// this machine's path to everyone.
func SettingsFiles(dirs config.Dirs, agentName, project string) []string {
	owner, _ := agent.Named(agentName)
	return owner.SettingsFiles(config.AgentFolder(dirs, owner), project)
}

// OpenSettings refuses a file that does not parse or whose hooks have another shape.
func OpenSettings(path, agentName string) (*Settings, error) {
	doc, err := openHooks(path)
	if err != nil {
		return nil, fmt.Errorf("%w; the file was left as it is", err)
	}
	return &Settings{agent: agentName, doc: doc}, nil
}

func openHooks(path string) (*jsonedit.Document, error) {
	doc, err := jsonedit.Open(path, "{}")
	if err != nil {
		return nil, err
	}
	var shape struct {
		Hooks map[string][]struct {
			Hooks []json.RawMessage `json:"hooks"`
		} `json:"hooks"`
	}
	if err := datafile.DecodeJSON(path, doc.Text(), &shape); err != nil {
		return nil, err
	}
	if !doc.Root().Value.IsObject() {
		return nil, fmt.Errorf("%s:1: not a JSON object", path)
	}
	return doc, nil
}

// owner returns the agent whose file this is.
func (s *Settings) owner() agent.Agent {
	owner, _ := agent.Named(s.agent)
	return owner
}

// Disabled reports whether the file switches all hooks off.
func (s *Settings) Disabled() bool {
	key := s.owner().Profile().Hook.OffKey
	return key != "" && s.doc.Root().Value.Get(key).True()
}

// RetentionDays returns how long an agent that deletes its transcripts keeps them.
func (s *Settings) RetentionDays() int {
	retention := cmp.Or(s.owner().Profile().Logs.Retention, agent.Default().Profile().Logs.Retention)
	days, _ := s.doc.Root().Value.Get(retention.Key).Int()
	return cmp.Or(days, retention.DefaultDays)
}

// Preview returns the hooks as they would be saved, and whether that is a
// change. The rest of the file may hold secrets.
func (s *Settings) Preview() (hooks string, changed bool) {
	return redact.Text(cmp.Or(string(s.hooks().Value), "{}")), s.doc.Changed()
}

// Save writes the file after a backup, whose path it returns if there was anything to keep.
func (s *Settings) Save() (backup string, err error) {
	if s.doc.Changed() && s.doc.Original != nil {
		backup = unusedBackupPath(s.doc.Path)
		if err := fsx.Write(backup, s.doc.Original, fsx.Private); err != nil {
			return "", err
		}
	}
	return backup, s.doc.Save(fsx.Private)
}

func unusedBackupPath(path string) string {
	stem := path + ".jardim-" + time.Now().Format("20060102-150405")
	backup := stem + ".bak"
	for n := 2; fsx.IsFile(backup); n++ {
		backup = fmt.Sprintf("%s-%d.bak", stem, n)
	}
	return backup
}

// Installed reports whether an agent runs the hook, for the user or for one project.
func Installed(dirs config.Dirs, agentName, project string) bool {
	return slices.ContainsFunc(SettingsFiles(dirs, agentName, project), func(path string) bool {
		return runsHook(path, agentName)
	})
}

// Obstacle says what keeps an agent from running the hook that is in the user's settings.
func Obstacle(dirs config.Dirs, agentName string) (obstacle profile.Obstacle, found bool) {
	settings, err := OpenSettings(SettingsFiles(dirs, agentName, "")[0], agentName)
	if err != nil {
		return obstacle, false
	}
	var places []profile.HookPlace
	for _, h := range settings.handlers() {
		if h.isOurs() {
			places = append(places, h.place)
		}
	}
	owner := settings.owner()
	return owner.Obstacle(config.AgentFolder(dirs, owner), places)
}

// InstalledForAny reports whether any agent runs the hook, for the user or, if project is not "", in that project.
func InstalledForAny(dirs config.Dirs, project string) bool {
	return slices.ContainsFunc(agent.Names(), func(name string) bool {
		return Installed(dirs, name, "") || (project != "" && Installed(dirs, name, project))
	})
}

func runsHook(path, agentName string) bool {
	if !fsx.IsFile(path) {
		return false
	}
	settings, err := OpenSettings(path, agentName)
	if err != nil || settings.Disabled() {
		return false
	}
	program := settings.Program()
	if filepath.IsAbs(program) {
		return fsx.IsFile(program)
	}
	return program != "" // the agent's PATH is not ours to search
}
