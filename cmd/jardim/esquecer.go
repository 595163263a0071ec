package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/pipeline"
)

type forgetFlags struct {
	project     string
	before      checked[string]
	yes, dryRun bool
}

func (c *console) esquecer() *cobra.Command {
	f := forgetFlags{before: dateFlag()}
	command := &cobra.Command{
		Use:   "esquecer --projeto P | --antes DATE",
		Short: "Delete stored evidence for good",
		Args:  cobra.NoArgs,
		RunE:  c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error { return c.forget(garden, &f) }),
	}
	flags := command.Flags()
	flags.StringVar(&f.project, "projeto", "", "all of this project's, by `NAME` or folder")
	flags.Var(&f.before, "antes", "all from before this day")
	flags.BoolVar(&f.yes, "sim", false, "do not ask")
	flags.BoolVar(&f.dryRun, "simular", false, "only say how much")
	return command
}

func (c *console) forget(garden *pipeline.Garden, f *forgetFlags) error {
	which := pipeline.Forgetting{Project: f.project, Before: f.before.value}
	if which == (pipeline.Forgetting{}) {
		return usage("say what to forget: --projeto P or --antes AAAA-MM-DD")
	}
	var asked, agreed bool
	err := garden.Forget(which, func(loss pipeline.Loss) bool {
		c.tell("forget.match", loss.Records, loss.Commands, loss.Sources)
		if len(loss.Off) > 0 {
			c.tell("forget.off", text.Line(strings.Join(loss.Off, " ")))
		}
		if len(loss.Left) > 0 {
			c.tell("forget.left", text.Line(strings.Join(loss.Left, " ")))
		}
		asked = loss.Sources > 0 && !f.dryRun
		agreed = asked && (f.yes || c.session.Confirm("forget.ask"))
		return agreed
	})
	if err != nil || !asked {
		return err
	}
	if !agreed {
		return errors.New("nothing was deleted; add --sim to delete without being asked")
	}
	c.tell("forget.done")
	return nil
}
