package approval

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/model/protection"
)

// changesRule is false of a promotion to the brief, which adds a line and leaves the reminder as it is.
func changesRule(p *protection.Proposal) bool { return p.Change != "" && !p.AtStart }

// fits reports whether a rule is unchanged since the revision was proposed.
func fits(p *protection.Proposal, rule *protection.Rule) bool {
	if rule == nil || rule.Off || p.Change == protection.Promote && !p.AtStart && rule.Does() == p.Does() {
		return false
	}
	if rule.Does() != protection.Remind && rule.Blamed == "" && p.Action != protection.Rewrite {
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

// revise switches a rule off, or gives it a stronger action.
func (d Proposals) revise(p protection.Proposal, today string) error {
	rule := d.Rule(p.Of)
	switch {
	case rule != nil && p.Change == protection.Retire:
		return d.Switch(p.Of, false)
	case rule != nil && rule.Does() == p.Does():
		return nil
	case !fits(&p, rule):
		return fmt.Errorf("%s has changed since %s was proposed; `jardim run` judges it again", p.Of, p.ID)
	}
	return d.editList(p.Of, promotion(*rule, p.Rule, today))
}

// promotion returns the edit that gives a rule the proposed action, from today. A rule from another file is copied to
// the user's.
func promotion(rule, proposed protection.Rule, today string) listEdit {
	rule.Action = proposed.Does()
	changes := [][2]string{{"acao", string(rule.Action)}, {"aprovado_em", today}}
	if rule.Action == protection.Rewrite {
		rule.With, rule.Message = proposed.With, proposed.Message
		changes = append(changes, [2]string{"por", rule.With}, [2]string{"mensagem", rule.Message})
	}
	rule.Approved = today
	return func(doc *datafile.Document, entry datafile.Node) error {
		if !exists(entry.Get("padrao")) && !exists(entry.Get("conteudo")) {
			return datafile.Add(doc, rule)
		}
		for _, change := range changes {
			value, _ := datafile.EncodeJSON(change[1]) // a string always encodes
			if err := setKey(doc, lastWithID(doc, rule.ID), change[0], strings.TrimSpace(string(value))); err != nil {
				return err
			}
		}
		return nil
	}
}

func setKey(doc *datafile.Document, entry datafile.Node, key, value string) error {
	old := entry.Get(key)
	if !exists(old) {
		return doc.Append(entry, key, []byte(value))
	}
	return doc.Replace(old, value)
}
