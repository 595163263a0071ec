package main

import (
	"slices"

	"github.com/spf13/cobra"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/store/decisions"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) join() *cobra.Command {
	command := &cobra.Command{
		Use:   "juntar GROUP GROUP...",
		Short: "Join groups that are the same mistake",
		Args:  cobra.MinimumNArgs(2),
	}
	return c.withGroups(command, c.decideOn(group.Join))
}

func (c *console) ignore() *cobra.Command {
	command := &cobra.Command{Use: "ignorar GROUP", Short: "Keep a group out of reports", Args: cobra.ExactArgs(1)}
	return c.withGroups(command, c.decideOn(group.Ignore))
}

func (c *console) resolve() *cobra.Command {
	command := &cobra.Command{
		Use:   "resolver GROUP --degrau RUNG",
		Short: "Mark a group as fixed; it is flagged if it comes back",
		Args:  cobra.ExactArgs(1),
	}
	rung := checked[record.Rung]{kind: "RUNG", parse: record.ParseRung}
	command.Flags().Var(&rung, "degrau", "the rung of the fix: texto, checklist, teste, sonda, gancho or arquitetura")
	_ = command.MarkFlagRequired("degrau")
	return c.withGroups(command, func(found *snapshot.Snapshot, args []string) error {
		g, err := found.Find(args[0])
		if err != nil {
			return err
		}
		return c.session.Decide(decisions.Resolve(found, g, rung.value))
	})
}

func (c *console) snooze() *cobra.Command {
	command := &cobra.Command{
		Use:   "adiar GROUP --ate DATE",
		Short: "Keep a group out of the queue until a day, or until it happens again",
		Args:  cobra.ExactArgs(1),
	}
	until := dateFlag()
	command.Flags().Var(&until, "ate", "the day on which it returns")
	_ = command.MarkFlagRequired("ate")
	return c.withGroups(command, func(found *snapshot.Snapshot, args []string) error {
		if until.value <= c.garden.Today {
			return usage("--ate %s is not after today, %s", until.value, c.garden.Today)
		}
		g, err := found.Find(args[0])
		if err != nil {
			return err
		}
		return c.session.Decide(decisions.Snooze(found, g, until.value))
	})
}

// decideOn makes one decision about all the groups named.
func (c *console) decideOn(action group.Action) func(*snapshot.Snapshot, []string) error {
	return func(found *snapshot.Snapshot, ids []string) error {
		var groups []*group.Group
		for _, id := range ids {
			g, err := found.Find(id)
			if err != nil {
				return err
			}
			if !slices.Contains(groups, g) {
				groups = append(groups, g)
			}
		}
		if len(groups) == 1 && action == group.Join { // no error: an agent's list of joins may repeat itself
			c.tell("groups.same", groups[0].ID)
			return nil
		}
		return c.session.Decide(decisions.About(found, action, groups...))
	}
}

func (c *console) split() *cobra.Command {
	command := &cobra.Command{
		Use:   "separar [GROUP] RECORD...",
		Short: "Move records, by id or FILE:LINE, to a group of their own",
		Args:  cobra.MinimumNArgs(1),
	}
	return c.withGroups(command, func(found *snapshot.Snapshot, args []string) error {
		decision, err := decisions.Split(found, args)
		if err != nil {
			return err
		}
		return c.session.Decide(decision)
	})
}

func (c *console) listDecisions() *cobra.Command {
	return &cobra.Command{
		Use:   "decisoes",
		Short: "List your decisions",
		Args:  cobra.NoArgs,
		RunE: c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error {
			all, err := decisions.File{Dirs: garden.Dirs}.All()
			for _, decision := range all {
				c.Say(report.DecisionLine(decision))
			}
			return err
		}),
	}
}
