package main

import (
	"github.com/spf13/cobra"

	"jardim/internal/review"
	"jardim/pipeline"
)

func (c *console) marcar() *cobra.Command {
	return &cobra.Command{
		Use:   "marcar MESSAGE sim|nao",
		Short: "Say, for good, whether a message of yours is a correction",
		Long: "Say, for good, whether a message of yours is a correction.\n" +
			"MESSAGE is a correction's id, its place as the report shows it, or TRANSCRIPT:LINE.",
		Example: "  jardim marcar c3f9a01b2c4d5 nao\n  jardim marcar sessao.jsonl:42 sim",
		Args:    cobra.ExactArgs(2),
		RunE: c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
			answer := review.Word(args[1])
			if !review.Yes.Has(answer) && !review.No.Has(answer) {
				return usage("%q is neither sim nor nao", args[1])
			}
			decision, err := garden.Mark(args[0], review.Yes.Has(answer))
			if err != nil {
				return err
			}
			return c.session.Decide(decision)
		}),
	}
}
