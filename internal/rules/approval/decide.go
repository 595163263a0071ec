package approval

import (
	"fmt"
	"os"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/config"
	"jardim/internal/hook/gate"
	"jardim/internal/rules"
)

const rejectedFile = config.RejectionsFile

// Approve makes a rule active from today on, unless the file has that id already.
func (d Desk) Approve(rule rules.Rule, today string) error {
	return d.ApproveAll([]Proposal{{Rule: rule}}, today)
}

// ApproveAll makes the rules of some proposals active, in one write.
func (d Desk) ApproveAll(proposals []Proposal, today string) error {
	approved := make([]rules.Rule, len(proposals))
	ids := map[string]bool{}
	for i := range proposals {
		approved[i] = proposals[i].Rule
		approved[i].Approved = today
		ids[approved[i].ID] = true
	}
	idOfRule := func(rule rules.Rule) string { return rule.ID }
	if err := d.editFile(rules.File, addAbsent(approved, idOfRule)); err != nil {
		return err
	}
	return d.editFile(rejectedFile, removeAll(ids))
}

// Accept approves a proposal of any kind.
func (d Desk) Accept(proposal Proposal, today string) error {
	var err error
	switch {
	case proposal.IsGate():
		err = d.turnGateOn(proposal.Gate())
	case proposal.changesRule():
		err = d.revise(proposal, today)
	default:
		return d.Approve(proposal.Rule, today)
	}
	if err != nil {
		return err
	}
	return d.editFile(rejectedFile, removeAll(map[string]bool{proposal.ID: true}))
}

// ApproveID approves a proposal, or turns a rule back on, and returns it.
func (d Desk) ApproveID(id, today string) (Proposal, error) {
	all, _ := rules.Load(d.Dirs)
	if rule := ruleWithID(all, id); rule != nil {
		return Proposal{Rule: *rule}, d.Switch(id, true)
	}
	proposal, err := d.Find(id)
	if err != nil {
		return proposal, err
	}
	return proposal, d.Accept(proposal, today)
}

// Widen lets a rule of the user's file speak in every project.
func (d Desk) Widen(id string) error {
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

// LastDecided returns when a rule or a gate was last approved, rejected or switched.
func (d Desk) LastDecided() (latest time.Time) {
	for _, file := range []string{rules.File, rejectedFile, gate.File} {
		if info, err := os.Stat(d.Dirs.InConfig(file)); err == nil && info.ModTime().After(latest) {
			latest = info.ModTime()
		}
	}
	return latest
}

// RejectAll keeps proposals of any kind from coming back, in one write.
// A no to a gate or a revision says nothing about the group's other proposals.
func (d Desk) RejectAll(proposals []Proposal, today string) error {
	rejections := make([]Rejection, len(proposals))
	for i := range proposals {
		rejections[i] = Rejection{ID: proposals[i].ID, Date: today}
		if proposals[i].IsRule() {
			rejections[i] = rejectionOf(&proposals[i].Rule, today)
		}
	}
	return d.editFile(rejectedFile, addAbsent(rejections, func(r Rejection) string { return r.ID }))
}

// RejectID rejects a proposal.
func (d Desk) RejectID(id, today string) error {
	if d.isRule(id) {
		return fmt.Errorf("%s is a rule already; switch it off with `jardim ganchos desligar %[1]s`", id)
	}
	if d.isRejected(id) {
		return nil
	}
	proposal, err := d.Find(id)
	if err != nil {
		return err
	}
	return d.RejectAll([]Proposal{proposal}, today)
}

// Rejections returns what the user turned down.
func (d Desk) Rejections() ([]Rejection, error) {
	var all []Rejection
	err := datafile.ReadJSON(d.Dirs.InConfig(rejectedFile), &all)
	return all, err
}

func (d Desk) isRejected(id string) bool {
	rejected, _ := d.Rejections()
	return slices.ContainsFunc(rejected, func(r Rejection) bool { return r.ID == id })
}

func (d Desk) isRule(id string) bool {
	all, _ := rules.Load(d.Dirs)
	return slices.ContainsFunc(all, func(r *rules.Rule) bool { return r.ID == id })
}
