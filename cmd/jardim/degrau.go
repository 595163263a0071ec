package main

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) degrau() *cobra.Command {
	var s settings
	var output string
	var asJSON bool
	command := &cobra.Command{
		Use: "degrau FILE...", Short: "Rank the repeats in some lesson files", Args: cobra.MinimumNArgs(1),
		Example: "  jardim degrau */FALHAS.md",
		RunE: c.inGarden(&s, func(garden *pipeline.Garden, files []string) error {
			if err := keepInputs(output, files...); err != nil {
				return err
			}
			found, err := garden.Ladder(files)
			if err != nil {
				return err
			}
			garden.Warn(found)
			return c.deliver(report.Ladder(found, fsx.Abs(filepath.Dir(output))), output, asJSON, func() error { return report.JSON(c.stdout, found) })
		}),
	}
	s.addRanking(command)
	s.addDate(command)
	command.Flags().StringVar(&output, "saida", "", "write to this `FILE` instead of stdout")
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON, as run does")
	return command
}

// keepInputs refuses an output that would replace a file being read.
func keepInputs(output string, inputs ...string) error {
	for _, input := range inputs {
		if output != "" && fsx.Real(fsx.Abs(input)) == fsx.Real(fsx.Abs(output)) {
			return usage("--saida %s would overwrite a file being read", output)
		}
	}
	return nil
}

// deliver writes the document where it was asked for; JSON takes its place on stdout.
func (c *console) deliver(document []byte, output string, asJSON bool, printJSON func() error) error {
	if !asJSON || output != "" && output != "-" {
		if err := c.emit(document, output); err != nil || !asJSON {
			return err
		}
	}
	return printJSON()
}
