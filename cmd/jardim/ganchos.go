package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/base/text"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
)

func (c *console) ganchos() *cobra.Command {
	return parent("ganchos", "Review proposed rules, and manage the active ones",
		c.listRules(), c.review(), c.approveCommand(), c.createRule(),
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
	const triggerLimit = 80
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tSTATE\tACTION\tHITS\tLAST HIT\tTRIGGER")
	for _, s := range statuses {
		action, trigger := actionOf(s), text.Cut(text.Line(triggerOf(s)), triggerLimit)
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n",
			text.Line(s.ID), s.State, action, s.Hits, cmp.Or(s.LastHit, "-"), trigger)
	}
	return table.Flush()
}

func actionOf(s approval.Status) string {
	switch {
	case s.IsGate():
		return "portao"
	case s.Change != "":
		return string(s.Change)
	case triggerOf(s) == "":
		return "-" // a rejected gate or revision, of which only the id is kept
	}
	return string(s.Does())
}

// triggerOf names each key but padrao, which most rules have alone.
func triggerOf(s approval.Status) string {
	switch {
	case s.IsGate():
		return fmt.Sprintf("%s %s (%s)", s.GateKind, s.GateCommand, s.GateProject)
	case s.AtStart:
		return "inicio: " + s.Message
	case s.Error == "" && s.Content == "":
		return s.Pattern
	}
	var keys []string
	for _, key := range [][2]string{{"erro", s.Error}, {"conteudo", s.Content}, {"padrao", s.Pattern}} {
		if key[1] != "" {
			keys = append(keys, key[0]+": "+key[1])
		}
	}
	return strings.Join(keys, " ")
}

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
		return nil
	})
	return command
}

func (c *console) remindToInstall(garden *pipeline.Garden, project string) {
	if !deploy.InstalledForAny(garden.Dirs, project) {
		c.warn("this protects nothing until the hook is installed: jardim instalar")
	}
}
