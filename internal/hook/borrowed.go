package hook

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/agent/profile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/project"
)

// isEcho is true of an event that came through another agent's entry, when the client's own entry gets it too.
// That one must be of this installation: one whose program has gone would leave nobody to answer.
func (h *handler) isEcho() bool {
	if !h.event.Borrowed {
		return false
	}
	flag := h.client.Profile().Hook.Flag
	// A quote may follow the root.
	_, program, _ := strings.Cut(filepath.ToSlash(filepath.Dir(os.Args[0]))+"/jardim", "/")
	place := profile.Place{Home: h.dirs.Home, Folder: config.AgentFolder(h.dirs, h.client)}
	for _, place.Project = range [...]string{"", project.Root(h.event.Cwd)} {
		settings, _ := fsx.Read(h.client.SettingsFiles(place)[0])
		if bytes.Contains(settings, []byte(flag)) && bytes.Contains(settings, []byte(program)) {
			return true
		}
	}
	return false
}

// standsInForProject is true in a worktree whose main checkout has the hook, and which has no entry of its own.
func (h *handler) standsInForProject() bool {
	hasHook := func(folder string) bool {
		settings, _ := fsx.Read(h.client.SettingsFiles(profile.Place{Project: folder})[0])
		return bytes.Contains(settings, []byte("jardim")) && bytes.Contains(settings, []byte("gancho"))
	}
	checkout, main := project.Repository(h.event.Cwd, "")
	return checkout != main && hasHook(main) && !hasHook(checkout)
}
