package main

import (
	"io"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/hook"
	"jardim/pipeline"
	"jardim/report"
)

type retroFlags struct {
	settings
	output    delivery
	sil       string
	ask, keep bool
}

func (c *console) retro() *cobra.Command {
	var f retroFlags
	command := &cobra.Command{
		Use:   "retro [FILE]",
		Short: "Review one session (default: this project's latest)",
		Args:  cobra.MaximumNArgs(1),
		RunE: c.inGarden(&f.settings, func(garden *pipeline.Garden, args []string) error {
			if len(args) > 0 {
				return c.reviewSession(garden, args[0], &f)
			}
			latest, err := garden.LatestSession(fsx.Abs("."))
			if err != nil {
				return err
			}
			return c.reviewSession(garden, latest, &f)
		}),
	}
	f.addLanguage(command)
	f.output.addFlags(command, "print JSON")
	flags := command.Flags()
	flags.BoolVar(&f.ask, "pergunta", false, "add a request to paste into the agent")
	flags.StringVar(&f.sil, "sil", "", "file the findings in this `PROJECT`'s SIL Loop R")
	flags.BoolVar(&f.keep, hook.RetroFlag, false,
		"save it in the data folder, if it has a correction or a repeated error")
	return command
}

func (c *console) reviewSession(garden *pipeline.Garden, file string, f *retroFlags) error {
	if err := f.output.refuseInputs(file); err != nil {
		return err
	}
	retro, err := garden.Retro(file)
	if err != nil {
		return err
	}
	if f.keep {
		return garden.KeepRetro(retro)
	}
	if f.sil != "" {
		sent, err := garden.FileFindings(retro, f.sil)
		if err != nil {
			retro = retro.WithWarning(notSentToSIL(f.sil, err))
		} else {
			c.sentToSIL(sent)
		}
	}
	garden.Warn(retro.Snapshot)
	writeJSON := func(w io.Writer) error { return report.RetroJSON(w, retro, f.ask) }
	return c.deliver(f.output, report.Retro(retro, f.ask), writeJSON)
}
