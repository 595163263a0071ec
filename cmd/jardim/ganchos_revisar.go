package main

import (
	"sync"

	"github.com/spf13/cobra"

	"jardim/internal/base/say"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) review() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "revisar",
		Short: "Go through the proposals: blocks and gates one by one, then the reminders as a list",
		Args:  cobra.NoArgs,
		RunE:  c.inGarden(&s, func(garden *pipeline.Garden, _ []string) error { return c.reviewerOf(garden).all() }),
	}
	s.addLanguage(command)
	s.addDate(command)
	return command
}

// reviewer puts proposals to the user. What is approved is what was shown, whatever a run offers meanwhile.
type reviewer struct {
	*console
	garden   *pipeline.Garden
	desk     approval.Desk
	language say.Language
	latest   func() (*snapshot.Snapshot, error) // made when a replay first needs it
}

func (c *console) reviewerOf(garden *pipeline.Garden) reviewer {
	return reviewer{
		console:  c,
		garden:   garden,
		desk:     deskOf(garden),
		language: say.Language(garden.Settings.Language),
		latest:   sync.OnceValues(garden.Latest),
	}
}

func (r reviewer) all() error {
	pending, err := r.desk.Pending()
	if err != nil {
		return err
	}
	if len(pending) == 0 {
		r.say("No proposal is waiting.")
	}
	single, reminders := splitReminders(pending)
	for i, proposal := range single {
		r.say("\n%d/%d", i+1, len(single))
		goOn, err := r.one(proposal)
		if err != nil || !goOn {
			return err
		}
	}
	return r.list(reminders)
}

func (r reviewer) one(proposal approval.Proposal) (goOn bool, err error) {
	for {
		r.say("%s", report.ProposalDetail(r.language, proposal))
		switch answer := r.choice("[a]pprove  [r]eject  [e]dit  [s]kip  [q]uit: "); {
		case approveWords.Has(answer):
			return true, r.approve(proposal)
		case rejectWords.Has(answer):
			return true, r.desk.RejectAll([]approval.Proposal{proposal}, r.garden.Today)
		case editWords.Has(answer):
			proposal, err = r.edit(proposal)
			if err != nil {
				return false, err
			}
		case quitWords.Has(answer):
			return false, nil
		default:
			return true, nil
		}
	}
}

func (r reviewer) approve(proposal approval.Proposal) error {
	if err := r.desk.Accept(proposal, r.garden.Today); err != nil {
		return err
	}
	r.sayApproved(proposal)
	r.remindToInstall(r.garden, proposal.GateProject)
	return nil
}
