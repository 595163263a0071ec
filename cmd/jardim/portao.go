package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/setup/project"
	"jardim/pipeline"
)

func (c *console) portao() *cobra.Command {
	return parent("portao", "Hold the agent until a mechanical condition is met", c.gateOn(), c.gateOff(), c.listGates())
}

const gatesHelp = `  teste       at Stop, while the project's check (--comando) fails
  pendencias  at Stop, while TODO.md has open items
  execucao    at Stop, once, if code was edited and never run
  previsao    before code is executed, until the turn has a prediction`

var gateNames = []string{string(gate.Test), string(gate.Todo), string(gate.Execution), string(gate.Prediction)}

// projectFolder is the folder given, or else the repository that holds the current one.
func projectFolder(given string) string {
	return fsx.Real(fsx.Abs(cmp.Or(given, project.Root(fsx.Abs(".")))))
}

func (c *console) gateOn() *cobra.Command {
	var g gate.Gate
	command := &cobra.Command{
		Use: "ligar GATE", Short: "Turn a gate on for a project", Long: "Turns a gate on for a project:\n\n" + gatesHelp,
		Args: cobra.ExactArgs(1), ValidArgs: gateNames, Example: "  jardim portao ligar teste --comando 'go test ./...'",
		RunE: c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
			g.Kind, g.Project = gate.Kind(text.Fold(args[0])), projectFolder(g.Project)
			if err := g.Validate(); err != nil {
				return usageError{err}
			}
			if g.Kind != gate.Test && (g.Command != "" || len(g.Paths) > 0 || g.Seconds != 0) {
				return usage("--comando, --caminho and --tempo belong to the gate teste")
			}
			if _, err := fsx.Folder("project", g.Project); err != nil {
				return err
			}
			if _, err := gate.Set(garden.Dirs, g, true); err != nil {
				return err
			}
			c.say("%s: on in %s", g.Kind, g.Project)
			c.remindToInstall(garden, g.Project)
			return nil
		}),
	}
	flags := command.Flags()
	flags.StringVar(&g.Project, "projeto", "", "the project's `DIR` (default: this repository)")
	flags.StringVar(&g.Command, "comando", "", "the project's check, for teste")
	flags.StringArrayVar(&g.Paths, "caminho", nil, "run the check only for changes in this folder or `GLOB`; repeatable")
	flags.IntVar(&g.Seconds, "tempo", 0, fmt.Sprintf("the check's time limit in `SECONDS` (default %d)", gate.DefaultSeconds))
	return command
}

func (c *console) gateOff() *cobra.Command {
	command := &cobra.Command{Use: "desligar GATE", Short: "Turn a gate off", ValidArgs: gateNames, Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs)}
	folder := command.Flags().String("projeto", "", "the project's `DIR` (default: this repository)")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
		g := gate.Gate{Kind: gate.Kind(args[0]), Project: projectFolder(*folder)}
		wasOn, err := gate.Set(garden.Dirs, g, false)
		if err == nil && wasOn {
			c.say("%s: off in %s", g.Kind, g.Project)
		} else if err == nil {
			c.say("%s: was not on in %s", g.Kind, g.Project)
		}
		return err
	})
	return command
}

func (c *console) listGates() *cobra.Command {
	command := &cobra.Command{Use: "listar", Short: "List the gates that are on", Args: cobra.NoArgs}
	folder := command.Flags().String("projeto", "", "only those of this `DIR`")
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error {
		all, err := gate.Load(garden.Dirs)
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(append([]gate.Gate{}, all...), func(g gate.Gate) bool { return *folder != "" && g.Project != projectFolder(*folder) })
		if *asJSON {
			return printJSON(c, all)
		}
		for _, g := range all {
			c.say("%s", text.Line(fmt.Sprintf("%s: %s %s %s", g.Project, g.Kind, g.Command, strings.Join(g.Paths, " "))))
		}
		if len(all) == 0 {
			c.say("No gate is on.")
		}
		return nil
	})
	return command
}
