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
	rule.Approved = today
	if err := d.editList(rules.File, rule.ID, addIfAbsent(rule)); err != nil {
		return err
	}
	return d.editList(rejectedFile, rule.ID, removeIfPresent)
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
	return d.Approve(proposal.Rule, today)
}

// Reject keeps a proposal from coming back.
func (d Desk) Reject(rule rules.Rule, today string) error {
	return d.editList(rejectedFile, rule.ID, addIfAbsent(rejectionOf(&rule, today)))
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
	return d.Reject(proposal.Rule, today)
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
