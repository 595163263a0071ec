package deploy

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/project"
)

// Installer puts the hook in agents' settings, and takes it out.
type Installer struct {
	Dirs    config.Dirs
	Project string // the only one to install it for, or ""
	DryRun  bool
	// ReplaceKit is asked about each hook of the kit's that is found, with its rule files.
	ReplaceKit func(script string, ruleFiles []string) (bool, error)
}

// Outcome is what became of one settings file.
type Outcome struct {
	Agent        agent.Agent
	Path         string
	ForWorktrees bool // it is the user's file, and its entries serve only the project's worktrees
	Changed      bool
	Hooks        string // as they are now, or would be
	Backup       string
	DisabledBy   string // the setting that keeps any hook from running, or ""
}

// target is a settings file to change.
type target struct {
	*Settings
	outcome Outcome
}

// Install installs the hook for some agents, or for those found here. It returns what it did, even with an error.
func (in Installer) Install(agents []string) ([]Outcome, error) {
	self, err := Executable()
	if err != nil {
		return nil, err
	}
	if len(agents) == 0 {
		agents = agentsInUse(in.Dirs)
	}
	targets, err := in.open(agents, func(name string) []string { return SettingsFiles(in.Dirs, name, in.Project)[:1] })
	if err != nil {
		return nil, err
	}
	more, err := in.openForWorktrees(targets)
	if err != nil {
		return nil, err
	}
	return in.change(append(targets, more...), func(t target) error {
		if err := in.takeKitsPlace(t); err != nil {
			return err
		}
		return t.Install(self)
	})
}

// Uninstall removes the hook for some agents, or for all.
func (in Installer) Uninstall(agents []string) ([]Outcome, error) {
	find := func(name string) []string { return SettingsFiles(in.Dirs, name, in.Project) }
	if len(agents) == 0 {
		agents, find = agent.Names(), in.withoutUnrelated
	}
	targets, err := in.open(agents, find)
	if err != nil {
		return nil, err
	}
	return in.change(targets, func(t target) error {
		t.Uninstall()
		return nil
	})
}

// withoutUnrelated keeps a file that does not parse, and never had the hook, from stopping its removal elsewhere.
func (in Installer) withoutUnrelated(agentName string) []string {
	return slices.DeleteFunc(SettingsFiles(in.Dirs, agentName, in.Project), func(path string) bool {
		_, fault := OpenSettings(path, agentName)
		content, err := fsx.Read(path)
		return fault != nil && err == nil &&
			!strings.Contains(strings.ReplaceAll(string(content), "\x00", ""), "jardim") // UTF-16 too
	})
}

// agentsInUse names the agents that have a folder here, or else the default one.
func agentsInUse(dirs config.Dirs) (names []string) {
	for _, a := range agent.All() {
		if fsx.IsDir(config.AgentFolder(dirs, a)) {
			names = append(names, a.Name())
		}
	}
	if len(names) == 0 {
		return []string{agent.Default().Name()}
	}
	return names
}

// open opens every file first, so that one that does not parse stops all changes.
func (in Installer) open(agents []string, filesOf func(agentName string) []string) (targets []target, err error) {
	for _, name := range slices.Compact(slices.Clone(agents)) {
		owner, _ := agent.Named(name)
		for _, path := range filesOf(name) {
			if err := project.CheckWrite(path); err != nil && in.Project != "" {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			opened, err := OpenSettings(path, name)
			if err != nil {
				return nil, err
			}
			if in.Project != "" {
				opened.ForProject()
			}
			targets = append(targets, target{opened, Outcome{Agent: owner, Path: path}})
		}
	}
	return targets, nil
}

// openForWorktrees opens the user's settings of the agents that do not read a project's in its worktrees.
func (in Installer) openForWorktrees(inProject []target) (targets []target, err error) {
	if in.Project == "" {
		return nil, nil
	}
	for _, t := range inProject {
		owner := t.outcome.Agent
		opened, err := OpenForWorktrees(in.Dirs, owner.Name())
		if err != nil {
			return nil, err
		}
		if opened != nil {
			path := SettingsFiles(in.Dirs, owner.Name(), "")[0]
			targets = append(targets, target{opened, Outcome{Agent: owner, Path: path, ForWorktrees: true}})
		}
	}
	return targets, nil
}

func (in Installer) takeKitsPlace(t target) error {
	script, ruleFiles := t.Kit(in.Dirs.Home, in.Project)
	if script == "" || t.outcome.ForWorktrees {
		return nil
	}
	replace, err := in.ReplaceKit(script, ruleFiles)
	if replace && err == nil {
		t.RemoveKit()
	}
	return err
}

// change edits each file, and saves it unless this is a dry run.
func (in Installer) change(targets []target, edit func(target) error) (done []Outcome, err error) {
	for _, t := range targets {
		if err := edit(t); err != nil {
			return done, err
		}
		outcome := t.outcome
		outcome.Hooks, outcome.Changed = t.Preview()
		outcome.DisabledBy = t.DisabledBy()
		if outcome.Changed && !in.DryRun {
			outcome.Backup, err = t.Save()
		}
		if err != nil {
			return done, err
		}
		done = append(done, outcome)
	}
	return done, nil
}
