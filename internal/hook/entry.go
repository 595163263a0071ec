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

// isDuplicate reports whether this event came through another agent's settings, which the client also reads, while the
// client's own entry delivers it too. That entry must run this installation of jardim: if its program were gone,
// nothing would answer the event.
func (h *handler) isDuplicate() bool {
	if !h.event.Borrowed {
		return false
	}
	flag := h.client.Profile().Hook.Flag
	// The path is compared without its root, because the entry may have a quote after the root.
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

// worktreeNeedsHook reports whether the agent is in a worktree that has no hook entry, while its main checkout has one.
func (h *handler) worktreeNeedsHook() bool {
	hasHook := func(folder string) bool {
		settings, _ := fsx.Read(h.client.SettingsFiles(profile.Place{Project: folder})[0])
		return bytes.Contains(settings, []byte("jardim")) && bytes.Contains(settings, []byte("gancho"))
	}
	checkout, main := project.Repository(h.event.Cwd, "")
	return checkout != main && hasHook(main) && !hasHook(checkout)
}
