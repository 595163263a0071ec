package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/store/decisions"
	"jardim/pipeline"
)

func bookOf(garden *pipeline.Garden) decisions.Book {
	return decisions.Book{Dirs: garden.Dirs, Today: garden.Today}
}

func (c *console) join() *cobra.Command {
	command := &cobra.Command{
		Use:   "juntar GROUP GROUP...",
		Short: "Join groups that are the same mistake",
		Args:  cobra.MinimumNArgs(2),
	}
	return c.withGroups(command, c.decide(group.Join, new(record.Text)))
}

func (c *console) ignore() *cobra.Command {
	command := &cobra.Command{Use: "ignorar GROUP", Short: "Keep a group out of reports", Args: cobra.ExactArgs(1)}
	return c.withGroups(command, c.decide(group.Ignore, new(record.Text)))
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
	return c.withGroups(command, c.decide(group.Resolve, &rung.value))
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
	return c.withGroups(command, func(book decisions.Book, found *snapshot.Snapshot, args []string) error {
		if until.value <= book.Today {
			return usage("--ate %s is not after today, %s", until.value, book.Today)
		}
		g, err := found.Find(args[0])
		if err != nil {
			return err
		}
		return c.decided(book.Snooze(found, g, until.value))
	})
}

// decide makes one decision about all the groups named. rung is read once the flags are parsed.
func (c *console) decide(action group.Action, rung *record.Rung) groupsBody {
	return func(book decisions.Book, found *snapshot.Snapshot, ids []string) error {
		var groups []*group.Group
		for _, id := range ids {
			g, err := found.Find(id)
			if err != nil {
				return err
			}
			groups = append(groups, g)
		}
		return c.decided(book.Decide(found, action, *rung, groups...))
	}
}

func (c *console) split() *cobra.Command {
	command := &cobra.Command{
		Use:   "separar [GROUP] RECORD...",
		Short: "Move records, by id or FILE:LINE, to a group of their own",
		Args:  cobra.MinimumNArgs(1),
	}
	return c.withGroups(command, func(book decisions.Book, found *snapshot.Snapshot, args []string) error {
		return c.decided(book.Split(found, args))
	})
}

func (c *console) decided(decision group.Decision, err error) error {
	switch {
	case errors.Is(err, decisions.ErrSameGroup): // an agent's list of joins may well repeat itself
		c.say("%v", err)
	case err != nil:
		return err
	default:
		c.say("%s\nTo undo: jardim grupos desfazer %s", describe(decision), decision.ID)
	}
	return nil
}

func describe(d group.Decision) string {
	about := strings.Join(d.Groups, " ")
	if about == "" {
		about = strings.Join(d.Records, " ")
	}
	if d.Until != "" {
		about += " → " + d.Until
	}
	return text.Line(fmt.Sprintf("%s · %s · %s %s · %s", d.ID, d.Date, d.Action, about, d.Note))
}

func (c *console) listDecisions() *cobra.Command {
	return &cobra.Command{
		Use:   "decisoes",
		Short: "List your decisions",
		Args:  cobra.NoArgs,
		RunE: c.inGarden(&settings{}, func(garden *pipeline.Garden, _ []string) error {
			all, err := bookOf(garden).All()
			for _, decision := range all {
				c.say("%s", describe(decision))
			}
			return err
		}),
	}
}

func (c *console) undo() *cobra.Command {
	return &cobra.Command{
		Use:   "desfazer [DECISION|GROUP]",
		Short: "Undo a decision (default: the last)",
		Args:  cobra.MaximumNArgs(1),
		RunE: c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
			if len(args) == 0 && deskOf(garden).LastDecided().After(bookOf(garden).LastDecided()) {
				return errors.New("nothing was undone: your latest decision is about a rule, which `jardim ganchos " +
					"desligar ID` takes back; to undo one about a group, name it from `jardim grupos decisoes`")
			}
			undone, err := bookOf(garden).Undo(strings.Join(args, ""))
			if err != nil {
				return err
			}
			c.say("Undone: %s", describe(undone))
			return nil
		}),
	}
}
