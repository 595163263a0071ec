package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/model/protection"
	"jardim/internal/rules/propose"
)

func (c *console) createRule() *cobra.Command {
	var given protection.Rule
	action := checked[protection.Action]{kind: "ACTION", parse: protection.ParseAction}
	command := &cobra.Command{
		Use:   "criar [GROUP]",
		Short: "Draft a rule from a group or from flags, replay it, and ask",
		Example: "  jardim ganchos criar g5e7d7dc4\n" +
			"  jardim ganchos criar --erro EADDRINUSE --mensagem 'Ask the system for a free port.'",
		Args: cobra.MaximumNArgs(1),
	}
	flags := command.Flags()
	flags.StringVar(&given.Pattern, "padrao", "", "a `REGEXP` for the command or the path")
	flags.StringVar(&given.Content, "conteudo", "", "a `REGEXP` for what the agent is about to write or run")
	flags.StringVar(&given.Error, "erro", "", "a `REGEXP` for the output of a call that failed")
	flags.StringVar(&given.Except, "exceto", "", "a `REGEXP` for the calls to leave alone")
	flags.StringVar(&given.Message, "mensagem", "", "the `TEXT` that the agent is told")
	flags.StringVar(&given.With, "por", "", "with --acao trocar, the `TEXT` that replaces the match")
	flags.Var(&action, "acao", "bloquear, trocar, perguntar, avisar or lembrar (default: bloquear on --padrao alone)")
	flags.StringVar(&given.ID, "id", "", "the rule's `NAME` (default: from its trigger)")
	flags.StringArrayVar(&given.Projects, "projeto", nil, "only in this `PROJECT`, name or folder; repeatable")
	flags.StringVar(&given.Tool, "ferramenta", "", "the `TOOLS` to watch, as in Edit|Write")
	agreed := flags.Bool("sim", false, "approve without asking")
	complete(command, "acao", "bloquear", "trocar", "perguntar", "avisar", "lembrar")
	return c.withSettings(command, func(args []string) error {
		if len(args) == 0 && (!given.HasTrigger() || given.Message == "") {
			return usage("give a GROUP, or --mensagem with one of --padrao, --conteudo and --erro")
		}
		given.Action = action.value
		err := c.session.Create(strings.Join(args, ""), given, *agreed)
		if errors.As(err, &propose.InvalidError{}) {
			return usageError{err}
		}
		return err
	})
}
