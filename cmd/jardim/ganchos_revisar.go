package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"jardim/internal/base/say"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/propose"
	"jardim/pipeline"
	"jardim/report"
)

func (c *console) review() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "revisar",
		Short: "Go through the proposals: approve, reject, edit or skip each",
		Args:  cobra.NoArgs,
		RunE:  c.inGarden(&s, func(garden *pipeline.Garden, _ []string) error { return c.reviewAll(garden) }),
	}
	s.addLanguage(command)
	s.addDate(command)
	return command
}

func (c *console) reviewAll(garden *pipeline.Garden) error {
	pending, err := deskOf(garden).Pending()
	if err != nil {
		return err
	}
	if len(pending) == 0 {
		c.say("No proposal is waiting.")
	}
	for i, proposal := range pending {
		c.say("\n%d/%d", i+1, len(pending))
		goOn, err := c.reviewOne(garden, proposal)
		if err != nil || !goOn {
			return err
		}
	}
	return nil
}

func (c *console) reviewOne(garden *pipeline.Garden, proposal approval.Proposal) (goOn bool, err error) {
	for {
		c.say("%s", report.ProposalDetail(say.Language(garden.Settings.Language), proposal))
		switch c.key("[a]pprove  [r]eject  [e]dit  [s]kip  [q]uit: ") {
		case 'a':
			return true, c.approve(garden, proposal)
		case 'r':
			return true, deskOf(garden).Reject(proposal.Rule, garden.Today)
		case 'e':
			proposal, err = c.edit(garden, proposal)
			if err != nil {
				return false, err
			}
		case quit:
			return false, nil
		default:
			return true, nil
		}
	}
}

func (c *console) approve(garden *pipeline.Garden, proposal approval.Proposal) error {
	if err := deskOf(garden).Approve(proposal.Rule, garden.Today); err != nil {
		return err
	}
	c.say("%s: %s", proposal.ID, active)
	c.remindToInstall(garden, "")
	return nil
}

// edit replays the changed rule. A faulty edit leaves the proposal as it was.
func (c *console) edit(garden *pipeline.Garden, proposal approval.Proposal) (approval.Proposal, error) {
	rule, err := c.askForChanges(proposal.Rule, garden.Settings.Wrappers)
	if err != nil {
		c.warn("edit discarded: %v", err)
		return proposal, nil
	}
	found, err := garden.Latest()
	if err != nil {
		return proposal, err
	}
	proposal.Rule = rule
	proposal.Replay = propose.After(found).Replay(rule.Prepared())
	return proposal, nil
}

func (c *console) askForChanges(old rules.Rule, wrappers []string) (rule rules.Rule, err error) {
	rule = old
	rule.Pattern = c.askForField("padrao", old.Pattern)
	rule.Except = c.askForField("exceto", old.Except)
	rule.Message = c.askForField("mensagem", old.Message)
	rule.Action, err = rules.ParseAction(c.askForField("acao", string(old.Does())))
	if err != nil {
		return old, err
	}
	if rule.Pattern != old.Pattern || rule.Except != old.Except {
		rule.Examples = rules.Examples{} // they were written for the old pattern
	}
	return rule, rule.Prepared().Check(wrappers)
}

func (c *console) askForField(name, value string) string {
	answer, _ := c.line(name + " (Enter keeps it, - empties it): ")
	if answer == "-" {
		return ""
	}
	return cmp.Or(answer, value)
}
