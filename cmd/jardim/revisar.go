package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func (c *console) revisar() *cobra.Command {
	command := &cobra.Command{
		Use:   "revisar",
		Short: "Go through the report's queue and the proposals, and decide on each",
		Args:  cobra.NoArgs,
	}
	withResting := command.Flags().Bool("completo", false, "also the mistakes that are old, or protected and quiet")
	return c.withSettings(command, func([]string) error { return c.session.Review(*withResting) })
}

func (c *console) desfazer() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "desfazer [DECISION|GROUP|RULE]",
		Short: "Undo your latest decision of any kind, or the latest about one thing",
		Args:  cobra.MaximumNArgs(1),
	}, func(args []string) error { return c.session.Undo(strings.Join(args, "")) })
}
