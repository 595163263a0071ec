package main

import (
	"strings"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/rules/effect"
)

func (c *console) instalar() *cobra.Command {
	var in deploy.Installer
	var replaceKit bool
	in.ReplaceKit = func(script string, ruleFiles []string) (bool, error) {
		return c.session.ReplaceKit(script, ruleFiles, replaceKit, in.DryRun)
	}
	command := c.withInstaller(&in, "instalar", func(agents []string) error {
		done, err := in.Install(agents)
		for _, outcome := range done {
			c.showInstalled(outcome, in.DryRun)
		}
		if err != nil || in.DryRun {
			return err
		}
		return effect.NoteInstalled(in.Dirs, c.garden.Today)
	})
	command.Short = "Install the hook (default: for the agents found here)"
	command.Flags().BoolVar(&replaceKit, "substituir-kit", false,
		"import the rules of the kit's gancho.py and take its place, without asking")
	return command
}

func (c *console) desinstalar() *cobra.Command {
	var in deploy.Installer
	command := c.withInstaller(&in, "desinstalar", func(agents []string) error {
		done, err := in.Uninstall(agents)
		for _, outcome := range done {
			c.showChange(outcome, in.DryRun, "install.removed", "install.absent")
		}
		return err
	})
	command.Short = "Remove jardim's hooks, and nothing else"
	return command
}

// withInstaller makes a command whose arguments are agents, and whose flags fill an installer.
func (c *console) withInstaller(in *deploy.Installer, name string, body func(agents []string) error) *cobra.Command {
	agents := agent.Names()
	command := &cobra.Command{
		Use:       name + " [" + strings.Join(agents, "|") + "]",
		ValidArgs: agents,
		Args:      cobra.MatchAll(cobra.MaximumNArgs(len(agents)), cobra.OnlyValidArgs),
	}
	command.Flags().StringVar(&in.Project, "projeto", "", "only for the project in this `DIR`")
	command.Flags().BoolVar(&in.DryRun, "simular", false, "show the result and write nothing")
	return c.withSettings(command, func(args []string) (err error) {
		in.Dirs = c.garden.Dirs
		if in.Project != "" {
			in.Project, err = fsx.Folder("project", in.Project)
		}
		if err != nil {
			return err
		}
		return body(args)
	})
}

func (c *console) showInstalled(outcome deploy.Outcome, dryRun bool) {
	if outcome.ForWorktrees {
		c.showChange(outcome, dryRun, "install.worktrees", "install.worktrees-already")
		return
	}
	c.showChange(outcome, dryRun, "install.done", "install.already")
	if hook := outcome.Agent.Profile().Hook; hook.InstallNote != "" {
		c.Say(c.garden.Language().Pick(hook.InstallNote, hook.InstallNoteEN))
	}
	if outcome.DisabledBy != "" {
		c.Warn("%s has %s, so no hook will run", outcome.Path, outcome.DisabledBy)
	}
}

func (c *console) showChange(outcome deploy.Outcome, dryRun bool, changedKey, unchangedKey string) {
	switch {
	case !outcome.Changed:
		c.tell(unchangedKey, outcome.Path)
	case dryRun:
		c.tell("install.preview", outcome.Path, outcome.Hooks)
	case outcome.Backup != "":
		c.tell("install.backup", c.t(changedKey, outcome.Path), outcome.Backup)
	default:
		c.tell(changedKey, outcome.Path)
	}
}
