package main

import (
	"slices"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/store/table"
	"jardim/pipeline"
)

func (c *console) exportar() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "exportar DIR",
		Short: "Write the last run's records, groups and commands as tables",
		Args:  cobra.ExactArgs(1),
	}
	format := command.Flags().String("formato", "arrow", "arrow, csv or jsonl")
	complete(command, "formato", table.Formats...)
	s.addLanguage(command)
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, args []string) error {
		if !slices.Contains(table.Formats, *format) {
			return usage("--formato %q: use arrow, csv or jsonl", *format)
		}
		found, err := garden.Latest()
		if err != nil {
			return err
		}
		folder := fsx.Abs(args[0])
		if err := pipeline.Export(found, folder, *format); err != nil {
			return err
		}
		c.tell("exported", len(found.Records), len(found.Groups), len(found.Commands), folder)
		return nil
	})
	return command
}
