package main

import (
	"cmp"
	"fmt"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/base/text"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
)

func (c *console) ganchos() *cobra.Command {
	return parent("ganchos", "Review proposed rules, and manage the active ones",
		c.listRules(), c.review(),
		c.byID("aprovar", "Approve proposals, or turn rules back on", active, approval.Desk.ApproveID),
		c.byID("rejeitar", "Reject proposals for good", "rejected", approval.Desk.RejectID),
		c.byID("desligar", "Switch rules off, the built-in one too", "off", approval.Desk.SwitchOffID),
		c.testRules())
}

func deskOf(garden *pipeline.Garden) approval.Desk { return approval.Desk{Dirs: garden.Dirs} }

func (c *console) listRules() *cobra.Command {
	command := &cobra.Command{
		Use:   "listar",
		Short: "List rules and proposals, with their state and hits",
		Args:  cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error {
		statuses, faults, err := deskOf(garden).Statuses(garden.Settings.Wrappers)
		if err != nil {
			return err
		}
		c.warnOfAll(faults)
		if *asJSON {
			return printJSON(c, statuses)
		}
		return c.printStatuses(statuses)
	})
	return command
}

func (c *console) warnOfAll(faults []text.Warning) {
	for _, fault := range faults {
		c.warn("%v", fault)
	}
}

func (c *console) printStatuses(statuses []approval.Status) error {
	const patternLimit = 60
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTATE\tACTION\tHITS\tLAST HIT\tPATTERN")
	for _, s := range statuses {
		pattern := text.Cut(text.Line(s.Pattern), patternLimit)
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n",
			text.Line(s.ID), s.State, s.Does(), s.Hits, cmp.Or(s.LastHit, "-"), pattern)
	}
	return table.Flush()
}

// active is what an approved rule is said to be.
const active = "active"

// ruleChange is one of the desk's decisions.
type ruleChange func(desk approval.Desk, id, today string) error

func (c *console) byID(name, short, outcome string, change ruleChange) *cobra.Command {
	var s settings
	command := &cobra.Command{Use: name + " ID...", Short: short, Args: cobra.MinimumNArgs(1)}
	s.addDate(command)
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, ids []string) error {
		for _, id := range ids {
			if err := change(deskOf(garden), id, garden.Today); err != nil {
				return err
			}
			c.say("%s: %s", id, outcome)
		}
		if outcome == active {
			c.remindToInstall(garden, "")
		}
		return nil
	})
	return command
}

func (c *console) remindToInstall(garden *pipeline.Garden, project string) {
	if !deploy.InstalledForAny(garden.Dirs, project) {
		c.warn("this protects nothing until the hook is installed: jardim instalar")
	}
}
