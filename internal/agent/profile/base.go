package profile

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
)

// Base implements the methods of an agent that follow from its profile, and gives defaults for the optional ones.
// An agent embeds it and overrides what differs.
type Base struct{ Facts *Profile }

// Name is the agent's name in commands and in the store.
func (b Base) Name() string { return b.Facts.Name }

// Profile describes the agent.
func (b Base) Profile() Profile { return *b.Facts }

// Folder returns the agent's own folder, given the user's home.
func (b Base) Folder(home string) string {
	return cmp.Or(os.Getenv(b.Facts.FolderVariable), filepath.Join(home, b.Facts.Folder))
}

// SettingsFiles returns the one file in which the hook is installed.
func (b Base) SettingsFiles(at Place) []string {
	hook := b.Facts.Hook
	if at.Project == "" {
		return []string{filepath.Join(at.Folder, hook.File)}
	}
	return []string{filepath.Join(at.Project, hook.ProjectFolder, hook.File)}
}

// HookEntries returns an entry for each event in the profile.
func (b Base) HookEntries(command string) []HookEntry {
	if flag := b.Facts.Hook.Flag; flag != "" {
		command += " " + flag
	}
	entries := slices.Clone(b.Facts.Hook.Entries)
	for i := range entries {
		entries[i].Command = command
	}
	return entries
}

// MemoryFolder returns "": by default an agent keeps no notes.
func (Base) MemoryFolder(string, string) string { return "" }

// SubagentLogs returns nil: by default subagents have no logs of their own.
func (Base) SubagentLogs(string) []string { return nil }

// Unsupported returns "": by default all of an agent's logs can be read.
func (Base) Unsupported(string) string { return "" }

// Obstacle finds none: by default an agent runs every hook that its settings list.
func (Base) Obstacle(string, []HookPlace) (obstacle Obstacle, found bool) { return obstacle, false }

// PathIn returns the absolute path that a key of a JSON file of settings names, or "".
func PathIn(file, key string) string {
	content, _ := fsx.Read(file) // a missing file names no path
	path := jsonscan.Value(strings.TrimSpace(text.Characters(content))).Get(key).Text()
	if !filepath.IsAbs(path) && !strings.HasPrefix(path, "~") {
		return ""
	}
	return fsx.Abs(path)
}
