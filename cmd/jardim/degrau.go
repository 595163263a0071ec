package main

import (
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) degrau() *cobra.Command {
	var s settings
	var output delivery
	command := &cobra.Command{
		Use:     "degrau FILE...",
		Short:   "Rank the repeats in some lesson files",
		Example: "  jardim degrau */FALHAS.md",
		Args:    cobra.MinimumNArgs(1),
	}
	s.addRanking(command)
	s.addDate(command)
	output.addFlags(command, "print JSON, as run does")
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, files []string) error {
		if err := output.refuseInputs(files...); err != nil {
			return err
		}
		found, err := garden.Ladder(files)
		if err != nil {
			return err
		}
		garden.Warn(found)
		document := report.Ladder(found, fsx.Abs(filepath.Dir(output.file)))
		return c.deliver(output, document, func(w io.Writer) error { return report.JSON(w, found) })
	})
	return command
}
