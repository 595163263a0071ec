package approval

import (
	"fmt"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/rules"
)

const activeKey = "ativo"

// A switchEntry turns a rule that lives elsewhere on or off.
type switchEntry struct {
	ID     string `json:"id"`
	Active bool   `json:"ativo"`
}

// Switch turns a rule on or off. For a rule that lives elsewhere it adds an entry that is only a switch.
func (d Desk) Switch(id string, on bool) error {
	return d.editList(id, func(doc *datafile.Document, entry datafile.Node) error {
		switch {
		case exists(entry) && on:
			turnOn(doc, entry)
			return nil
		case exists(entry):
			return setKey(doc, entry, activeKey, "false")
		case on && d.isOn(id):
			return nil
		}
		return datafile.Add(doc, switchEntry{ID: id, Active: on})
	})
}

// SwitchOffID switches a rule off, and keeps it.
func (d Desk) SwitchOffID(id, _ string) error {
	if !d.isRule(id) {
		return fmt.Errorf("no rule has the id %q; `jardim ganchos listar` shows them", id)
	}
	return d.Switch(id, false)
}

func (d Desk) isOn(id string) bool {
	all, _ := rules.Load(d.Dirs)
	return slices.ContainsFunc(all, func(r *rules.Rule) bool { return r.ID == id && !r.Off })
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
