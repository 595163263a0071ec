package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/base/proc"
	"jardim/internal/model/record"
	"jardim/pipeline"
	"jardim/report"
)

// jobLimit keeps a job within the longest command line of any system.
const jobLimit = 28 << 10

type fixFlags struct {
	settings
	project, agent, check string
	freeze                []string
	rung                  checked[record.Rung]
	limit                 time.Duration
	again, yes            bool
}

func (c *console) consertar() *cobra.Command {
	f := fixFlags{rung: checked[record.Rung]{kind: "RUNG", parse: record.ParseRung}}
	command := &cobra.Command{
		Use:   "consertar GROUP",
		Short: "Print the job of making a mistake impossible, and judge its check",
		Example: "  jardim consertar g714b36bb --com " + agent.Default().Name() + "\n" +
			"  jardim consertar g714b36bb --prova 'sh check.sh' --degrau arquitetura\n" +
			"  jardim consertar --conferir",
		Args: cobra.MaximumNArgs(1),
	}
	f.addLanguage(command)
	flags := command.Flags()
	flags.StringVar(&f.project, "projeto", "", "the project, by `NAME` or folder (default: this one, or an open one)")
	flags.StringVar(&f.agent, "com", "", "open this `AGENT` on the job: "+strings.Join(agent.Names(), ", "))
	flags.StringVar(&f.check, "prova", "", "run this `COMMAND` here; it must be seen red, and later green")
	flags.StringArrayVar(&f.freeze, "congelar", nil,
		"a `FILE` or folder that must not change after the red run (default: the check's script and the tagged tests)")
	flags.Var(&f.rung, "degrau", "the rung that the fix reaches (default teste)")
	flags.DurationVar(&f.limit, "tempo", 10*time.Minute, "the time limit of a check")
	flags.BoolVar(&f.again, "conferir", false, "show the stored checks, and run them again")
	flags.BoolVar(&f.yes, "sim", false, "with --conferir, run them without asking")
	command.MarkFlagsMutuallyExclusive("com", "prova", "conferir")
	command.RunE = c.inGarden(&f.settings, func(garden *pipeline.Garden, args []string) error {
		proves := flags.Changed("prova")
		switch {
		case f.limit <= 0:
			return usage("--tempo must be above zero")
		case !proves && (flags.Changed("degrau") || flags.Changed("congelar")):
			return usage("--degrau and --congelar go with --prova")
		case f.again:
			return c.checkAgain(garden, &f, strings.Join(args, ""))
		case len(args) == 0:
			return usage("name a group; the report and `jardim grupos listar` show them")
		case proves:
			return c.tryCheck(garden, &f, args[0], flags.Changed("degrau"))
		}
		return c.giveJob(garden, &f, args[0])
	})
	return command
}

func (c *console) giveJob(garden *pipeline.Garden, f *fixFlags, id string) error {
	client, isAgent := agent.Named(f.agent)
	if f.agent != "" && !isAgent {
		return usage("--com %q is none of %s", f.agent, strings.Join(agent.Names(), ", "))
	}
	found, err := garden.Groups()
	if err != nil {
		return err
	}
	job, err := pipeline.Job(found, id, f.project)
	if err != nil {
		return err
	}
	if f.agent == "" {
		c.Say(transcript.JobMark + "\n" + report.Job(job, 0))
		return nil
	}
	folder := found.Folders[job.Project]
	switch {
	case found.Withheld[job.Project]:
		return fmt.Errorf("%s is in fora, so jardim sends nothing of it; without --com it prints the job", job.Project)
	case !fsx.IsDir(folder):
		return fmt.Errorf("%s has no folder on this machine; choose another project with --projeto", job.Project)
	}
	argv := append(strings.Fields(string(client.Profile().Opens)), transcript.JobMark+"\n"+report.Job(job, jobLimit))
	if err := proc.Interactive(folder, argv...); err != nil {
		return fmt.Errorf("%s: %w", argv[0], err)
	}
	return nil
}
