package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/verify/proof"
	"jardim/pipeline"
)

func (c *console) provar() *cobra.Command {
	request := proof.Request{
		Stderr: c.Stderr,
		Warn:   func(warning text.Warning) { c.Warn("%v", warning) },
	}
	command := &cobra.Command{
		Use:     "provar [DIR]",
		Short:   "Tell the criteria that have a test from those whose test passed",
		Example: "  jardim provar --comando 'go test -json ./...' --ci",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := command.Flags()
	flags.StringVar(&request.Results, "resultados", "", "a `FILE` of go test -json, JUnit XML or TAP")
	flags.StringVar(&request.Command, "comando", "", "a command that prints such results, or writes --resultados")
	flags.BoolVar(&request.Tasks, "ci", false,
		"exit 1 unless all is proven, no tag is orphaned, and tasks agree with commits")
	asJSON := flags.Bool("json", false, "print JSON")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
		request.Dir = "."
		if len(args) > 0 {
			request.Dir = args[0]
		}
		found, err := checkProof(garden, request)
		if err != nil {
			return err
		}
		if err := c.printProof(found, *asJSON); err != nil {
			return err
		}
		failsCI := request.Tasks && !found.OK
		if found.CommandFailed || failsCI {
			return errVerdict
		}
		return nil
	})
	return command
}

func checkProof(garden *pipeline.Garden, request proof.Request) (*proof.Report, error) {
	dir, err := fsx.Folder("project", request.Dir)
	if err != nil {
		return nil, err
	}
	request.Dir = dir
	found, err := proof.Check(garden.Dirs, request)
	if err != nil || len(found.Lessons) == 0 {
		return found, err
	}
	return found, garden.CheckLessonTags(found)
}

func (c *console) printFeatures(features []proof.Feature) error {
	if len(features) == 0 {
		return nil
	}
	table := tabwriter.NewWriter(c.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.ReplaceAll(c.t("proof.columns"), "|", "\t"))
	for _, f := range features {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\n",
			text.Line(f.Name), f.Count, f.WithTest, f.Proven, len(f.Assumptions), len(f.Questions))
	}
	return table.Flush()
}

func (c *console) printProof(found *proof.Report, asJSON bool) error {
	if asJSON {
		return printJSON(c, found)
	}
	if err := c.printFeatures(found.Features); err != nil {
		return err
	}
	for _, f := range found.Features {
		for _, open := range slices.Concat(f.Assumptions, f.Questions) {
			c.tell("proof.open", open.ID, open.Title)
		}
	}
	for _, lesson := range found.Lessons {
		c.tell("proof.lesson", lesson.ID, lesson.State)
	}
	if !found.OK {
		c.listed(c.t("proof.unproven"), found.Problems)
	}
	return nil
}
