package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/rules/team"
	"jardim/pipeline"
)

func (c *console) portao() *cobra.Command {
	const short = "Hold the agent until a mechanical condition is met"
	return parent("portao", short, c.gateOn(), c.gateOff(), c.listGates())
}

// projectFolder is the folder given, or else the repository that holds the current one.
func projectFolder(given string) string {
	return fsx.Real(fsx.Abs(cmp.Or(given, project.Root(fsx.Abs(".")))))
}

func (c *console) gateOn() *cobra.Command {
	var g protection.Gate
	command := &cobra.Command{
		Use:       "ligar GATE",
		Short:     "Turn a gate on for a project",
		Long:      "Turns a gate on for a project:\n\n" + gate.Help(),
		Example:   "  jardim portao ligar teste --comando 'go test ./...'",
		Args:      cobra.ExactArgs(1),
		ValidArgs: gate.Names(),
		RunE: c.inGarden(&settings{}, func(_ *pipeline.Garden, args []string) error {
			g.Kind = protection.GateKind(text.Fold(args[0]))
			g.Project = projectFolder(g.Project)
			return c.turnGateOn(g)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&g.Project, "projeto", "", "the project's `DIR` (default: this repository)")
	flags.StringVar(&g.Command, "comando", "", fmt.Sprintf("the project's check, for %s", gate.Test))
	flags.StringArrayVar(&g.Paths, "caminho", nil,
		"run the check only for changes in this folder or `GLOB`; repeatable")
	flags.IntVar(&g.Seconds, "tempo", 0,
		fmt.Sprintf("the check's time limit in `SECONDS` (default %d)", gate.DefaultSeconds))
	return command
}

func (c *console) turnGateOn(g protection.Gate) error {
	if err := cmp.Or(gate.Validate(g), gate.CheckOptions(g)); err != nil {
		return usageError{err}
	}
	if _, err := fsx.Folder("project", g.Project); err != nil {
		return err
	}
	return c.session.SetGate(g, true)
}

func (c *console) gateOff() *cobra.Command {
	command := &cobra.Command{
		Use:       "desligar GATE",
		Short:     "Turn a gate off",
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		ValidArgs: gate.Names(),
	}
	folder := command.Flags().String("projeto", "", "the project's `DIR` (default: this repository)")
	command.RunE = c.inGarden(&settings{}, func(_ *pipeline.Garden, args []string) error {
		g := protection.Gate{Kind: protection.GateKind(args[0]), Project: projectFolder(*folder)}
		return c.session.SetGate(g, false)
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
		shown := []protection.Gate{} // never null in JSON
		for _, g := range all {
			if *folder == "" || g.Project == projectFolder(*folder) {
				shown = append(shown, g)
			}
		}
		if *asJSON {
			return printJSON(c, shown)
		}
		c.printGates(shown)
		return nil
	})
	return command
}

func (c *console) printGates(gates []protection.Gate) {
	if len(gates) == 0 {
		c.tell("gate.none")
	}
	for _, g := range gates {
		line := fmt.Sprintf("%s: %s %s %s", g.Project, g.Kind, g.Command, strings.Join(g.Paths, " "))
		if g.Repository != "" {
			line += " (" + team.File + ")"
		}
		c.Say(text.Line(line))
	}
}
