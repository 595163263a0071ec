package approval

import (
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
)

// IsOn reports whether a project has a gate of that kind already.
func IsOn(offer protection.Gate, on []protection.Gate) bool {
	return slices.ContainsFunc(on, func(g protection.Gate) bool {
		return g.Kind == offer.Kind && g.Project == fsx.Real(offer.Project)
	})
}

// turnGateOn leaves alone a gate that the user has set up since it was proposed.
func (d Proposals) turnGateOn(g protection.Gate) error {
	if err := gate.Validate(g); err != nil {
		return err
	}
	if on, _ := gate.Load(d.Dirs); IsOn(g, on) {
		return nil
	}
	g.Project = fsx.Real(g.Project)
	_, err := gate.Set(d.Dirs, g, true)
	return err
}
