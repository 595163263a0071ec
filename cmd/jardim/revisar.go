package main

import "github.com/spf13/cobra"

func (c *console) revisar() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "revisar",
		Short: "Go through the report's queue and the proposals, and decide on each",
		Args:  cobra.NoArgs,
	}, func([]string) error { return c.session.Review() })
}
