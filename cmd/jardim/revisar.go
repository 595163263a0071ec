package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func (c *console) revisar() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "revisar",
		Short: "Go through the report's queue and the proposals, and decide on each",
		Args:  cobra.NoArgs,
	}, func([]string) error { return c.session.Review() })
}

func (c *console) desfazer() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "desfazer [DECISION|GROUP|RULE]",
		Short: "Undo your latest decision of any kind, or the latest about one thing",
		Args:  cobra.MaximumNArgs(1),
	}, func(args []string) error { return c.session.Undo(strings.Join(args, "")) })
}
