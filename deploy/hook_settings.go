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

// Settings is the file in which an agent keeps its hooks, open for editing.
type Settings struct {
	// InPowerShell is true if the agent may run its hooks in PowerShell.
	InPowerShell bool

	path         string
	agent        agent.Agent // the default agent if the name given is unknown
	agentIsKnown bool
	hook         profile.Hook
	doc          *datafile.Document // empty if the agent uses a plugin script
	script       *script            // nil unless the agent uses a plugin script
	inProject    bool               // the file is a project's, so other clients may read it too
	forWorktrees bool               // the file is the user's, and its entries act only in projects' worktrees
}

// SettingsFiles returns the files from which an agent reads hooks: a project's, or the user's if project is "".
// jardim writes only the first, because a project's shared file would give this machine's path to everyone.
func SettingsFiles(dirs config.Dirs, agentName, project string) []string {
	a, _ := agent.Named(agentName)
	return a.SettingsFiles(profile.Place{Home: dirs.Home, Folder: config.AgentFolder(dirs, a), Project: project})
}

// OpenSettings reads a settings file. It fails if the file does not parse, or if its hooks have an unexpected shape.
func OpenSettings(path, agentName string) (*Settings, error) {
	a, known := agent.Named(agentName)
	s := &Settings{path: path, agent: a, agentIsKnown: known, hook: a.Profile().Hook, doc: &datafile.Document{}}
	loginIsPowerShell := shell.IsPowerShell(shell.Base(os.Getenv("SHELL")))
	s.InPowerShell = runtime.GOOS == "windows" || s.hook.LoginShell && loginIsPowerShell
	var err error
	if s.hook.Script != "" {
		s.script, err = openScript(path, s.hook)
	} else {
		s.doc, err = openHooks(path, s.hook.Layout)
	}
	if err != nil {
		return nil, fmt.Errorf("%w; the file was left as it is", err)
	}
	return s, nil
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

// withoutSwitches returns the document's text with null for the on/off settings that some clients keep among the
// events. Line numbers do not change, so an error still names the right line.
func withoutSwitches(doc *datafile.Document) string {
	rest := doc.Clone()
	for _, key := range [...]string{"enabled", "disabled", "notifications"} {
		if node := rest.Root().Get(hooksKey).Get(key); node.Value != nil {
			_ = rest.Replace(node, strings.Repeat("\n", bytes.Count(node.Value, []byte("\n")))+"null") // null is valid
		}
	}
	return rest.Text()
}

// value returns a setting, given its keys with dots between them.
func (s *Settings) value(keys string) jsonscan.Value {
	return s.doc.Root().Value.Get(strings.Split(keys, ".")...)
}

// DisabledBy returns the setting in this file that switches all hooks off, or "".
func (s *Settings) DisabledBy() string {
	switch {
	case s.value(s.hook.OffKey).True():
		return s.hook.OffKey
	case string(s.value(s.hook.OnKey)) == "false":
		return s.hook.OnKey + ": false"
	}
	return ""
}

// RetentionDays returns how many days the agent keeps its transcripts, or 0 if deleting them is switched off.
func (s *Settings) RetentionDays() int {
	retention := cmp.Or(s.agent.Profile().Logs.Retention, agent.Default().Profile().Logs.Retention)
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

// preview returns the hooks as they would be saved, and whether they changed. It leaves out the rest of the file, which
// may hold secrets.
func (s *Settings) preview() (hooks string, changed bool) {
	if s.script != nil {
		return cmp.Or(s.script.content, "none"), s.script.content != s.script.before
	}
	return redact.Text(cmp.Or(string(s.hooks().Value), "{}")), s.doc.Changed()
}

// Save writes the file if it changed. It backs up an existing settings file first, and returns the backup's path.
func (s *Settings) Save() (backup string, err error) {
	if s.script != nil {
		return "", s.script.save()
	}
	if s.doc.Changed() && s.hook.Layout.OwnFile && len(s.hooks().Children()) == 0 {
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
		if !fsx.IsFile(path) {
			return false
		}
		settings, err := OpenSettings(path, agentName)
		if err != nil || settings.DisabledBy() != "" {
			return false
		}
		if project == "" && settings.LosesBlocks() {
			return false
		}
		program := settings.Program()
		if filepath.IsAbs(program) {
			return fsx.IsFile(program)
		}
		return program != "" // the agent's PATH may differ from this one, so it is not searched
	})
}

// DisabledIn returns the settings file that switches an agent's hooks off in a project, and the key that does it.
func DisabledIn(dirs config.Dirs, agentName, project string) (path, key string) {
	for _, path := range SettingsFiles(dirs, agentName, project) {
		settings, err := OpenSettings(path, agentName)
		if err != nil {
			continue
		}
		if key := settings.DisabledBy(); key != "" {
			return path, key
		}
		if settings.value(settings.hook.OffKey).Present() {
			break // the first file that has the key decides
		}
	}
	return "", ""
}

// Obstacle returns what keeps an agent from running the hook although it is in the user's settings.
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
	return settings.agent.Obstacle(config.AgentFolder(dirs, settings.agent), places)
}

// InstalledForAny reports whether any agent runs the hook, for the user or, if project is not "", in that project.
func InstalledForAny(dirs config.Dirs, project string) bool {
	return slices.ContainsFunc(agent.Names(), func(name string) bool {
		return Installed(dirs, name, "") || (project != "" && Installed(dirs, name, project))
	})
}
