// Package approval keeps proposals until the user decides on them, and is the
// only code that writes the user's rule file.
package approval

import (
	"fmt"

	"jardim/internal/base/datafile"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

// Proposals is the user's pending proposals, with the files that a decision on one changes.
type Proposals struct{ Dirs config.Dirs }

// Approve adopts proposals of any kind. A new rule is active from today, unless the file has its id already.
func (d Proposals) Approve(today string, proposals ...protection.Proposal) error {
	var added []protection.Rule
	ids := map[string]bool{}
	for _, p := range proposals {
		var err error
		switch {
		case p.IsGate():
			err = d.turnGateOn(p.Gate())
		case changesRule(&p):
			err = d.revise(p, today)
		default:
			p.Approved = today
			added = append(added, p.Rule)
		}
		if err != nil {
			return err
		}
		ids[p.ID] = true
	}
	if err := d.editFile(rules.File, addAbsent(added, func(r protection.Rule) string { return r.ID })); err != nil {
		return err
	}
	return d.editFile(config.RejectionsFile, removeAll(ids))
}

// Widen lets a rule of the user's file speak in every project.
func (d Proposals) Widen(id string) error {
	return d.editList(id, func(doc *datafile.Document, entry datafile.Node) error {
		if !exists(entry.Get("mensagem")) && !exists(entry.Get("padrao")) {
			return fmt.Errorf("%s is approved, but is no rule of %s, and so was not widened", id, doc.Path)
		}
		if projects := entry.Get("projetos"); exists(projects) {
			doc.Remove(entry, projects)
		}
		return nil
	})
}

// Reject keeps proposals of any kind from coming back, in one write. Rejecting a gate or a revision leaves the group's
// other proposals open.
func (d Proposals) Reject(today string, proposals ...protection.Proposal) error {
	rejections := make([]Rejection, len(proposals))
	for i := range proposals {
		rejections[i] = Rejection{ID: proposals[i].ID, Date: today}
		if proposals[i].IsRule() {
			rejections[i] = rejectionOf(&proposals[i].Rule, today)
		}
	}
	return d.editFile(config.RejectionsFile, addAbsent(rejections, func(r Rejection) string { return r.ID }))
}

// Rejections returns what the user turned down.
func (d Proposals) Rejections() ([]Rejection, error) {
	var all []Rejection
	err := datafile.ReadJSON(d.Dirs.InConfig(config.RejectionsFile), &all)
	return all, err
}

// Rule returns one of the user's rules, whether it is on or off, or nil.
func (d Proposals) Rule(id string) *protection.Rule {
	own, _ := rules.Load(d.Dirs) // the commands that list rules report the faults
	return ruleWithID(plain(own), id)
}

func plain(compiled []*rules.Compiled) []*protection.Rule {
	all := make([]*protection.Rule, len(compiled))
	for i, rule := range compiled {
		all[i] = &rule.Rule
	}
	return all
}

// Decided returns what the user has approved or rejected, and the triggers of the trusted repositories' rules.
func (d Proposals) Decided() (Decided, error) {
	rejected, err := d.Rejections()
	all, _ := rules.LoadAll(d.Dirs) // the commands that list rules report the faults
	return NewDecided(plain(all), rejected), err
}
