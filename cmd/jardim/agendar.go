package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/pipeline"
)

type scheduleFlags struct {
	settings
	scope                        pipeline.Scope
	when, folder, sil            string
	systemd, cron, service, html bool
	show, remove, dryRun         bool
}

func (c *console) agendar() *cobra.Command {
	var f scheduleFlags
	command := &cobra.Command{
		Use:     "agendar",
		Short:   "Schedule the weekly run (default: systemd, launchd or a Windows task, else cron)",
		Example: "  jardim agendar --raiz ~/projetos --html\n  jardim agendar --quando '0 8 * * 5' --cron",
		Args:    cobra.NoArgs,
		RunE: c.inGarden(&f.settings, func(garden *pipeline.Garden, _ []string) error {
			switch {
			case f.show:
				c.showSchedule(f.system(garden))
				return nil
			case f.remove:
				return c.removeSchedule(f.system(garden))
			}
			return c.newSchedule(garden, &f)
		}),
	}
	addScope(command, &f.scope)
	f.addRanking(command)
	flags := command.Flags()
	flags.StringVar(&f.when, "quando", deploy.DefaultWhen, "a `CRON` expression")
	flags.StringVar(&f.folder, "pasta", "", "the reports' `DIR` (default from config, else ./jardim)")
	flags.StringVar(&f.sil, "sil", "", "as in run")
	flags.BoolVar(&f.html, "html", false, "as in run")
	flags.BoolVar(&f.systemd, "systemd", false, "use a systemd user timer")
	flags.BoolVar(&f.cron, "cron", false, "use a crontab line")
	flags.BoolVar(&f.service, "servico", false, "stay in the foreground and run on schedule")
	flags.BoolVar(&f.show, "mostrar", false, "show what is installed")
	flags.BoolVar(&f.remove, "remover", false, "remove what is installed")
	flags.BoolVar(&f.dryRun, "simular", false, "show what would be installed")
	command.MarkFlagsMutuallyExclusive("systemd", "cron", "servico")
	command.MarkFlagsMutuallyExclusive("mostrar", "remover", "simular")
	return command
}

func (f *scheduleFlags) system(garden *pipeline.Garden) deploy.System {
	system := deploy.System{Dirs: garden.Dirs}
	if f.systemd {
		system.Only = deploy.Systemd{}.Name()
	} else if f.cron {
		system.Only = deploy.Crontab{}.Name()
	}
	return system
}

// job returns the command to schedule, with today's flags written into it.
func (f *scheduleFlags) job(garden *pipeline.Garden) (deploy.Job, error) {
	when, err := deploy.ParseWhen(f.when)
	if err != nil {
		return deploy.Job{}, usage("--quando: %w", err)
	}
	program, err := f.program()
	if err != nil {
		return deploy.Job{}, err
	}
	scope, err := garden.Resolve(f.scope)
	if err != nil {
		return deploy.Job{}, err
	}
	argv := []string{program, "run", "--agendado", "--pasta", garden.ReportFolder(f.folder)}
	argv = append(argv, f.runOptions(scope)...)
	return deploy.Job{When: when, Argv: argv, Environment: deploy.PinnedEnvironment()}, nil
}

func (f *scheduleFlags) program() (string, error) {
	if f.service {
		return os.Executable() // go run deletes it on exit
	}
	return deploy.Executable()
}

// runOptions spells the choices as options of `jardim run`.
func (f *scheduleFlags) runOptions(scope pipeline.Scope) []string {
	var options []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				options = append(options, flag, value)
			}
		}
	}
	if !scope.Discovered { // otherwise each run finds the roots again
		add("--raiz", scope.Roots...)
	}
	add("--sessoes", scope.Sessions...)
	add("--importar", scope.Imports...)
	add("--idioma", f.language.given)
	add("--top", f.top.given)
	add("--limite", f.threshold.given)
	if f.sil != "" {
		add("--sil", fsx.Abs(f.sil))
	}
	if scope.NoSessions {
		options = append(options, "--sem-sessoes")
	}
	if f.html {
		options = append(options, "--html")
	}
	return options
}

func (c *console) newSchedule(garden *pipeline.Garden, f *scheduleFlags) error {
	job, err := f.job(garden)
	if err != nil {
		return err
	}
	if (deploy.Systemd{Units: garden.Dirs.Units}).KitTimerOn() {
		c.Warn("the kit's jardineiro.timer is still on; " +
			"turn it off with: systemctl --user disable --now jardineiro.timer")
	}
	switch {
	case f.service:
		return c.serve(garden, job, f.dryRun)
	case f.dryRun:
		return c.planSchedule(f.system(garden), job)
	}
	return c.installSchedule(f.system(garden), job, garden.ReportFolder(f.folder))
}

func (c *console) serve(garden *pipeline.Garden, job deploy.Job, dryRun bool) error {
	ctx, stop := untilInterrupted()
	defer stop()
	c.nextRuns(job.When)
	if dryRun {
		return nil
	}
	run := deploy.InOwnProcess(job.Argv, c.Stdout, c.Stderr)
	return deploy.Serve(ctx, garden.Dirs, job.When, run, c.Stderr)
}

func (c *console) planSchedule(system deploy.System, job deploy.Job) error {
	plan, err := system.Plan(job)
	if err != nil {
		return err
	}
	c.Say(plan)
	c.nextRuns(job.When)
	return nil
}

func (c *console) installSchedule(system deploy.System, job deploy.Job, reports string) error {
	done, err := system.Install(job)
	if done.With == "" {
		return err
	}
	for _, name := range done.Replaced {
		c.tell("schedule.replaced", name)
	}
	c.tell("schedule.done", done.With, job.When, reports)
	c.nextRuns(job.When)
	return err
}

func (c *console) showSchedule(system deploy.System) {
	entries := system.Current()
	if len(entries) == 0 {
		c.tell("schedule.none")
	}
	for _, entry := range entries {
		if when, err := deploy.ParseWhen(entry.Expression); err == nil {
			c.Say(entry.Content)
			c.nextRuns(when)
		}
	}
}

func (c *console) removeSchedule(system deploy.System) error {
	removed, err := system.Remove()
	for _, name := range removed {
		c.tell("schedule.removed", name)
	}
	if err != nil {
		return err
	}
	if len(removed) == 0 {
		c.tell("schedule.none")
	}
	return deploy.ForgetService(system.Dirs)
}

func (c *console) nextRuns(when deploy.When) {
	const shown = 3
	c.tell("schedule.next")
	at := time.Now()
	for range shown {
		at = when.Next(at)
		c.say("  %s", at.Format("Mon 2006-01-02 15:04 MST")) // as systemd writes a time
	}
}
