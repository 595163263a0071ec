package main

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/doctor"
)

func (c *console) doctor() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up; exit 1 if there is a problem",
		Args:  cobra.NoArgs,
	}
	roots := command.Flags().StringArray("raiz", nil, "check this `DIR` instead of the configured roots; repeatable")
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = does(func([]string) error {
		dirs, err := config.FindDirs()
		if err != nil {
			return err
		}
		findings := doctor.Examine(dirs, *roots, time.Now())
		if *asJSON {
			err = printJSON(c, findings)
		} else {
			c.showFindings(findings)
		}
		if err == nil && slices.ContainsFunc(findings, doctor.Finding.IsProblem) {
			return errVerdict
		}
		return err
	})
	return command
}

func (c *console) showFindings(findings []doctor.Finding) {
	for _, f := range findings {
		detail := text.Line(f.Detail)
		switch {
		case f.IsProblem():
			c.say("PROBLEM  %-11s  %s\n%22sfix: %s", f.Subject, detail, "", text.Line(f.Fix))
		case f.Advice != "":
			c.say("note     %-11s  %s\n%22stry: %s", f.Subject, detail, "", text.Line(f.Advice))
		default:
			c.say("ok       %-11s  %s", f.Subject, detail)
		}
	}
}
