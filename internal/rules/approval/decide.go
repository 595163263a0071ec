package approval

import (
	"bytes"
	"fmt"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/jsonedit"
	"jardim/internal/rules"
	"jardim/internal/setup/config"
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

// ApproveID approves a proposal, or turns a rule back on.
func (d Desk) ApproveID(id, today string) error {
	if d.isRule(id) {
		return d.Switch(id, true)
	}
	proposal, err := d.Find(id)
	if err != nil {
		return err
	}
	return d.Accept(proposal, today)
}

// Reject keeps a proposed rule from coming back.
func (d Desk) Reject(rule rules.Rule, today string) error {
	return d.RejectAll([]Proposal{{Rule: rule}}, today)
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

// ImportFile copies another rule file's entries whole, and returns the ids that were new.
func (d Desk) ImportFile(path string) (added []string, err error) {
	other, err := jsonedit.Open(path, "[]")
	if err != nil {
		return nil, err
	}
	for _, rule := range other.Root().Children() {
		id := idOf(rule)
		err := d.editList(rules.File, id, func(doc *jsonedit.Document, entry jsonedit.Node) error {
			if isSameRule(entry, rule) {
				return nil
			}
			added = append(added, id)
			return doc.Append(doc.Root(), "", rule.Value)
		})
		if err != nil {
			return added, err
		}
	}
	return added, nil
}

// isSameRule compares a rule with the user's entry of the same id. Those with no id are told apart by their trigger.
func isSameRule(entry, rule jsonedit.Node) bool {
	if !exists(entry) {
		return false
	}
	differs := func(key string) bool { return !bytes.Equal(entry.Value.Get(key), rule.Value.Get(key)) }
	return idOf(rule) != "" || !slices.ContainsFunc([]string{"padrao", "conteudo", "erro"}, differs)
}
