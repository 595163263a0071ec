package approval

import (
	"fmt"

	"jardim/internal/base/datafile"
)

const activeKey = "ativo"

// A switchEntry turns a rule that lives elsewhere on or off.
type switchEntry struct {
	ID     string `json:"id"`
	Active bool   `json:"ativo"`
}

// Switch turns a rule on or off. For a rule that lives elsewhere it adds an entry that is only a switch.
func (d Proposals) Switch(id string, on bool) error {
	rule := d.Rule(id)
	return d.editList(id, func(doc *datafile.Document, entry datafile.Node) error {
		switch {
		case exists(entry) && on:
			turnOn(doc, entry)
			return nil
		case exists(entry):
			return setKey(doc, entry, activeKey, "false")
		case on && rule != nil && !rule.Off:
			return nil
		case !on && rule == nil:
			return noSuchRule(id)
		}
		return datafile.Add(doc, switchEntry{ID: id, Active: on})
	})
}

func noSuchRule(id string) error {
	return fmt.Errorf("no rule has the id %q; `jardim ganchos listar` shows them", id)
}

// turnOn takes out what switching off put in, so that the file is as it was before.
func turnOn(doc *datafile.Document, entry datafile.Node) {
	active := entry.Get(activeKey)
	if !exists(active) {
		return
	}
	onlySwitch := len(entry.Children()) == 2 && exists(entry.Get("id"))
	if onlySwitch {
		doc.Remove(doc.Root(), entry)
	} else {
		doc.Remove(entry, active)
	}
}
