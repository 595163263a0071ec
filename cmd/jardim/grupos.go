package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) grupos() *cobra.Command {
	return parent("grupos", "See the groups of the last run, and have the last word on them",
		c.listGroups(), c.showGroup(), c.doubts(),
		c.decide("juntar GROUP GROUP...", "Join groups that are the same mistake", group.Join, cobra.MinimumNArgs(2)),
		c.split(),
		c.decide("ignorar GROUP", "Keep a group out of reports", group.Ignore, cobra.ExactArgs(1)),
		c.decide("resolver GROUP --degrau RUNG", "Mark a group as fixed; it is flagged if it comes back", group.Resolve, cobra.ExactArgs(1)),
		c.listDecisions(), c.undo())
}

// withGroups completes a command whose body needs the last run's groups.
func (c *console) withGroups(command *cobra.Command, body func(*pipeline.Garden, *snapshot.Snapshot, []string) error) *cobra.Command {
	var s settings
	s.addLanguage(command)
	s.addDate(command)
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, args []string) error {
		found, err := garden.Latest()
		if err != nil {
			return err
		}
		return body(garden, found, args)
	})
	return command
}

func (c *console) listGroups() *cobra.Command {
	command := &cobra.Command{Use: "listar", Short: "List the mistakes that repeat, best candidates first", Args: cobra.NoArgs}
	all := command.Flags().Bool("todos", false, "also single incidents, ordinary work and ignored groups")
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withGroups(command, func(_ *pipeline.Garden, found *snapshot.Snapshot, _ []string) error {
		groups := slices.DeleteFunc(slices.Clone(found.Groups), func(g *group.Group) bool { return !*all && !g.Repeated() })
		if *asJSON {
			return report.GroupsJSON(c.stdout, found, groups)
		}
		for _, g := range groups {
			c.say("%s", report.GroupLine(found, g))
		}
		if len(groups) == 0 {
			c.say("No mistake repeats; --todos lists all %d group(s).", len(found.Groups))
		}
		return nil
	})
}

func (c *console) showGroup() *cobra.Command {
	command := &cobra.Command{Use: "mostrar GROUP", Short: "Show a group, why it holds together and all its evidence", Args: cobra.ExactArgs(1)}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withGroups(command, func(_ *pipeline.Garden, found *snapshot.Snapshot, args []string) error {
		g, err := pipeline.FindGroup(found, args[0])
		if err != nil {
			return err
		}
		if *asJSON {
			return report.GroupsJSON(c.stdout, found, []*group.Group{g})
		}
		c.say("%s", report.GroupDetail(found, g))
		return nil
	})
}

func (c *console) doubts() *cobra.Command {
	command := &cobra.Command{Use: "duvidas", Short: "Walk the pairs of groups that may be the same mistake", Args: cobra.NoArgs}
	ask := command.Flags().Bool("pergunta", false, "print them as a request for your own agent")
	limit := command.Flags().Uint("top", 20, "how many pairs")
	return c.withGroups(command, func(garden *pipeline.Garden, found *snapshot.Snapshot, _ []string) error {
		doubts := report.Doubts(found, int(*limit))
		if len(doubts) == 0 {
			c.say("No doubts left.")
			return nil
		}
		if *ask {
			c.say("%s", report.DoubtsQuestion(found, doubts))
			return nil
		}
		for i, doubt := range doubts {
			c.say("\n%d/%d\n%s", i+1, len(doubts), doubt.Describe())
			var action group.Action
			switch c.key("Same mistake? [s]im/[y]es  [n]ão/no  [p]ular/skip  [q]uit: ") {
			case 's', 'y', 'j':
				action = group.Join
			case 'n':
				action = group.Distinct
			case quit:
				return nil
			default:
				continue
			}
			if err := c.decided(garden.Decide(found, action, record.Text, doubt.A, doubt.B)); err != nil {
				return err
			}
		}
		return nil
	})
}

func describe(decision group.Decision) string {
	return text.Line(decision.ID + " · " + decision.Date + " · " + string(decision.Action) + " " + strings.Join(decision.Groups, " ") + " · " + decision.Note)
}

func (c *console) decided(decision group.Decision, err error) error {
	switch {
	case errors.Is(err, pipeline.ErrSameGroup): // an agent's list of joins may well repeat itself
		c.say("%v", err)
	case err != nil:
		return err
	default:
		c.say("%s\nTo undo: jardim grupos desfazer %s", describe(decision), decision.ID)
	}
	return nil
}

func (c *console) decide(use, short string, action group.Action, arity cobra.PositionalArgs) *cobra.Command {
	command := &cobra.Command{Use: use, Short: short, Args: arity}
	rung := checked[record.Rung]{kind: "RUNG", parse: record.ParseRung}
	if action == group.Resolve {
		command.Flags().Var(&rung, "degrau", "the rung of the fix: texto, checklist, teste, sonda, gancho or arquitetura")
		_ = command.MarkFlagRequired("degrau")
	}
	return c.withGroups(command, func(garden *pipeline.Garden, found *snapshot.Snapshot, ids []string) error {
		var groups []*group.Group
		for _, id := range ids {
			g, err := pipeline.FindGroup(found, id)
			if err != nil {
				return err
			}
			groups = append(groups, g)
		}
		return c.decided(garden.Decide(found, action, rung.value, groups...))
	})
}

func (c *console) split() *cobra.Command {
	command := &cobra.Command{Use: "separar [GROUP] RECORD...", Short: "Move records, by id or FILE:LINE, to a group of their own", Args: cobra.MinimumNArgs(1)}
	return c.withGroups(command, func(garden *pipeline.Garden, found *snapshot.Snapshot, args []string) error {
		return c.decided(garden.Split(found, args))
	})
}

func (c *console) listDecisions() *cobra.Command {
	return &cobra.Command{
		Use: "decisoes", Short: "List your decisions", Args: cobra.NoArgs,
		RunE: c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error {
			all, err := garden.Decisions()
			for _, decision := range all {
				c.say("%s", describe(decision))
			}
			return err
		}),
	}
}

func (c *console) undo() *cobra.Command {
	return &cobra.Command{
		Use: "desfazer [DECISION|GROUP]", Short: "Undo a decision (default: the last)", Args: cobra.MaximumNArgs(1),
		RunE: c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
			undone, err := garden.Undo(strings.Join(args, ""))
			if err == nil {
				c.say("Undone: %s", describe(undone))
			}
			return err
		}),
	}
}
