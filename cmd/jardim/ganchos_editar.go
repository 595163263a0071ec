package main

import (
	"cmp"
	"errors"
	"fmt"

	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/propose"
)

// edit replays the changed rule. A faulty edit leaves the proposal as it was.
func (r reviewer) edit(proposal approval.Proposal) (approval.Proposal, error) {
	switch {
	case proposal.GateKind == gate.Test:
		proposal.GateCommand = cmp.Or(r.askForField("comando", proposal.GateCommand), proposal.GateCommand)
		return proposal, nil
	case !proposal.IsRule():
		r.warn("%s", r.language.T("review.nothing-to-edit", proposal.ID))
		return proposal, nil
	}
	rule, err := r.askForChanges(proposal.Rule)
	if err != nil {
		r.warn("%s", r.language.T("review.discarded", err))
		return proposal, nil
	}
	found, err := r.latest()
	if err != nil {
		return proposal, err
	}
	proposal.Rule = rule
	proposal.Replay = propose.After(found).Replay(rule.Prepared())
	return proposal, nil
}

// askForChanges asks for the keys that such a rule has.
func (r reviewer) askForChanges(old rules.Rule) (rule rules.Rule, err error) {
	rule = old
	if old.AtStart {
		rule.Message = redact.Text(r.askForField("mensagem", old.Message))
		return rule, checkRule(rule, nil)
	}
	rule.Pattern = r.askForField("padrao", old.Pattern)
	if old.Content != "" || old.Error != "" {
		rule.Content = r.askForField("conteudo", old.Content)
		rule.Error = r.askForField("erro", old.Error)
	}
	rule.Except = r.askForField("exceto", old.Except)
	rule.Message = redact.Text(r.askForField("mensagem", old.Message))
	rule.Action, err = rules.ParseAction(r.askForField("acao", string(old.Does())))
	if err != nil {
		return old, err
	}
	if !approval.SameTrigger(&rule, &old) || rule.Except != old.Except {
		rule.Examples = rules.Examples{} // they were written for the old trigger
	}
	return rule, checkRule(rule, r.garden.Settings.Wrappers)
}

// checkRule refuses what the user typed, if the hook could not obey it as typed.
func checkRule(rule rules.Rule, wrappers []string) error {
	switch {
	case rule.Message == "" && rule.Does() == rules.Remind:
		return errors.New("a reminder needs a mensagem")
	case rule.Error != "" && (rule.Action == rules.Block || rule.Action == rules.Ask):
		return fmt.Errorf("after an erro there is no call left to %s; use lembrar", rule.Action)
	}
	return rule.Prepared().Check(wrappers)
}

func (r reviewer) askForField(name, value string) string {
	if value != "" {
		fmt.Fprintln(r.stderr, " ", text.Line(value))
	}
	answer, _ := r.line(r.language.T("review.field", name) + " ")
	if answer == "-" {
		return ""
	}
	return cmp.Or(answer, value)
}
