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
		Use:     "licao --evidencia ID|FILE:LINE [[PROBLEM] FIX]",
		Short:   "Add a row, backed by evidence, to the project's FALHAS.md",
		Example: "  jardim licao --evidencia sessao.jsonl:42 --problema 'python não existe' --correcao 'usar python3'",
		Args:    cobra.MaximumNArgs(2),
		RunE: c.inGarden(&s, func(garden *pipeline.Garden, args []string) error {
			return c.addLesson(garden, withOperands(lesson, args))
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

// withOperands takes the last operand for the fix, unless a flag gave it, and one before that for the problem.
func withOperands(lesson pipeline.Lesson, args []string) pipeline.Lesson {
	if last := len(args) - 1; last >= 0 && lesson.Fix == "" {
		lesson.Fix = args[last]
		args = args[:last]
	}
	if len(args) > 0 {
		lesson.Problem = args[0]
	}
	return lesson
}

func (c *console) addLesson(garden *pipeline.Garden, lesson pipeline.Lesson) (err error) {
	if lesson.Evidence != "" && strings.TrimSpace(lesson.Fix) == "" {
		return usage("give the smallest fix with --correcao")
	}
	lesson.Folder, err = fsx.Folder("project", projectFolder(lesson.Folder))
	if err != nil {
		return err
	}
	place, added, err := garden.AddLesson(lesson)
	if err != nil {
		return err
	}
	if added {
		c.Say(place)
	} else {
		c.tell("lesson.cited", place)
	}
	return nil
}
