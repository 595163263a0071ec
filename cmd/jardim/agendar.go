package main

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/internal/setup/schedule"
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
		Use: "agendar", Short: "Schedule the weekly run (default: systemd if it answers, else cron)", Args: cobra.NoArgs,
		Example: "  jardim agendar --raiz ~/projetos --html\n  jardim agendar --quando '0 8 * * 5' --cron",
		RunE: c.inGarden(&f.settings, func(garden *pipeline.Garden, _ []string) error {
			all := []deploy.Scheduler{deploy.Systemd{Units: garden.Dirs.Units}, deploy.Crontab{Data: garden.Dirs.Data}}
			if f.show || f.remove {
				return c.existingSchedule(garden, all, &f)
			}
			job, err := f.job(garden)
			if err != nil {
				return err
			}
			if (deploy.Systemd{Units: garden.Dirs.Units}).KitTimerOn() {
				c.warn("the kit's jardineiro.timer is still on; turn it off with: systemctl --user disable --now jardineiro.timer")
			}
			if f.service {
				return c.serve(garden, job, f.dryRun)
			}
			return c.schedule(garden, all, job, &f)
		}),
	}
	addScope(command, &f.scope)
	f.addRanking(command)
	flags := command.Flags()
	flags.StringVar(&f.when, "quando", deploy.Monday, "a `CRON` expression")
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

// job pins today's choices as the arguments of `jardim run`.
func (f *scheduleFlags) job(garden *pipeline.Garden) (job deploy.Job, err error) {
	if job.When, err = deploy.ParseWhen(f.when); err != nil {
		return job, usage("--quando: %w", err)
	}
	self, err := deploy.Executable()
	if f.service {
		self, err = os.Executable() // it lasts as long as this process does
	}
	if err != nil {
		return job, err
	}
	scope, err := garden.Resolve(f.scope)
	job.Argv, job.Environment = []string{self, "run", "--agendado", "--pasta", garden.ReportFolder(f.folder)}, deploy.PinnedEnvironment()
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				job.Argv = append(job.Argv, flag, value)
			}
		}
	}
	add("--raiz", scope.Roots...)
	add("--sessoes", scope.Sessions...)
	add("--importar", scope.Imports...)
	add("--idioma", f.language.given)
	add("--top", f.top.given)
	add("--limite", f.threshold.given)
	if f.sil != "" {
		add("--sil", fsx.Abs(f.sil))
	}
	if scope.NoSessions {
		job.Argv = append(job.Argv, "--sem-sessoes")
	}
	if f.html {
		job.Argv = append(job.Argv, "--html")
	}
	return job, err
}

func (c *console) nextRuns(when deploy.When) {
	c.say("Next runs:")
	for at, n := when.Next(time.Now()), 0; n < 3; at, n = when.Next(at), n+1 {
		c.say("  %s", at.Format("Mon 2006-01-02 15:04 MST"))
	}
}

func (c *console) schedule(garden *pipeline.Garden, all []deploy.Scheduler, job deploy.Job, f *scheduleFlags) error {
	chosen := slices.IndexFunc(all, func(s deploy.Scheduler) bool {
		return s.Name() == "systemd" && f.systemd || s.Name() == "cron" && f.cron || !f.systemd && !f.cron && s.Available()
	})
	if chosen < 0 && !f.dryRun {
		return errors.New("neither a systemd user manager nor crontab is here; use `jardim agendar --servico`")
	}
	scheduler := all[max(0, chosen)]
	plan, err := scheduler.Plan(job)
	if err != nil {
		return err
	}
	if f.dryRun {
		c.say("%s", plan)
		c.nextRuns(job.When)
		return nil
	}
	if err := scheduler.Install(job); err != nil {
		return err
	}
	for _, other := range slices.Delete(all, chosen, chosen+1) { // or the report would be made twice
		if content, _ := other.Current(); content != "" {
			err = errors.Join(err, other.Remove())
			c.say("Removed the earlier %s schedule.", other.Name())
		}
	}
	c.say("Scheduled with %s (%s). Reports go to %s", scheduler.Name(), job.When, garden.ReportFolder(f.folder))
	c.nextRuns(job.When)
	return errors.Join(err, schedule.Update(garden.Dirs, func(state *schedule.State) { state.Since, state.Service, state.Failure = time.Now(), "", "" }))
}

func (c *console) existingSchedule(garden *pipeline.Garden, all []deploy.Scheduler, f *scheduleFlags) error {
	found := false
	for _, scheduler := range all {
		if f.systemd && scheduler.Name() != "systemd" || f.cron && scheduler.Name() != "cron" {
			continue
		}
		content, expression := scheduler.Current()
		if found = found || content != ""; content == "" {
			continue
		}
		if f.remove {
			if err := scheduler.Remove(); err != nil {
				return err
			}
			c.say("Removed the %s schedule.", scheduler.Name())
		} else if when, err := deploy.ParseWhen(expression); err == nil {
			c.say("%s", content)
			c.nextRuns(when)
		}
	}
	if !found {
		c.say("Nothing is scheduled.")
	}
	if f.remove && schedule.Read(garden.Dirs).Service != "" {
		return schedule.Update(garden.Dirs, func(state *schedule.State) { state.Service = "" })
	}
	return nil
}

// serve makes each run a process of its own, so that none can bring the scheduler down or keep its memory.
func (c *console) serve(garden *pipeline.Garden, job deploy.Job, dryRun bool) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if c.nextRuns(job.When); dryRun {
		return nil
	}
	return garden.Serve(ctx, job.When, func(ctx context.Context) error {
		run := exec.CommandContext(ctx, job.Argv[0], job.Argv[1:]...)
		run.Stdout, run.Stderr = c.stdout, c.stderr
		// On SIGTERM a run gets a moment to finish; killing it after that loses nothing.
		run.Cancel, run.WaitDelay = func() error { return os.ErrProcessDone }, 5*time.Second
		return run.Run()
	})
}
