package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/rules/team"
)

func (c *console) confiar() *cobra.Command {
	command := &cobra.Command{
		Use:   "confiar [DIR]",
		Short: "Show a repository's shared rules, and let this version of them act; exit 1 if you say no",
		Args:  cobra.MaximumNArgs(1),
	}
	agreed := command.Flags().Bool("sim", false, "trust without asking")
	remove := command.Flags().Bool("remover", false, "stop trusting the repository")
	command.MarkFlagsMutuallyExclusive("sim", "remover")
	return c.withSettings(command, func(args []string) error {
		named := cmp.Or(strings.Join(args, ""), ".")
		if *remove {
			return c.session.Distrust(fsx.Abs(named))
		}
		folder, err := fsx.Folder("repository", named)
		if err != nil {
			return err
		}
		isTrusted, err := c.session.Trust(folder, *agreed)
		if err == nil && !isTrusted {
			return errVerdict
		}
		return err
	})
}

func (c *console) shareRules() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "compartilhar [ID...]",
		Short: "Write rules, and this project's gates, into the repository's " + team.File,
	}, func(ids []string) error { return c.session.Share(fsx.Abs("."), ids) })
}
