package approval

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/model/protection"
)

// changesRule is false of a promotion to the brief, which adds a line and leaves the reminder as it is.
func changesRule(p *protection.Proposal) bool {
	return p.Change != "" && (p.Change != protection.Promote || !p.AtStart)
}

// fits reports whether a rule is unchanged since the revision was proposed.
func fits(p *protection.Proposal, rule *protection.Rule) bool {
	switch {
	case rule == nil || rule.Off:
		return false
	case p.Was != "":
		return rule.Fingerprint() == p.Was
	case p.Change == protection.Promote && !p.AtStart && rule.Does() == p.Does():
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

// revise switches a rule off, gives it a stronger action, or replaces its terms.
func (d Proposals) revise(p protection.Proposal, today string) error {
	rule := d.Rule(p.Of)
	switch {
	case rule != nil && p.Change == protection.Retire:
		return d.Switch(p.Of, false)
	case rule != nil && p.Change == protection.Promote && rule.Does() == p.Does():
		return nil
	case !fits(&p, rule):
		return fmt.Errorf("%s has changed since %s was proposed; `jardim run` judges it again", p.Of, p.ID)
	case p.Change.Replaces():
		p.ID, p.Approved = p.Of, today
		return d.editList(p.Of, replacement(*rule, p.Rule))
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
			if err := setKey(doc, lastWithID(doc, rule.ID), change[0], string(encoded(change[1]))); err != nil {
				return err
			}
		}
		return nil
	}
}

// replacement returns the edit that puts one rule in the place of another, and keeps unknown keys.
func replacement(old, revised protection.Rule) listEdit {
	return func(doc *datafile.Document, entry datafile.Node) error {
		if !exists(entry.Get("mensagem")) {
			return datafile.Add(doc, revised)
		}
		keys, wanted := keysOf(entry.Value), keysOf(encoded(revised))
		for key := range keysOf(encoded(old)) {
			delete(keys, key)
		}
		maps.Copy(keys, wanted)
		return doc.Replace(entry, string(encoded(keys)))
	}
}

func encoded[T any](value T) []byte {
	data, _ := datafile.EncodeJSON(value) // rules and their keys always encode
	return bytes.TrimSpace(data)
}

func keysOf(object []byte) (keys map[string]json.RawMessage) {
	_ = json.Unmarshal(object, &keys) // it is a rule's entry
	return keys
}

func setKey(doc *datafile.Document, entry datafile.Node, key, value string) error {
	old := entry.Get(key)
	if !exists(old) {
		return doc.Append(entry, key, []byte(value))
	}
	return doc.Replace(old, value)
}
