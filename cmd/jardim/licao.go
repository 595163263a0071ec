package main

import (
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/pipeline"
)

func (c *console) licao() *cobra.Command {
	var s settings
	var lesson pipeline.Lesson
	command := &cobra.Command{
		Use: "licao --evidencia ID|FILE:LINE [[PROBLEM] FIX]", Short: "Add a row, backed by evidence, to the project's FALHAS.md", Args: cobra.MaximumNArgs(2),
		Example: "  jardim licao --evidencia sessao.jsonl:42 --problema 'python não existe' --correcao 'usar python3'",
		RunE: c.inGarden(&s, func(garden *pipeline.Garden, args []string) (err error) {
			if len(args) > 0 && lesson.Fix == "" {
				lesson.Fix, args = args[len(args)-1], args[:len(args)-1]
			}
			if len(args) > 0 {
				lesson.Problem = args[0]
			}
			if lesson.Evidence != "" && strings.TrimSpace(lesson.Fix) == "" {
				return usage("give the smallest fix with --correcao")
			}
			if lesson.Folder, err = fsx.Folder("project", projectFolder(lesson.Folder)); err != nil {
				return err
			}
			place, added, err := garden.AddLesson(lesson)
			if err == nil && added {
				c.say("%s", place)
			} else if err == nil {
				c.say("%s already cites this evidence; nothing was added", place)
			}
			return err
		}),
	}
	flags := command.Flags()
	flags.StringVar(&lesson.Evidence, "evidencia", "", "a record's id, or a transcript's FILE:LINE")
	flags.StringVar(&lesson.Problem, "problema", "", "what broke (default: the evidence's own words)")
	flags.StringVar(&lesson.Fix, "correcao", "", "the smallest fix")
	flags.StringVar(&lesson.Origin, "tipo", "", "prompt or infra (default: infra for a tool error)")
	flags.StringVar(&lesson.Folder, "projeto", "", "the project's `DIR` (default: this repository)")
	s.addDate(command)
	return command
}
