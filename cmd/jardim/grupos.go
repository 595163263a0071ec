package main

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
	"jardim/report"
)

func (c *console) grupos() *cobra.Command {
	return parent("grupos", "See the groups of the last run, and correct them",
		c.listGroups(), c.showGroup(), c.doubts(),
		c.join(), c.split(), c.ignore(), c.resolve(), c.snooze(), c.listDecisions(), c.desfazer())
}

// withGroups gives a command a body that looks at the last run's groups.
func (c *console) withGroups(command *cobra.Command, body func(*snapshot.Snapshot, []string) error) *cobra.Command {
	return c.withSettings(command, func(args []string) error {
		found, err := c.garden.Groups()
		if err != nil {
			return err
		}
		return body(found, args)
	})
}

func (c *console) listGroups() *cobra.Command {
	command := &cobra.Command{
		Use:   "listar",
		Short: "List the mistakes that repeat, best candidates first",
		Args:  cobra.NoArgs,
	}
	all := command.Flags().Bool("todos", false, "also single incidents, ordinary work and ignored groups")
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withGroups(command, func(found *snapshot.Snapshot, _ []string) error {
		groups := found.Groups
		if !*all {
			groups = slices.DeleteFunc(slices.Clone(groups), func(g *group.Group) bool { return !g.Repeated() })
		}
		if *asJSON {
			return report.GroupsJSON(c.Stdout, found, groups)
		}
		for _, g := range groups {
			c.Say(report.GroupLine(found, g))
		}
		if len(groups) == 0 {
			c.tell("groups.none", len(found.Groups))
		}
		return nil
	})
}

func (c *console) showGroup() *cobra.Command {
	command := &cobra.Command{
		Use:   "mostrar GROUP",
		Short: "Show a group, why it holds together and all its evidence",
		Args:  cobra.ExactArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withGroups(command, func(found *snapshot.Snapshot, args []string) error {
		g, err := found.Find(args[0])
		if err != nil {
			return err
		}
		if *asJSON {
			return report.GroupsJSON(c.Stdout, found, []*group.Group{g})
		}
		c.Say(report.GroupDetail(found, g))
		return nil
	})
}

func (c *console) doubts() *cobra.Command {
	command := &cobra.Command{
		Use:   "duvidas",
		Short: "Walk the pairs of groups that may be the same mistake",
		Args:  cobra.NoArgs,
	}
	ask := command.Flags().Bool("pergunta", false, "print them as a request for your own agent")
	limit := command.Flags().Uint("top", 20, "how many pairs")
	return c.withGroups(command, func(found *snapshot.Snapshot, _ []string) error {
		doubts := report.Doubts(found, int(min(*limit, math.MaxInt32)))
		switch {
		case len(doubts) == 0:
			c.tell("doubts.none")
		case *ask:
			c.Say(report.DoubtsQuestion(found, doubts))
		default:
			return c.session.Settle(found, doubts)
		}
		return nil
	})
}
