package main

import (
	"slices"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
)

func (c *console) approveCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:     "aprovar [ID...]",
		Short:   "Approve proposals, or turn rules back on",
		Example: "  jardim ganchos aprovar git-add-tudo\n  jardim ganchos aprovar --lembretes",
	}
	s.addDate(command)
	reminders := command.Flags().Bool("lembretes", false, "approve every pending reminder and line of the brief")
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, ids []string) error {
		if len(ids) == 0 && !*reminders {
			return usage("give an ID, or --lembretes; `jardim ganchos listar` shows the ids")
		}
		if err := c.approveIDs(garden, ids); err != nil || !*reminders {
			return err
		}
		return c.approvePendingReminders(garden)
	})
	return command
}

func (c *console) approveIDs(garden *pipeline.Garden, ids []string) error {
	desk := deskOf(garden)
	var approved approval.Proposal
	for _, id := range ids {
		if err := desk.ApproveID(id, garden.Today); err != nil {
			return err
		}
		approved, _ = desk.Find(id) // a rule that was turned back on is no proposal
		approved.ID = id
		c.sayApproved(approved)
	}
	if len(ids) > 0 {
		c.remindToInstall(garden, approved.GateProject)
	}
	return nil
}

func (c *console) sayApproved(proposal approval.Proposal) {
	outcome := "active"
	switch {
	case proposal.IsGate():
		outcome = "on in " + proposal.GateProject
	case proposal.Change == approval.Retire:
		outcome = proposal.Of + " is off"
	case proposal.Change == approval.Promote && !proposal.AtStart:
		outcome = proposal.Of + " now blocks"
	}
	c.say("%s", text.Line(proposal.ID+": "+outcome))
	if proposal.IsGate() && !fsx.IsDir(proposal.GateProject) {
		c.warn("%s is no folder on this machine, so the gate holds nobody yet", proposal.GateProject)
	}
}

func (c *console) approvePendingReminders(garden *pipeline.Garden) error {
	pending, err := deskOf(garden).Pending()
	if err != nil {
		return err
	}
	_, reminders := splitReminders(pending)
	if len(reminders) == 0 {
		c.say("No reminder is waiting.")
		return nil
	}
	if err := deskOf(garden).ApproveAll(reminders, garden.Today); err != nil {
		return err
	}
	for i := range reminders {
		c.say("%s", text.Line(reminders[i].ID+": active: "+reminders[i].Message))
	}
	c.say("%d reminder(s) approved.", len(reminders))
	c.remindToInstall(garden, "")
	return nil
}

func splitReminders(all []approval.Proposal) (others, reminders []approval.Proposal) {
	others = slices.DeleteFunc(slices.Clone(all), func(p approval.Proposal) bool { return p.IsReminder() })
	reminders = slices.DeleteFunc(slices.Clone(all), func(p approval.Proposal) bool { return !p.IsReminder() })
	return others, reminders
}
