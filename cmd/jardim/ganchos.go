package main

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/team"
	"jardim/internal/rules/trust"
)

func (c *console) ganchos() *cobra.Command {
	return parent("ganchos", "List, approve, write, try and share rules",
		c.listRules(), c.revisar(), c.approveRules(), c.rejectRules(), c.switchOff(), c.liftRules(),
		c.createRule(), c.proposeRule(), c.testRules(), c.shareRules())
}

func (c *console) approveRules() *cobra.Command {
	command := &cobra.Command{
		Use:     "aprovar [ID...]",
		Short:   "Approve proposals, or turn rules back on",
		Example: "  jardim ganchos aprovar git-add-tudo\n  jardim ganchos aprovar --lembretes",
	}
	reminders := command.Flags().Bool("lembretes", false, "approve every pending reminder and line of the brief")
	widen := command.Flags().Bool("global", false, "let the rules with these ids speak in every project")
	return c.withSettings(command, func(ids []string) error {
		if len(ids) == 0 && !*reminders {
			return usage("give an ID, or --lembretes; `jardim ganchos listar` shows the ids")
		}
		if *widen && *reminders {
			return usage("--global takes the ids of the rules to widen, and not --lembretes")
		}
		if err := c.session.Approve(ids, *widen); err != nil || !*reminders {
			return err
		}
		return c.session.ApproveReminders()
	})
}

func (c *console) rejectRules() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "rejeitar ID...",
		Short: "Reject proposals for good",
		Args:  cobra.MinimumNArgs(1),
	}, func(ids []string) error { return c.session.Reject(ids) })
}

func (c *console) switchOff() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "desligar ID...",
		Short: "Switch rules off, the built-in ones too",
		Args:  cobra.MinimumNArgs(1),
	}, func(ids []string) error { return c.session.Switch(ids, false) })
}

func (c *console) liftRules() *cobra.Command {
	return c.withSettings(&cobra.Command{
		Use:   "liberar ID...",
		Short: "Lift rules for half an hour",
		Args:  cobra.MinimumNArgs(1),
	}, func(ids []string) error { return c.session.Lift(ids) })
}

func (c *console) listRules() *cobra.Command {
	command := &cobra.Command{
		Use:   "listar",
		Short: "List rules and proposals, with their state and hits",
		Args:  cobra.NoArgs,
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withSettings(command, func([]string) error {
		statuses, faults, err := approval.Proposals{Dirs: c.garden.Dirs}.Statuses(c.garden.Settings.Wrappers)
		if err != nil {
			return err
		}
		c.warnOfAll(faults)
		c.warnOfUntrusted()
		if *asJSON {
			return printJSON(c, statuses)
		}
		return c.printStatuses(statuses)
	})
}

// warnOfUntrusted says so if the current repository's file is not the one that acts.
func (c *console) warnOfUntrusted() {
	list, _ := trust.Read(c.garden.Dirs) // loading the rules has reported a fault
	if repo, checkout := list.At(fsx.Abs(".")); checkout != "" && team.Digest(checkout) != repo.Seen {
		c.Warn("%s is not the version that you trust; `jardim confiar` shows what would change", team.PathIn(checkout))
	}
}

func (c *console) warnOfAll(faults []text.Warning) {
	for _, fault := range faults {
		c.Warn("%v", fault)
	}
}

func (c *console) printStatuses(statuses []approval.Status) error {
	const triggerLimit = 80
	table := tabwriter.NewWriter(c.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.ReplaceAll(c.t("rules.columns"), "|", "\t"))
	for _, s := range statuses {
		action, trigger := c.t("action."+actionOf(s)), text.Cut(text.Line(triggerOf(s)), triggerLimit)
		if s.Repository != "" {
			trigger += " (" + text.Line(s.Repository) + ")"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n",
			text.Line(s.ID), c.t("state."+s.State), action, s.Hits, cmp.Or(s.LastHit, "-"), trigger)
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
		return "nenhuma" // a rejected gate or revision, of which only the id is kept
	}
	return string(s.Does())
}

// triggerOf prints a rule's patterns, each after its key. padrao has no label, as most rules have only it.
func triggerOf(s approval.Status) string {
	switch {
	case s.IsGate():
		return fmt.Sprintf("%s %s (%s)", s.GateKind, s.GateCommand, s.GateProject)
	case s.AtStart:
		return "inicio: " + s.Message
	case !s.WatchesText() && !s.AtEnd() && s.Field == "":
		return strings.TrimSpace(s.Pattern + " " + s.If.String())
	}
	var keys []string
	for _, key := range [][2]string{
		{"quando", s.When}, {"campo", s.Field}, {"erro", s.Error}, {"conteudo", s.Content}, {"padrao", s.Pattern},
	} {
		if key[1] != "" {
			keys = append(keys, key[0]+": "+key[1])
		}
	}
	return strings.TrimSpace(strings.Join(keys, " ") + " " + s.If.String())
}
