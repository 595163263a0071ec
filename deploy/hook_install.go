package deploy

import (
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// Installer gives agents the hook and the skill, and removes them.
type Installer struct {
	Dirs    config.Dirs
	Project string // install only for this project; "" means for the user
	DryRun  bool
	// ReplaceKit is called for each hook of the kit that is found, and returns whether to remove it.
	ReplaceKit func(script string, ruleFiles []string) (bool, error)
}

// Outcome is what Install or Uninstall did to one settings file.
type Outcome struct {
	Agent        agent.Agent
	Path         string
	ForWorktrees bool // the file is the user's, and its entries act only in the project's worktrees
	Changed      bool
	Hooks        string // the hooks after the change
	Backup       string
	DisabledBy   string // the setting that keeps any hook from running, or ""
}

// Install installs the hook for the named agents or, if none is named, for those found on this machine. On an error it
// also returns the outcomes so far.
func (in Installer) Install(agents []string) ([]Outcome, error) {
	self, err := Executable()
	if err != nil {
		return nil, err
	}
	if len(agents) == 0 {
		agents = agentsFound(in.Dirs)
	}
	if len(agents) == 0 {
		agents = []string{agent.Default().Name()}
	}
	files, err := in.open(agents, func(name string) []string { return SettingsFiles(in.Dirs, name, in.Project)[:1] })
	if err != nil {
		return nil, err
	}
	more, err := in.openForWorktrees(files)
	if err != nil {
		return nil, err
	}
	return in.change(append(files, more...), func(s *Settings) error {
		if err := in.offerToRemoveKit(s); err != nil {
			return err
		}
		return s.Install(self)
	})
}

// Uninstall removes the hook for the named agents or, if none is named, for all.
func (in Installer) Uninstall(agents []string) ([]Outcome, error) {
	find := func(name string) []string { return SettingsFiles(in.Dirs, name, in.Project) }
	if len(agents) == 0 {
		agents, find = agent.Names(), in.filesToClean
	}
	files, err := in.open(agents, find)
	if err != nil {
		return nil, err
	}
	return in.change(files, func(s *Settings) error {
		s.uninstall()
		return nil
	})
}

// filesToClean returns an agent's settings files, except those that do not parse and do not mention jardim. Such a file
// should not stop the hook's removal from the others.
func (in Installer) filesToClean(agentName string) []string {
	return slices.DeleteFunc(SettingsFiles(in.Dirs, agentName, in.Project), func(path string) bool {
		_, fault := OpenSettings(path, agentName)
		content, err := fsx.Read(path)
		return fault != nil && err == nil &&
			!strings.Contains(strings.ReplaceAll(string(content), "\x00", ""), "jardim") // UTF-16 too
	})
}

// agentsFound returns the agents that have a folder on this machine.
func agentsFound(dirs config.Dirs) (names []string) {
	for _, a := range agent.All() {
		if fsx.IsDir(config.AgentFolder(dirs, a)) {
			names = append(names, a.Name())
		}
	}
	return names
}

// open opens all the files before any is edited, so that nothing changes if one does not parse.
func (in Installer) open(agents []string, filesOf func(agentName string) []string) (files []*Settings, err error) {
	for _, name := range slices.Compact(slices.Clone(agents)) {
		for _, path := range filesOf(name) {
			if err := in.checkWrite(path); err != nil {
				return nil, err
			}
			s, err := OpenSettings(path, name)
			if err != nil {
				return nil, err
			}
			s.inProject = in.Project != ""
			files = append(files, s)
		}
	}
	return files, nil
}

// openForWorktrees opens the user's settings of each agent that does not read a project's settings in its worktrees.
// It leaves out those that already have the hook for every folder.
func (in Installer) openForWorktrees(opened []*Settings) (files []*Settings, err error) {
	for _, s := range opened {
		if !s.inProject || !s.hook.SkipsWorktrees {
			continue
		}
		name := s.agent.Name()
		user, err := OpenSettings(SettingsFiles(in.Dirs, name, "")[0], name)
		if err != nil {
			return nil, err
		}
		if user.Program() == "" {
			user.forWorktrees = true
			files = append(files, user)
		}
	}
	return files, nil
}

func (in Installer) offerToRemoveKit(s *Settings) error {
	script, ruleFiles := s.kit(in.Dirs.Home, in.Project)
	if script == "" || s.forWorktrees {
		return nil
	}
	replace, err := in.ReplaceKit(script, ruleFiles)
	if replace && err == nil {
		s.removeKit()
	}
	return err
}

// change edits each file, and saves it unless this is a dry run.
func (in Installer) change(files []*Settings, edit func(*Settings) error) (done []Outcome, err error) {
	for _, s := range files {
		if err := edit(s); err != nil {
			return done, err
		}
		outcome := Outcome{Agent: s.agent, Path: s.path, ForWorktrees: s.forWorktrees, DisabledBy: s.DisabledBy()}
		outcome.Hooks, outcome.Changed = s.preview()
		if outcome.Changed && !in.DryRun {
			outcome.Backup, err = s.Save()
		}
		if err != nil {
			return done, err
		}
		done = append(done, outcome)
	}
	return done, nil
}
