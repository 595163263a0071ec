package approval

import (
	"fmt"
	"slices"
	"strconv"

	"jardim/internal/base/datafile"
	"jardim/internal/rules"
)

// Change is what should become of an active reminder. The values are JSON contents.
type Change string

// The changes.
const (
	Promote Change = "promover"
	Retire  Change = "aposentar"
)

// Revision is the part of a proposal that is about an active reminder.
type Revision struct {
	Change Change `json:"mudanca,omitempty"`
	Of     string `json:"regra,omitempty"`
	// Spoke counts the sessions in which it spoke, and Unheeded the times that the mistake followed.
	Spoke    int `json:"falou,omitempty"`
	Unheeded int `json:"voltou,omitempty"`
}

// changesRule is false of a promotion to the brief, which adds a line and leaves the reminder as it is.
func (p *Proposal) changesRule() bool { return p.Change != "" && !p.AtStart }

// fits reports whether a rule is still the reminder that the revision showed.
func (p *Proposal) fits(rule *rules.Rule) bool {
	if rule == nil || rule.Off || rule.Does() != rules.Remind {
		return false
	}
	return p.AtStart || SameTrigger(rule, &p.Rule) && rule.Except == p.Except
}

func ruleWithID(all []*rules.Rule, id string) *rules.Rule {
	if i := slices.IndexFunc(all, func(rule *rules.Rule) bool { return rule.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// revise switches a reminder off, or makes a block of it.
func (d Desk) revise(p Proposal, today string) error {
	all, _ := rules.Load(d.Dirs)
	rule := ruleWithID(all, p.Of)
	switch {
	case rule != nil && p.Change == Retire:
		return d.Switch(p.Of, false)
	case rule != nil && rule.Does() == rules.Block:
		return nil
	case !p.fits(rule):
		return fmt.Errorf("%s has changed since %s was proposed; `jardim run` judges it again", p.Of, p.ID)
	}
	return d.editList(p.Of, promotion(*rule, today))
}

// promotion starts the rule's verdict again. A rule that lives elsewhere is copied to the user's file.
func promotion(rule rules.Rule, today string) listEdit {
	rule.Action = rules.Block
	rule.Approved = today
	return func(doc *datafile.Document, entry datafile.Node) error {
		if !exists(entry.Get("padrao")) && !exists(entry.Get("conteudo")) {
			return datafile.Add(doc, rule)
		}
		if err := setKey(doc, entry, "acao", strconv.Quote(string(rule.Action))); err != nil {
			return err
		}
		return setKey(doc, lastWithID(doc, rule.ID), "aprovado_em", strconv.Quote(today))
	}
}

func setKey(doc *datafile.Document, entry datafile.Node, key, value string) error {
	old := entry.Get(key)
	if !exists(old) {
		return doc.Append(entry, key, []byte(value))
	}
	doc.Replace(old, value)
	return nil
}
