package main

import (
	"errors"

	"github.com/spf13/cobra"

	"jardim/pipeline"
)

func (c *console) esquecer() *cobra.Command {
	command := &cobra.Command{Use: "esquecer --projeto P | --antes DATE", Short: "Delete stored evidence for good", Args: cobra.NoArgs}
	before := dateFlag()
	project := command.Flags().String("projeto", "", "all of this project's, by `NAME` or folder")
	command.Flags().Var(&before, "antes", "all from before this day")
	yes := command.Flags().Bool("sim", false, "do not ask")
	dryRun := command.Flags().Bool("simular", false, "only say how much")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error {
		if *project == "" && before.value == "" {
			return usage("say what to forget: --projeto P or --antes AAAA-MM-DD")
		}
		var loss pipeline.Loss
		agreed := false
		err := garden.Forget(pipeline.Forgetting{Project: *project, Before: before.value}, func(found pipeline.Loss) bool {
			loss = found
			c.say("%d record(s) and %d command(s) from %d file(s) match.", loss.Records, loss.Commands, loss.Sources)
			agreed = loss.Sources > 0 && !*dryRun && (*yes || c.confirm("Delete them from the store for good?"))
			return agreed
		})
		switch {
		case err != nil, *dryRun, loss.Sources == 0:
			return err
		case !agreed:
			return errors.New("nothing was deleted; add --sim to delete without being asked")
		}
		c.say("Deleted. Your own files, earlier reports and exports were not touched.")
		return nil
	})
	return command
}
