package main

import (
	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/hook"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) retro() *cobra.Command {
	var s settings
	var output, sil string
	var ask, asJSON, keep bool
	command := &cobra.Command{
		Use: "retro [FILE]", Short: "Review one session (default: this project's latest)", Args: cobra.MaximumNArgs(1),
		RunE: c.inGarden(&s, func(garden *pipeline.Garden, args []string) error {
			if len(args) == 0 {
				latest, err := garden.LatestSession(fsx.Abs("."))
				if err != nil {
					return err
				}
				args = []string{latest}
			}
			if err := keepInputs(output, args...); err != nil {
				return err
			}
			retro, err := garden.Retro(args[0])
			if err != nil {
				return err
			}
			if keep {
				return garden.KeepRetro(retro)
			}
			if sil != "" {
				c.reportSIL(retro.Overview, sil)(garden.FileFindings(retro, sil))
			}
			garden.Warn(retro.Overview)
			return c.deliver(report.Retro(retro, ask), output, asJSON, func() error { return report.RetroJSON(c.stdout, retro, ask) })
		}),
	}
	s.addLanguage(command)
	flags := command.Flags()
	flags.BoolVar(&ask, "pergunta", false, "add a request to paste into the agent")
	flags.StringVar(&output, "saida", "", "write to this `FILE` instead of stdout")
	flags.StringVar(&sil, "sil", "", "file the findings in this `PROJECT`'s SIL Loop R")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	flags.BoolVar(&keep, hook.RetroFlag, false, "save it in the data folder, if it has a correction or a repeated error")
	return command
}
