package main

import (
	"math"
	"slices"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/store/decisions"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) grupos() *cobra.Command {
	return parent("grupos", "See the groups of the last run, and have the last word on them",
		c.listGroups(), c.showGroup(), c.doubts(),
		c.join(), c.split(), c.ignore(), c.resolve(), c.snooze(), c.listDecisions(), c.undo())
}

// groupsBody is a command that looks at the last run's groups, and may decide on them.
type groupsBody func(book decisions.Book, found *snapshot.Snapshot, args []string) error

func (c *console) withGroups(command *cobra.Command, body groupsBody) *cobra.Command {
	var s settings
	s.addLanguage(command)
	s.addDate(command)
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, args []string) error {
		found, err := garden.Groups()
		if err != nil {
			return err
		}
		return body(bookOf(garden), found, args)
	})
	return command
}

func (c *console) listGroups() *cobra.Command {
	command := &cobra.Command{
		Use:   "listar",
		Short: "List the mistakes that repeat, best candidates first",
		Args:  cobra.NoArgs,
	}
	all := command.Flags().Bool("todos", false, "also single incidents, ordinary work and ignored groups")
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withGroups(command, func(_ decisions.Book, found *snapshot.Snapshot, _ []string) error {
		groups := found.Groups
		if !*all {
			groups = slices.DeleteFunc(slices.Clone(groups), func(g *group.Group) bool { return !g.Repeated() })
		}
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
	command := &cobra.Command{
		Use:   "mostrar GROUP",
		Short: "Show a group, why it holds together and all its evidence",
		Args:  cobra.ExactArgs(1),
	}
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return c.withGroups(command, func(_ decisions.Book, found *snapshot.Snapshot, args []string) error {
		g, err := found.Find(args[0])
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
	command := &cobra.Command{
		Use:   "duvidas",
		Short: "Walk the pairs of groups that may be the same mistake",
		Args:  cobra.NoArgs,
	}
	ask := command.Flags().Bool("pergunta", false, "print them as a request for your own agent")
	limit := command.Flags().Uint("top", 20, "how many pairs")
	return c.withGroups(command, func(book decisions.Book, found *snapshot.Snapshot, _ []string) error {
		doubts := report.Doubts(found, int(min(*limit, math.MaxInt32)))
		switch {
		case len(doubts) == 0:
			c.say("No doubts left.")
		case *ask:
			c.say("%s", report.DoubtsQuestion(found, doubts))
		default:
			return c.settle(book, found, doubts)
		}
		return nil
	})
}

func (c *console) settle(book decisions.Book, found *snapshot.Snapshot, doubts []report.Doubt) error {
	for i, doubt := range doubts {
		c.say("\n%d/%d\n%s", i+1, len(doubts), doubt.Describe())
		action, goOn := actionOnDoubt(c.choice("Same mistake? [y]es or [s]im, [n]o, [p]ass, [q]uit: "))
		var err error
		if action != "" {
			err = c.decided(book.Decide(found, action, record.Text, doubt.A, doubt.B))
		}
		if err != nil || !goOn {
			return err
		}
	}
	return nil
}

// actionOnDoubt returns what to do with a pair, or "" if it is passed over.
func actionOnDoubt(answer string) (action group.Action, goOn bool) {
	switch {
	case yesWords.Has(answer), text.List("j juntar").Has(answer):
		return group.Join, true
	case noWords.Has(answer):
		return group.Distinct, true
	default:
		return "", !quitWords.Has(answer)
	}
}
