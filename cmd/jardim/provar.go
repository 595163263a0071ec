package main

import (
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/verify/proof"
	"jardim/pipeline"
)

func (c *console) provar() *cobra.Command {
	request := proof.Request{Stderr: c.stderr}
	command := &cobra.Command{
		Use: "provar [DIR]", Short: "Tell the criteria that have a test from those whose test passed", Args: cobra.MaximumNArgs(1),
		Example: "  jardim provar --comando 'go test -json ./...' --ci",
	}
	flags := command.Flags()
	flags.StringVar(&request.Results, "resultados", "", "a `FILE` of go test -json, JUnit XML or TAP")
	flags.StringVar(&request.Command, "comando", "", "a command that prints such results, or writes --resultados")
	flags.BoolVar(&request.Tasks, "ci", false, "exit 1 unless all is proven, no tag is orphaned, and tasks agree with commits")
	asJSON := flags.Bool("json", false, "print JSON")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) (err error) {
		if request.Dir, err = fsx.Folder("project", append(args, ".")[0]); err != nil {
			return err
		}
		found, err := proof.Check(garden.Dirs, request)
		if err != nil {
			return err
		}
		if len(found.Lessons) > 0 {
			if err := garden.CheckLessonTags(found); err != nil {
				return err
			}
		}
		if *asJSON {
			err = printJSON(c, found)
		} else {
			err = c.printProof(found)
		}
		if err == nil && (found.CommandFailed || request.Tasks && !found.OK) {
			return errVerdict
		}
		return err
	})
	return command
}

func (c *console) printProof(found *proof.Report) error {
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	if len(found.Features) > 0 {
		fmt.Fprintln(table, "feature\tcritérios\tcom-teste\tprovados\tsuposições\tperguntas")
	}
	for _, f := range found.Features {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\n", text.Line(f.Name), f.Count, f.WithTest, f.Proven, len(f.Assumptions), len(f.Questions))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	for _, f := range found.Features {
		for _, open := range slices.Concat(f.Assumptions, f.Questions) {
			c.say("open: %s %s", open.ID, open.Title)
		}
	}
	for _, lesson := range found.Lessons {
		c.say("lição %s: %s", lesson.ID, lesson.State)
	}
	if !found.OK {
		c.listed("Not proven:", found.Problems)
	}
	return nil
}
