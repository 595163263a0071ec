package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/project"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/effect"
	"jardim/pipeline"
)

// installer runs instalar and desinstalar, and holds their flags.
type installer struct {
	console    *console
	settings   settings
	project    string
	dryRun     bool
	replaceKit bool
}

// hookFile is a settings file to change.
type hookFile struct {
	*deploy.Settings
	owner        agent.Agent
	path         string
	forWorktrees bool
}

func (c *console) instalar() *cobra.Command {
	in := &installer{console: c}
	command := in.command("instalar", "Install the hook (default: for the agents found here)", in.install)
	command.Flags().BoolVar(&in.replaceKit, "substituir-kit", false,
		"import the rules of the kit's gancho.py and take its place, without asking")
	in.settings.addDate(command)
	return command
}

// command makes a command whose arguments are agents.
func (in *installer) command(name, short string, body func(*pipeline.Garden, []string) error) *cobra.Command {
	agents := agent.Names()
	command := &cobra.Command{
		Use:       name + " [" + strings.Join(agents, "|") + "]",
		Short:     short,
		ValidArgs: agents,
		Args:      cobra.MatchAll(cobra.MaximumNArgs(len(agents)), cobra.OnlyValidArgs),
		RunE:      in.console.inGarden(&in.settings, body),
	}
	command.Flags().StringVar(&in.project, "projeto", "", "only for the project in this `DIR`")
	command.Flags().BoolVar(&in.dryRun, "simular", false, "show the result and write nothing")
	return command
}

func (in *installer) install(garden *pipeline.Garden, agents []string) error {
	self, err := deploy.Executable()
	if err != nil {
		return err
	}
	if len(agents) == 0 {
		agents = agentsInUse(garden.Dirs)
	}
	files, err := in.open(garden.Dirs, agents, settingsFileToWrite)
	if err != nil {
		return err
	}
	more, err := in.openForWorktrees(garden.Dirs, files)
	if err != nil {
		return err
	}
	for _, file := range append(files, more...) {
		if err := in.installIn(file, garden.Dirs, self); err != nil {
			return err
		}
	}
	if in.dryRun {
		return nil
	}
	return effect.NoteInstalled(garden.Dirs, garden.Today)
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

// settingsFinder says which of an agent's settings files a command changes.
type settingsFinder func(dirs config.Dirs, agentName, project string) []string

func settingsFileToWrite(dirs config.Dirs, agentName, project string) []string {
	return deploy.SettingsFiles(dirs, agentName, project)[:1]
}

// open opens every file first, so that one that does not parse stops all changes.
func (in *installer) open(dirs config.Dirs, agents []string, find settingsFinder) (files []hookFile, err error) {
	if in.project != "" {
		in.project, err = fsx.Folder("project", in.project)
		if err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Compact(agents) {
		owner, _ := agent.Named(name)
		for _, path := range find(dirs, name, in.project) {
			if err := project.CheckWrite(path); err != nil && in.project != "" {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			opened, err := deploy.OpenSettings(path, name)
			if err != nil {
				return nil, err
			}
			if in.project != "" {
				opened.ForProject()
			}
			files = append(files, hookFile{Settings: opened, owner: owner, path: path})
		}
	}
	return files, nil
}

// openForWorktrees opens the user's settings of the agents that do not read a project's in its worktrees.
func (in *installer) openForWorktrees(dirs config.Dirs, inProject []hookFile) (files []hookFile, err error) {
	if in.project == "" {
		return nil, nil
	}
	for _, file := range inProject {
		opened, err := deploy.OpenForWorktrees(dirs, file.owner.Name())
		if err != nil {
			return nil, err
		}
		if opened != nil {
			path := deploy.SettingsFiles(dirs, file.owner.Name(), "")[0]
			files = append(files, hookFile{Settings: opened, owner: file.owner, path: path, forWorktrees: true})
		}
	}
	return files, nil
}

func (in *installer) installIn(file hookFile, dirs config.Dirs, jardim string) error {
	if file.forWorktrees {
		if err := file.Install(jardim); err != nil {
			return err
		}
		return in.save(file, "installed, only for the project's worktrees", "already installed for worktrees")
	}
	if err := in.takeKitsPlace(file, dirs); err != nil {
		return err
	}
	if err := file.Install(jardim); err != nil {
		return err
	}
	if err := in.save(file, "installed", "already installed"); err != nil {
		return err
	}
	hook := file.owner.Profile().Hook
	if hook.InstallNote != "" {
		in.console.say("%s", hook.InstallNote)
	}
	if file.Disabled() {
		in.console.warn("%s has %s, so no hook will run", file.path, file.DisabledBy())
	}
	return nil
}

// save writes a file, or shows it in a dry run, and says what came of it.
func (in *installer) save(file hookFile, done, unchanged string) error {
	hooks, changed := file.Preview()
	if !changed {
		in.console.say("%s: %s", file.path, unchanged)
		return nil
	}
	if in.dryRun {
		in.console.say("%s would have these hooks:\n%s", file.path, hooks)
		return nil
	}
	backup, err := file.Save()
	if err != nil {
		return err
	}
	if backup != "" {
		done += " (backup: " + backup + ")"
	}
	in.console.say("%s: %s", file.path, done)
	return nil
}

func (in *installer) takeKitsPlace(file hookFile, dirs config.Dirs) error {
	script, ruleFiles := file.Kit(dirs.Home, in.project)
	if script == "" {
		return nil
	}
	in.console.say("The kit's hook is installed: %s (rule files: %d)", script, len(ruleFiles))
	if !in.mayReplaceKit() {
		in.console.say("It stays. To import its rules and take its place: jardim instalar --substituir-kit")
		return nil
	}
	if !in.dryRun {
		if err := in.importRules(dirs, ruleFiles); err != nil {
			return err
		}
	}
	file.RemoveKit()
	return nil
}

// mayReplaceKit asks only a person at a terminal, and not in a dry run.
func (in *installer) mayReplaceKit() bool {
	if in.replaceKit {
		return true
	}
	_, interactive := terminal(in.console.stdin)
	return interactive && !in.dryRun && in.console.confirm("Import its rules and take its place?")
}

func (in *installer) importRules(dirs config.Dirs, files []string) error {
	for _, file := range files {
		added, err := approval.Desk{Dirs: dirs}.ImportFile(file)
		if err != nil {
			return err
		}
		in.console.say("Imported %d rule(s) from %s: %s", len(added), file, strings.Join(added, " "))
	}
	return nil
}
