package deploy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/internal/agent"
	"jardim/internal/agent/profile"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/config"
	"jardim/internal/read/redact"
	"jardim/internal/read/shell"
)

// Settings is an agent's file of hooks, open for editing.
type Settings struct {
	// InPowerShell says that the agent may run its hooks in PowerShell.
	InPowerShell bool

	agent        string
	doc          *datafile.Document // empty if the agent takes a script
	script       *script            // or nil
	inProject    bool
	forWorktrees bool
}

// SettingsFiles returns where an agent reads hooks, for the user or for one
// project. The first is the one to write: a project's shared file would carry
// this machine's path to everyone.
func SettingsFiles(dirs config.Dirs, agentName, project string) []string {
	owner, _ := agent.Named(agentName)
	return owner.SettingsFiles(profile.Place{Home: dirs.Home, Folder: config.AgentFolder(dirs, owner),
		Project: project})
}

// OpenSettings refuses a file that does not parse or whose hooks have another shape.
func OpenSettings(path, agentName string) (*Settings, error) {
	s := &Settings{agent: agentName, doc: &datafile.Document{}}
	logsInWithIt := shell.IsPowerShell(shell.Base(os.Getenv("SHELL")))
	s.InPowerShell = runtime.GOOS == "windows" || s.hook().LoginShell && logsInWithIt
	var err error
	if hook := s.hook(); hook.Script != "" {
		s.script, err = openScript(path, hook)
	} else {
		s.doc, err = openHooks(path, hook.Layout)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; the file was left as it is", err)
	}
	return s, nil
}

// ForProject says that the file is a project's, which other clients than its agent may read.
func (s *Settings) ForProject() { s.inProject = true }

// OpenForWorktrees opens the user's settings, to give them an entry that answers in the worktrees of the projects
// that have the hook. It returns nil if the agent needs none.
func OpenForWorktrees(dirs config.Dirs, agentName string) (*Settings, error) {
	if owner, _ := agent.Named(agentName); !owner.Profile().Hook.SkipsWorktrees {
		return nil, nil
	}
	settings, err := OpenSettings(SettingsFiles(dirs, agentName, "")[0], agentName)
	if err != nil || settings.Program() != "" {
		return nil, err
	}
	settings.forWorktrees = true
	return settings, nil
}

func openHooks(path string, layout profile.Layout) (*datafile.Document, error) {
	open := datafile.EditJSON
	if layout.Comments {
		open = datafile.EditCommentedJSON
	}
	doc, err := open(path, "{}")
	if err != nil {
		return nil, err
	}
	var shape struct {
		Hooks map[string][]struct {
			Hooks []json.RawMessage `json:"hooks"`
		} `json:"hooks"`
	}
	if err := datafile.DecodeJSON(path, withoutSwitches(doc), &shape); err != nil {
		return nil, err
	}
	if !doc.Root().Value.IsObject() {
		return nil, fmt.Errorf("%s:1: not a JSON object", path)
	}
	return doc, nil
}

// withoutSwitches returns a document without the settings that some clients keep among the events.
// Every other value stays on its line.
func withoutSwitches(doc *datafile.Document) string {
	rest := doc.Clone()
	for _, key := range [...]string{"enabled", "disabled", "notifications"} {
		if node := rest.Root().Get(hooksKey).Get(key); node.Value != nil {
			_ = rest.Replace(node, strings.Repeat("\n", bytes.Count(node.Value, []byte("\n")))+"null") // it is valid
		}
	}
	return rest.Text()
}

func (s *Settings) hook() profile.Hook { return s.owner().Profile().Hook }

// value returns a setting, given its keys with dots between them.
func (s *Settings) value(keys string) jsonscan.Value {
	return s.doc.Root().Value.Get(strings.Split(keys, ".")...)
}

// owner returns the agent whose file this is.
func (s *Settings) owner() agent.Agent {
	owner, _ := agent.Named(s.agent)
	return owner
}

// Disabled reports whether the file switches all hooks off.
func (s *Settings) Disabled() bool { return s.DisabledBy() != "" }

// DisabledBy returns the setting that does so, or "".
func (s *Settings) DisabledBy() string {
	switch hook := s.hook(); {
	case s.value(hook.OffKey).True():
		return hook.OffKey
	case string(s.value(hook.OnKey)) == "false":
		return hook.OnKey + ": false"
	}
	return ""
}

// RetentionDays returns how long an agent that deletes its transcripts keeps them, or 0 if it was told not to.
func (s *Settings) RetentionDays() int {
	retention := cmp.Or(s.owner().Profile().Logs.Retention, agent.Default().Profile().Logs.Retention)
	if string(s.value(retention.OnKey)) == "false" {
		return 0
	}
	return cmp.Or(daysIn(s.value(retention.Key)), retention.DefaultDays)
}

// daysIn reads a number of days, or a time such as "12h" or "2w". Less than a day counts as one.
func daysIn(setting jsonscan.Value) int {
	if days, isNumber := setting.Int(); isNumber {
		return days
	}
	for unit, hours := range map[string]int{"h": 1, "d": 24, "w": 7 * 24, "m": 30 * 24} {
		if count, err := strconv.Atoi(strings.TrimSuffix(setting.Text(), unit)); err == nil {
			return max(1, count*hours/24)
		}
	}
	return 0
}

// Preview returns the hooks as they would be saved, and whether that is a
// change. The rest of the file may hold secrets.
func (s *Settings) Preview() (hooks string, changed bool) {
	if s.script != nil {
		return cmp.Or(s.script.content, "none"), s.script.content != s.script.before
	}
	return redact.Text(cmp.Or(string(s.hooks().Value), "{}")), s.doc.Changed()
}

// Save writes the file after a backup, whose path it returns if there was anything to keep.
func (s *Settings) Save() (backup string, err error) {
	if s.script != nil {
		return "", s.script.save()
	}
	if s.doc.Changed() && s.hook().Layout.OwnFile && len(s.hooks().Children()) == 0 {
		return "", fsx.Remove(s.doc.Path)
	}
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
		return runsHook(path, agentName, project != "")
	})
}

// DisabledIn returns the settings of a project that switch an agent's hooks off there, and the key that does.
func DisabledIn(dirs config.Dirs, agentName, project string) (path, key string) {
	for _, path := range SettingsFiles(dirs, agentName, project) {
		settings, err := OpenSettings(path, agentName)
		if err != nil {
			continue
		}
		if key := settings.DisabledBy(); key != "" {
			return path, key
		}
		if settings.value(settings.hook().OffKey).Present() {
			break // the first file that has the key decides
		}
	}
	return "", ""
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

func runsHook(path, agentName string, inProject bool) bool {
	if !fsx.IsFile(path) {
		return false
	}
	settings, err := OpenSettings(path, agentName)
	if err != nil || settings.Disabled() {
		return false
	}
	if !inProject && settings.LosesBlocks() {
		return false
	}
	program := settings.Program()
	if filepath.IsAbs(program) {
		return fsx.IsFile(program)
	}
	return program != "" // the agent's PATH is not ours to search
}
