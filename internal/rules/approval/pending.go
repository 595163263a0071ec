package approval

import (
	"fmt"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/hook/gate"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
)

const pendingFile = "propostas.json"

// An offer is a proposal, with the scope of the run that made it.
type offer struct {
	Proposal
	Scope string `json:"escopo"`
	// Changed says that an earlier run offered something else under this id.
	Changed bool `json:"mudou,omitempty"`
}

func (d Desk) readOffers() ([]offer, error) {
	var all []offer
	err := datafile.ReadJSON(d.Dirs.InData(pendingFile), &all)
	return all, err
}

func (d Desk) writeOffers(all []offer) error {
	if all == nil {
		all = []offer{} // a list, not null
	}
	return datafile.WriteJSON(d.Dirs.InData(pendingFile), all, fsx.Private)
}

// Offer replaces the proposals of one scope, and keeps those of reports on other roots.
func (d Desk) Offer(scope string, proposals []Proposal) error {
	unlock, err := d.lock()
	if err != nil {
		return err
	}
	defer unlock()
	all, _ := d.readOffers() // they are derived: a damaged file is simply written again
	earlier := map[string]offer{}
	for _, old := range all {
		earlier[old.ID] = old
	}
	offeredAgain := map[string]bool{}
	for i := range proposals {
		offeredAgain[proposals[i].ID] = true
	}
	all = slices.DeleteFunc(all, func(old offer) bool { return offeredAgain[old.ID] || old.Scope == scope })
	for i := range all {
		all[i].redactAgain()
	}
	for _, proposal := range proposals {
		old, known := earlier[proposal.ID]
		changed := known && (old.Changed || old.terms() != proposal.terms())
		all = append(all, offer{Proposal: proposal, Scope: scope, Changed: changed})
	}
	return d.writeOffers(all)
}

// terms is all that a user agrees to.
func (p *Proposal) terms() string {
	rule := p.Prepared()
	return fmt.Sprintf("%q %q %q", triggerOf(rule), rule.Projects,
		[]string{rule.Message, rule.Tool, rule.Except, string(rule.Does()), p.GateCommand, p.GateProject})
}

// TakeChanged returns a proposal that has changed since it was shown, once: the caller shows it again.
func (d Desk) TakeChanged(id string) (proposal Proposal, changed bool, err error) {
	taken, err := d.takeChanged(func(o *offer) bool { return o.ID == id && !d.isRule(id) })
	if len(taken) == 0 {
		return proposal, false, err
	}
	return taken[0], true, err
}

// NoteShown is for a command that has just printed all of a scope's proposals to whoever approves them.
func (d Desk) NoteShown(scope string) error {
	_, err := d.takeChanged(func(o *offer) bool { return o.Scope == scope })
	return err
}

func (d Desk) takeChanged(picks func(*offer) bool) (taken []Proposal, err error) {
	unlock, err := d.lock()
	if err != nil {
		return nil, err
	}
	defer unlock()
	all, _ := d.readOffers() // to approve from a damaged file fails by itself
	for i := range all {
		if all[i].Changed && picks(&all[i]) {
			all[i].Changed = false
			taken = append(taken, all[i].Proposal)
		}
	}
	if taken == nil {
		return nil, nil
	}
	return taken, d.writeOffers(all)
}

// redactAgain is for an offer that an older release, which knew fewer secrets, may have made.
func (o *offer) redactAgain() {
	o.Title = redact.Text(o.Title)
	o.Message = redact.Text(o.Message)
	for _, samples := range [][]string{o.Replay.FailedSamples, o.Replay.WorkedSamples} {
		for i := range samples {
			samples[i] = redact.Text(samples[i])
		}
	}
}

// Clear forgets all proposals. The next run makes them again from what is left.
func (d Desk) Clear() error { return d.writeOffers(nil) }

// Pending returns the proposals that wait for a decision.
func (d Desk) Pending() ([]Proposal, error) {
	all, err := d.readOffers()
	if err != nil {
		return nil, fmt.Errorf("%w; `jardim run` writes it again", err)
	}
	rejected, err := d.Rejections()
	existing, _ := rules.Load(d.Dirs)
	gates, _ := gate.Load(d.Dirs)
	decided := NewDecided(existing, rejected)
	var open []Proposal
	for _, offered := range all {
		if offered.isOpen(decided, existing, gates) {
			open = append(open, offered.Proposal)
		}
	}
	return open, err
}

func (p *Proposal) isOpen(decided Decided, existing []*rules.Rule, gates []gate.Gate) bool {
	switch {
	case p.IsRule():
		return !decided.Has(&p.Rule)
	case decided.HasID(p.ID):
		return false
	case p.IsGate():
		return !IsOn(p.Gate(), gates)
	}
	return p.fits(ruleWithID(existing, p.Of))
}

// Find returns a proposal by id, decided or not.
func (d Desk) Find(id string) (Proposal, error) {
	all, err := d.readOffers()
	for _, offered := range all {
		if offered.ID == id {
			return offered.Proposal, nil
		}
	}
	if err != nil {
		return Proposal{}, err
	}
	return Proposal{}, fmt.Errorf("no proposal or rule has the id %q; `jardim ganchos listar` shows them", id)
}
