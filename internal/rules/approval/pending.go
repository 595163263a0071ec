package approval

import (
	"fmt"
	"slices"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
	"jardim/internal/read/redact"
)

const pendingFile = "propostas.json"

// An offer is a proposal, with the scope of the run that made it.
type offer struct {
	protection.Proposal
	Scope string `json:"escopo"`
	// Changed says that it must be shown before it is approved: an earlier run offered something else under this id,
	// or it is new and stands alone.
	Changed bool `json:"mudou,omitempty"`
}

func (d Proposals) readOffers() ([]offer, error) {
	var all []offer
	err := datafile.ReadJSON(d.Dirs.InData(pendingFile), &all)
	return all, err
}

func (d Proposals) writeOffers(all []offer) error {
	if all == nil {
		all = []offer{} // a list, not null
	}
	return datafile.WriteJSON(d.Dirs.InData(pendingFile), all, fsx.Private)
}

// OfferAsked leaves pending a rule that an agent proposed, and that has been shown. No run replaces it.
func (d Proposals) OfferAsked(proposal protection.Proposal) error {
	scope := protection.AgentOrigin + " " + proposal.ID
	if err := d.Offer(scope, []protection.Proposal{proposal}); err != nil {
		return err
	}
	return d.NoteShown(scope)
}

// Offer replaces the proposals of one scope, and keeps those of reports on other roots.
func (d Proposals) Offer(scope string, proposals []protection.Proposal) error {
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
	proposals = slices.DeleteFunc(slices.Clone(proposals), func(p protection.Proposal) bool {
		return earlier[p.ID].Origin == protection.AgentOrigin && !p.ByAgent()
	})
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
		changed := known && (old.Changed || termsOf(&old.Proposal) != termsOf(&proposal))
		all = append(all, offer{Proposal: proposal, Scope: scope, Changed: changed || !known && proposal.StandsAlone()})
	}
	return d.writeOffers(all)
}

// termsOf is all that a user agrees to.
func termsOf(p *protection.Proposal) string {
	return fmt.Sprintf("%q %q %v %q", triggerOf(&p.Rule), p.Projects, p.ViaShell,
		[]string{p.Message, p.ToolOrDefault(), p.Except, string(p.Does()), p.With, p.GateCommand, p.GateProject})
}

// Take returns a proposal by id, decided or not. changed is true, once, if it differs from what was first shown.
func (d Proposals) Take(id string) (proposal protection.Proposal, changed bool, err error) {
	proposal, err = d.Find(id)
	if err != nil {
		return proposal, false, err
	}
	changed, err = d.noteShown(func(o *offer) bool { return o.ID == id })
	return proposal, changed, err
}

// NoteShown clears the Changed mark of a scope's proposals, after a command has printed them all.
func (d Proposals) NoteShown(scope string) error {
	_, err := d.noteShown(func(o *offer) bool { return o.Scope == scope })
	return err
}

// noteShown reports whether any of the offers picked had changed.
func (d Proposals) noteShown(picks func(*offer) bool) (changed bool, err error) {
	unlock, err := d.lock()
	if err != nil {
		return false, err
	}
	defer unlock()
	all, _ := d.readOffers() // approving from a damaged file fails by itself
	for i := range all {
		if all[i].Changed && picks(&all[i]) {
			all[i].Changed, changed = false, true
		}
	}
	if !changed {
		return false, nil
	}
	return true, d.writeOffers(all)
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

// Clear forgets the proposals that come from the history, and the replays of the others. The next run makes them again
// from what is left.
func (d Proposals) Clear() error {
	all, _ := d.readOffers() // a damaged file is simply written again
	all = slices.DeleteFunc(all, func(o offer) bool { return !o.ByAgent() })
	for i := range all {
		all[i].Replay = protection.Replay{}
	}
	return d.writeOffers(all)
}

// Pending returns the proposals that wait for a decision.
func (d Proposals) Pending() ([]protection.Proposal, error) {
	all, err := d.readOffers()
	if err != nil {
		return nil, fmt.Errorf("%w; `jardim run` writes it again", err)
	}
	decided, err := d.Decided()
	gates, _ := gate.Load(d.Dirs)
	var open []protection.Proposal
	for _, offered := range all {
		if isOpen(&offered.Proposal, decided, gates) {
			open = append(open, offered.Proposal)
		}
	}
	return open, err
}

func isOpen(p *protection.Proposal, decided Decided, gates []protection.Gate) bool {
	switch {
	case p.IsRule() && p.ByAgent(): // the user asked for it, whatever they decided before on its trigger
		return !decided.HasID(p.ID)
	case p.IsRule():
		return !decided.Has(&p.Rule)
	case decided.HasID(p.ID):
		return false
	case p.IsGate():
		return !IsOn(p.Gate(), gates)
	}
	return fits(p, ruleWithID(decided.Rules, p.Of))
}

// FindToReject returns a proposal by id. Of one that was rejected before, only the id is left.
func (d Proposals) FindToReject(id string) (protection.Proposal, error) {
	if d.Rule(id) != nil {
		const format = "%s is a rule already; switch it off with `jardim ganchos desligar %[1]s`"
		return protection.Proposal{}, fmt.Errorf(format, id)
	}
	if decided, _ := d.Decided(); decided.HasID(id) {
		return protection.Proposal{Rule: protection.Rule{ID: id}}, nil
	}
	return d.Find(id)
}

// Find returns a proposal by id, decided or not.
func (d Proposals) Find(id string) (protection.Proposal, error) {
	all, err := d.readOffers()
	for _, offered := range all {
		if offered.ID == id {
			return offered.Proposal, nil
		}
	}
	if err != nil {
		return protection.Proposal{}, err
	}
	const format = "no proposal or rule has the id %q; `jardim ganchos listar` shows them"
	return protection.Proposal{}, fmt.Errorf(format, id)
}
