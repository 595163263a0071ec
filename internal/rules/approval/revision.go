package approval

import (
	"fmt"
	"slices"
	"strconv"

	"jardim/internal/base/datafile"
	"jardim/internal/model/protection"
)

// changesRule is false of a promotion to the brief, which adds a line and leaves the reminder as it is.
func changesRule(p *protection.Proposal) bool { return p.Change != "" && !p.AtStart }

// fits reports whether a rule is unchanged since the revision was proposed.
func fits(p *protection.Proposal, rule *protection.Rule) bool {
	if rule == nil || rule.Off || rule.Does() != protection.Remind {
		return false
	}
	return p.AtStart || SameTrigger(rule, &p.Rule) && rule.Except == p.Except
}

func ruleWithID(all []*protection.Rule, id string) *protection.Rule {
	if i := slices.IndexFunc(all, func(rule *protection.Rule) bool { return rule.ID == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// revise switches a reminder off, or makes a block of it.
func (d Proposals) revise(p protection.Proposal, today string) error {
	rule := d.Rule(p.Of)
	switch {
	case rule != nil && p.Change == protection.Retire:
		return d.Switch(p.Of, false)
	case rule != nil && rule.Does() == protection.Block:
		return nil
	case !fits(&p, rule):
		return fmt.Errorf("%s has changed since %s was proposed; `jardim run` judges it again", p.Of, p.ID)
	}
	return d.editList(p.Of, promotion(*rule, today))
}

// promotion returns the rule as a block, active from today. A rule from another file is copied to the user's.
func promotion(rule protection.Rule, today string) listEdit {
	rule.Action = protection.Block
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
	return doc.Replace(old, value)
}
