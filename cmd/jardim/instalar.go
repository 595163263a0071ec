package main

import (
	"cmp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/doctor"
	"jardim/internal/rules/effect"
	"jardim/pipeline"
)

func (c *console) instalar() *cobra.Command {
	var in deploy.Installer
	var replaceKit bool
	in.ReplaceKit = func(script string, ruleFiles []string) (bool, error) {
		return c.session.ReplaceKit(script, ruleFiles, replaceKit, in.DryRun)
	}
	command := c.withInstaller(&in, "instalar", func(agents []string) error {
		done, err := in.Install(agents)
		var hooked []string
		for _, outcome := range done {
			c.showInstalled(outcome, in.DryRun)
			hooked = append(hooked, outcome.Agent.Name())
		}
		if err != nil {
			return err
		}
		if !in.DryRun {
			err = effect.NoteInstalled(in.Dirs, c.garden.Today)
		}
		skills, skillErr := in.InstallSkill(hooked)
		c.showSkills(skills, in.DryRun, "skill.done")
		if c.Interactive && !in.DryRun {
			c.finishSetUp()
		}
		return cmp.Or(err, skillErr)
	})
	command.Short = "Install the hook and the skill (default: for the agents found here), and offer the schedule"
	command.Flags().BoolVar(&replaceKit, "substituir-kit", false,
		"import the rules of the kit's gancho.py and take its place, without asking")
	return command
}

// finishSetUp offers the weekly run, and shows doctor's findings. Neither decides the exit code of instalar.
func (c *console) finishSetUp() {
	if err := c.offerSchedule(); err != nil {
		c.Warn("nothing was scheduled: %v", err)
	}
	c.Say("")
	c.showFindings(doctor.Examine(c.garden.Dirs, nil, time.Now()))
}

// offerSchedule schedules the last run again, if nothing is scheduled and the user agrees.
func (c *console) offerSchedule() (err error) {
	f := scheduleFlags{when: deploy.DefaultWhen, html: true}
	if !c.garden.HasRun() || len(f.system(c.garden).Current()) > 0 || deploy.ReadState(c.garden.Dirs).Service != "" {
		return nil
	}
	f.scope, err = c.garden.OrLast(f.scope)
	if f.scope.Discovered {
		f.scope = pipeline.Scope{NoSessions: f.scope.NoSessions}
	}
	if err != nil || !c.session.Confirm("install.schedule", c.garden.ReportFolder("")) {
		return err
	}
	return c.newSchedule(c.garden, &f)
}

func (c *console) desinstalar() *cobra.Command {
	var in deploy.Installer
	command := c.withInstaller(&in, "desinstalar", func(agents []string) error {
		done, err := in.Uninstall(agents)
		for _, outcome := range done {
			c.showChange(outcome, in.DryRun, "install.removed", "install.absent")
		}
		if err != nil {
			return err
		}
		skills, err := in.RemoveSkill(agents)
		c.showSkills(skills, in.DryRun, "skill.removed")
		return err
	})
	command.Short = "Remove jardim's hooks and its skill, and nothing else"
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

func (c *console) showSkills(outcomes []deploy.SkillOutcome, dryRun bool, changedKey string) {
	for _, outcome := range outcomes {
		switch {
		case outcome.Foreign:
			c.Warn("%s was not written by jardim, and is left as it is", outcome.Path)
		case !outcome.Changed:
			c.tell("skill.already", outcome.Path)
		case dryRun:
			c.tell(changedKey+".preview", outcome.Path)
		default:
			c.tell(changedKey, outcome.Path)
		}
	}
}
