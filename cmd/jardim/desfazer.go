package main

import (
	"strings"

	"github.com/spf13/cobra"
)

func (c *console) desfazer() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "desfazer [DECISION|GROUP|RULE]",
		Short: "Undo your latest decision of any kind, or the latest about one thing",
		Args:  cobra.MaximumNArgs(1),
	}, func(args []string) error { return c.session.Undo(strings.Join(args, "")) })
}
