// Package config finds jardim's folders and reads the user's settings.
package config

import (
	"errors"
	"os"
	"path/filepath"

	"jardim/internal/agent"
)

// The user's lists, in the config folder.
const (
	DecisionsFile  = "decisoes.json"
	GatesFile      = "portoes.json"
	RejectionsFile = "rejeitados.json"
	UndoFile       = "desfazer.json" // it is here because it holds earlier entries of the others
)

// LastRunFile says what the last run was pointed at. It is in the data folder.
const LastRunFile = "ultima.json"

// In the data folder too.
const (
	AnswersFile  = "consulta.json" // the model's
	ProofsFolder = "provas"
	// These are empty. The first says that a session has ended since the last background run began, and the second
	// that such a run has ended since the user was last told of proposals.
	RunWantedFile = "segundo-plano.pedido"
	RunDoneFile   = "segundo-plano.feito"
)

// Dirs are the folders that jardim works with.
type Dirs struct {
	Home   string
	Config string // the user's: settings, rules, decisions
	Data   string // jardim's: store, logs, retros
	Units  string // systemd user units
}

// FindDirs reads the environment. It creates nothing.
func FindDirs() (Dirs, error) {
	home, _ := os.UserHomeDir()
	configHome := xdgFolder("XDG_CONFIG_HOME", filepath.Join(home, ".config"))
	dataHome := xdgFolder("XDG_DATA_HOME", filepath.Join(home, ".local", "share"))
	dirs := Dirs{
		Home:   home,
		Config: filepath.Join(configHome, "jardim"),
		Data:   filepath.Join(dataHome, "jardim"),
		Units:  filepath.Join(configHome, "systemd", "user"),
	}
	if !filepath.IsAbs(dirs.Config) || !filepath.IsAbs(dirs.Data) {
		return dirs, errors.New("HOME is not set to an absolute path: set it, or XDG_CONFIG_HOME and XDG_DATA_HOME")
	}
	return dirs, nil
}

// xdgFolder ignores a relative path, as the XDG specification requires. Such a path would also let the current
// repository supply rules.
func xdgFolder(variable, fallback string) string {
	if dir := os.Getenv(variable); filepath.IsAbs(dir) {
		return filepath.Clean(dir)
	}
	return fallback
}

// InConfig returns the path of one of the user's files.
func (d Dirs) InConfig(name string) string { return filepath.Join(d.Config, name) }

// InData returns the path of one of jardim's files.
func (d Dirs) InData(name ...string) string { return filepath.Join(d.Data, filepath.Join(name...)) }

// AgentFolder returns an agent's own folder, which the environment may have moved.
func AgentFolder(dirs Dirs, a agent.Agent) string {
	dir, _ := filepath.Abs(a.Folder(dirs.Home))
	return dir
}

// AgentFolders lists the agents' own folders.
func (d Dirs) AgentFolders() (folders []string) {
	for _, a := range agent.All() {
		folders = append(folders, AgentFolder(d, a))
	}
	return folders
}

// Transcripts lists the agents' own transcript folders and databases.
func (d Dirs) Transcripts() (folders []string) {
	for _, a := range agent.All() {
		folders = append(folders, agent.LogPlaces(a, AgentFolder(d, a))...)
	}
	return folders
}
