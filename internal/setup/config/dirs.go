// Package config finds jardim's folders and reads the user's settings.
package config

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
)

// Files that more than one package reads.
const (
	DecisionsFile = "decisoes.json" // in the config folder
	LastRunFile   = "ultima.json"   // in the data folder
)

// Dirs are the folders that jardim works with.
type Dirs struct {
	Home   string
	Config string // the user's: settings, rules, decisions
	Data   string // jardim's: store, logs, retros
	Claude string
	Codex  string
	Units  string // systemd user units
}

// FindDirs reads the environment. It creates nothing.
func FindDirs() (Dirs, error) {
	home, _ := os.UserHomeDir()
	// The XDG specification says to ignore a relative path; here it would also
	// let the repository being worked on supply rules.
	base := func(variable string, fallback ...string) string {
		if dir := os.Getenv(variable); filepath.IsAbs(dir) {
			return filepath.Clean(dir)
		}
		return filepath.Join(append([]string{home}, fallback...)...)
	}
	agent := func(variable, fallback string) string {
		dir, _ := filepath.Abs(cmp.Or(os.Getenv(variable), filepath.Join(home, fallback)))
		return dir
	}
	settings := base("XDG_CONFIG_HOME", ".config")
	dirs := Dirs{
		Home:   home,
		Config: filepath.Join(settings, "jardim"),
		Data:   filepath.Join(base("XDG_DATA_HOME", ".local", "share"), "jardim"),
		Claude: agent("CLAUDE_CONFIG_DIR", ".claude"),
		Codex:  agent("CODEX_HOME", ".codex"),
		Units:  filepath.Join(settings, "systemd", "user"),
	}
	if !filepath.IsAbs(dirs.Config) || !filepath.IsAbs(dirs.Data) {
		return dirs, errors.New("HOME is not set to an absolute path: set it, or XDG_CONFIG_HOME and XDG_DATA_HOME")
	}
	return dirs, nil
}

// InConfig returns the path of one of the user's files.
func (d Dirs) InConfig(name string) string { return filepath.Join(d.Config, name) }

// InData returns the path of one of jardim's files.
func (d Dirs) InData(name ...string) string { return filepath.Join(d.Data, filepath.Join(name...)) }

// Transcripts lists the agents' own transcript folders.
func (d Dirs) Transcripts() []string {
	return []string{filepath.Join(d.Claude, "projects"), filepath.Join(d.Codex, "sessions"), filepath.Join(d.Codex, "archived_sessions")}
}

// AgentFolders lists the agents' own folders.
func (d Dirs) AgentFolders() []string { return []string{d.Claude, d.Codex} }
