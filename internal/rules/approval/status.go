package approval

import (
	"fmt"
	"slices"

	"jardim/internal/base/jsonedit"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// Status is a rule or a proposal, as `ganchos listar` shows it.
type Status struct {
	rules.Rule
	State   string `json:"estado"` // ativa, desligada, quebrada, proposta or rejeitada
	Hits    int    `json:"disparos"`
	LastHit string `json:"ultimo_disparo,omitempty"`
}

// Statuses lists the rules, then the proposals that wait, then the rejected ones.
func (d Desk) Statuses(wrappers []string) ([]Status, []text.Warning, error) {
	all, faults := rules.Load(d.Dirs)
	hits, err := hooklog.Read(d.Dirs, hooklog.Hits)
	if err != nil {
		return nil, nil, err
	}
	var statuses []Status
	for _, rule := range all {
		status := Status{Rule: *rule, State: "ativa"}
		if rule.Off {
			status.State = "desligada"
		} else if rule.Check(wrappers) != nil {
			status.State = "quebrada"
		}
		for _, hit := range hits {
			if hit.Rule == rule.ID {
				status.Hits, status.LastHit = status.Hits+1, record.Day(hit.Time.Unix())
			}
		}
		statuses = append(statuses, status)
	}
	pending, err := d.Pending()
	if err != nil {
		return nil, nil, err
	}
	for _, proposal := range pending {
		statuses = append(statuses, Status{Rule: proposal.Rule, State: "proposta"})
	}
	rejected, err := d.Rejections()
	for _, r := range rejected {
		statuses = append(statuses, Status{Rule: rules.Rule{ID: r.ID, Pattern: r.Pattern, Group: r.Group}, State: "rejeitada"})
	}
	return statuses, faults, err
}

func (d Desk) exists(id string) bool {
	all, _ := rules.Load(d.Dirs)
	return slices.ContainsFunc(all, func(r *rules.Rule) bool { return r.ID == id })
}

func (d Desk) isOn(id string) bool {
	all, _ := rules.Load(d.Dirs)
	return slices.ContainsFunc(all, func(r *rules.Rule) bool { return r.ID == id && !r.Off })
}

// ApproveID approves a proposal, or turns a rule back on.
func (d Desk) ApproveID(id, today string) error {
	if d.exists(id) {
		return d.Switch(id, true)
	}
	proposal, err := d.Find(id)
	if err != nil {
		return err
	}
	return d.Approve(proposal.Rule, today)
}

// RejectID rejects a proposal.
func (d Desk) RejectID(id, today string) error {
	if d.exists(id) {
		return fmt.Errorf("%s is a rule already; switch it off with `jardim ganchos desligar %[1]s`", id)
	}
	if rejected, _ := d.Rejections(); slices.ContainsFunc(rejected, func(r Rejection) bool { return r.ID == id }) {
		return nil
	}
	proposal, err := d.Find(id)
	if err != nil {
		return err
	}
	return d.Reject(proposal.Rule, today)
}

// SwitchOffID switches a rule off, and keeps it.
func (d Desk) SwitchOffID(id, _ string) error {
	if !d.exists(id) {
		return fmt.Errorf("no rule has the id %q; `jardim ganchos listar` shows them", id)
	}
	return d.Switch(id, false)
}

// ImportFile copies another rule file's entries whole, and returns the ids that were new.
func (d Desk) ImportFile(path string) (added []string, err error) {
	other, err := jsonedit.Open(path, "[]")
	if err != nil {
		return nil, err
	}
	for _, rule := range other.Root().Children() {
		id := rule.Value.Get("id").Text()
		err := d.editList(rules.File, id, func(doc *jsonedit.Document, entry jsonedit.Node) error {
			if entry.Value != nil && (id != "" || string(entry.Value.Get("padrao")) == string(rule.Value.Get("padrao"))) {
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
