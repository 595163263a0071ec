package approval

import (
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/hook/gate"
)

// GateOffer is the part of a proposal that asks for a gate. It has the keys of the gate file.
type GateOffer struct {
	GateKind    gate.Kind `json:"portao,omitempty"`
	GateProject string    `json:"projeto,omitempty"`
	GateCommand string    `json:"comando,omitempty"`
	// Groups are all those whose mistakes it answers, the best ranked first.
	Groups []string `json:"grupos,omitempty"`
}

// IsGate reports whether a gate is asked for.
func (o GateOffer) IsGate() bool { return o.GateKind != "" }

// Gate returns the gate that is asked for.
func (o GateOffer) Gate() gate.Gate {
	return gate.Gate{Kind: o.GateKind, Project: o.GateProject, Command: o.GateCommand}
}

// IsOn reports whether a project has a gate of that kind already.
func IsOn(offer gate.Gate, on []gate.Gate) bool {
	return slices.ContainsFunc(on, func(g gate.Gate) bool {
		return g.Kind == offer.Kind && g.Project == fsx.Real(offer.Project)
	})
}

// turnGateOn leaves alone a gate that the user has set up since it was proposed.
func (d Desk) turnGateOn(g gate.Gate) error {
	if err := g.Validate(); err != nil {
		return err
	}
	if on, _ := gate.Load(d.Dirs); IsOn(g, on) {
		return nil
	}
	g.Project = fsx.Real(g.Project)
	_, err := gate.Set(d.Dirs, g, true)
	return err
}
