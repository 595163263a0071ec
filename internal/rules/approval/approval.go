// Package approval keeps proposals until the user decides on them, and is the
// only code that writes the user's rule file.
package approval

import (
	"fmt"
	"slices"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonedit"
	"jardim/internal/rules"
	"jardim/internal/setup/config"
)

const (
	pendingFile  = "propostas.json"
	rejectedFile = "rejeitados.json"
)

// Proposal is a rule, with what speaks for it.
type Proposal struct {
	rules.Rule
	Title  string `json:"titulo"`
	Replay Replay `json:"replay"`
}

// Replay is what a rule would have done to the stored commands.
type Replay struct {
	Failed        int      `json:"falhas"`
	Worked        int      `json:"funcionaram"`
	FailedSamples []string `json:"amostras_falhas,omitempty"`
	WorkedSamples []string `json:"amostras_funcionaram,omitempty"`
	// Proven is false if it matches no stored command.
	Proven bool `json:"provada"`
}

// Rejection keeps a proposal away, whatever its group or id becomes.
type Rejection struct {
	ID      string `json:"id"`
	Pattern string `json:"padrao"`
	Group   string `json:"grupo,omitempty"`
	Date    string `json:"data"`
}

// Desk is where the user decides.
type Desk struct{ Dirs config.Dirs }

type pending struct {
	Proposal
	Scope string `json:"escopo"`
}

func (d Desk) lock() (func(), error) {
	return fsx.Lock(d.Dirs.InData("ganchos.lock"), time.Minute, nil)
}

func (d Desk) allPending() ([]pending, error) {
	var all []pending
	err := datafile.ReadJSON(d.Dirs.InData(pendingFile), &all)
	return all, err
}

// Offer replaces the proposals of one scope, and keeps those of reports on other roots.
func (d Desk) Offer(scope string, proposals []Proposal) error {
	all, _ := d.allPending() // they are derived: a damaged file is simply written again
	all = slices.DeleteFunc(all, func(old pending) bool {
		return old.Scope == scope || slices.ContainsFunc(proposals, func(p Proposal) bool { return p.ID == old.ID })
	})
	for _, proposal := range proposals {
		all = append(all, pending{proposal, scope})
	}
	return datafile.WriteJSON(d.Dirs.InData(pendingFile), append([]pending{}, all...), fsx.Private)
}

// Clear forgets all proposals. The next run makes them again from what is left.
func (d Desk) Clear() error {
	return datafile.WriteJSON(d.Dirs.InData(pendingFile), []pending{}, fsx.Private)
}

// Pending returns the proposals that wait for a decision.
func (d Desk) Pending() ([]Proposal, error) {
	all, err := d.allPending()
	if err != nil {
		return nil, fmt.Errorf("%w; `jardim run` writes it again", err)
	}
	rejected, err := d.Rejections()
	existing, _ := rules.Load(d.Dirs)
	var open []Proposal
	for _, p := range all {
		if !IsDecided(&p.Rule, existing, rejected) {
			open = append(open, p.Proposal)
		}
	}
	return open, err
}

// IsDecided reports whether the user has already approved or rejected such a rule.
func IsDecided(proposed *rules.Rule, existing []*rules.Rule, rejected []Rejection) bool {
	return slices.ContainsFunc(existing, func(r *rules.Rule) bool { return r.ID == proposed.ID || r.Pattern == proposed.Pattern }) ||
		slices.ContainsFunc(rejected, func(r Rejection) bool {
			return r.ID == proposed.ID || r.Pattern == proposed.Pattern || r.Group != "" && r.Group == proposed.Group
		})
}

// Rejections returns what the user turned down.
func (d Desk) Rejections() ([]Rejection, error) {
	var all []Rejection
	err := datafile.ReadJSON(d.Dirs.InConfig(rejectedFile), &all)
	return all, err
}

// Find returns a proposal by id, decided or not.
func (d Desk) Find(id string) (Proposal, error) {
	all, err := d.allPending()
	if at := slices.IndexFunc(all, func(p pending) bool { return p.ID == id }); at >= 0 {
		return all[at].Proposal, nil
	}
	if err == nil {
		err = fmt.Errorf("no proposal or rule has the id %q; `jardim ganchos listar` shows them", id)
	}
	return Proposal{}, err
}

// editList changes one of the user's lists under the lock. entry is the one with this id, if any.
func (d Desk) editList(file, id string, change func(doc *jsonedit.Document, entry jsonedit.Node) error) error {
	unlock, err := d.lock()
	if err != nil {
		return err
	}
	defer unlock()
	doc, err := jsonedit.Open(d.Dirs.InConfig(file), "[]")
	if err != nil {
		return fmt.Errorf("%w; the file was left as it is", err)
	}
	if !doc.Root().Value.IsArray() {
		return fmt.Errorf("%s:1: not a JSON list; the file was left as it is", doc.Path)
	}
	var entry jsonedit.Node
	for _, child := range doc.Root().Children() {
		if child.Value.Get("id").Text() == id {
			entry = child
		}
	}
	if err := change(doc, entry); err != nil {
		return err
	}
	return doc.Save(fsx.Shared)
}

// Approve makes a rule active from today on, unless the file has that id already.
func (d Desk) Approve(rule rules.Rule, today string) error {
	rule.Approved = today
	err := d.editList(rules.File, rule.ID, func(doc *jsonedit.Document, entry jsonedit.Node) error {
		if entry.Value != nil {
			return nil
		}
		return jsonedit.Add(doc, rule)
	})
	if err != nil {
		return err
	}
	return d.editList(rejectedFile, rule.ID, func(doc *jsonedit.Document, entry jsonedit.Node) error {
		if entry.Value != nil {
			doc.Remove(doc.Root(), entry)
		}
		return nil
	})
}

// Reject keeps a proposal from coming back.
func (d Desk) Reject(rule rules.Rule, today string) error {
	return d.editList(rejectedFile, rule.ID, func(doc *jsonedit.Document, entry jsonedit.Node) error {
		if entry.Value != nil {
			return nil
		}
		return jsonedit.Add(doc, Rejection{rule.ID, rule.Pattern, rule.Group, today})
	})
}

// Switch turns a rule on or off. For a rule that lives elsewhere it adds an entry that is only a switch.
func (d Desk) Switch(id string, on bool) error {
	return d.editList(rules.File, id, func(doc *jsonedit.Document, entry jsonedit.Node) error {
		switch active := entry.Get("ativo"); {
		case entry.Value == nil && on && d.isOn(id):
		case entry.Value == nil:
			return jsonedit.Add(doc, struct {
				ID     string `json:"id"`
				Active bool   `json:"ativo"`
			}{id, on})
		case on && len(entry.Children()) == 2 && active.Value != nil && entry.Get("padrao").Value == nil:
			doc.Remove(doc.Root(), entry)
		case on && active.Value != nil:
			doc.Remove(entry, active)
		case active.Value != nil:
			doc.Replace(active, "false")
		case !on:
			return doc.Append(entry, "ativo", []byte("false"))
		}
		return nil
	})
}
