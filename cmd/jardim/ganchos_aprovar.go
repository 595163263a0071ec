package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) approveCommand() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:     "aprovar [ID...]",
		Short:   "Approve proposals, or turn rules back on",
		Example: "  jardim ganchos aprovar git-add-tudo\n  jardim ganchos aprovar --lembretes",
	}
	s.addLanguage(command)
	s.addDate(command)
	reminders := command.Flags().Bool("lembretes", false, "approve every pending reminder and line of the brief")
	widen := command.Flags().Bool("global", false, "let the rules with these ids speak in every project")
	command.RunE = c.inGarden(&s, func(garden *pipeline.Garden, ids []string) error {
		if len(ids) == 0 && !*reminders {
			return usage("give an ID, or --lembretes; `jardim ganchos listar` shows the ids")
		}
		if *widen && *reminders {
			return usage("--global takes the ids of the rules to widen, and not --lembretes")
		}
		r := c.reviewerOf(garden)
		if err := r.approveIDs(ids, *widen); err != nil || !*reminders {
			return err
		}
		return r.approvePendingReminders()
	})
	return command
}

// approveIDs prints all that each one says and does, since its id may come from anywhere.
func (r reviewer) approveIDs(ids []string, widen bool) error {
	gateProject := ""
	for _, id := range ids {
		if err := r.confirmChanged(id); err != nil {
			return err
		}
		approved, err := r.desk.ApproveID(id, r.garden.Today)
		if err == nil && widen {
			err = r.desk.Widen(id)
			approved.Projects = nil
		}
		if err != nil {
			return err
		}
		r.sayApproved(approved)
		r.say("  %s", report.Terms(r.language, approved))
		gateProject = approved.GateProject
	}
	if len(ids) > 0 {
		r.remindToInstall(r.garden, gateProject)
	}
	return nil
}

// confirmChanged asks about a proposal that a later run has changed: the user may have read the earlier one.
func (r reviewer) confirmChanged(id string) error {
	proposal, changed, err := r.desk.TakeChanged(id)
	if err != nil || !changed {
		return err
	}
	r.say("%s has changed since it was shown. It is now:\n%s", id, report.ProposalDetail(r.language, proposal))
	if !r.confirm("Approve it?") {
		return fmt.Errorf("%s was not approved; the same command now approves it as shown", id)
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

func (r reviewer) approvePendingReminders() error {
	pending, err := r.desk.Pending()
	if err != nil {
		return err
	}
	_, reminders := splitReminders(pending)
	if len(reminders) == 0 {
		r.say("No reminder is waiting.")
		return nil
	}
	if err := r.desk.ApproveAll(reminders, r.garden.Today); err != nil {
		return err
	}
	for i := range reminders {
		r.say("%s\n  %s", text.Line(reminders[i].ID+": active: "+reminders[i].Message),
			report.Reach(r.language, reminders[i]))
	}
	r.say("%d reminder(s) approved.", len(reminders))
	r.remindToInstall(r.garden, "")
	return nil
}

func splitReminders(all []approval.Proposal) (others, reminders []approval.Proposal) {
	others = slices.DeleteFunc(slices.Clone(all), func(p approval.Proposal) bool { return p.IsReminder() })
	reminders = slices.DeleteFunc(slices.Clone(all), func(p approval.Proposal) bool { return !p.IsReminder() })
	return others, reminders
}
