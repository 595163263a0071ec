package protection

import "slices"

// GateKind is the name of one of the gates.
type GateKind string

// Gate is one gate of one project.
type Gate struct {
	Project string   `json:"projeto"`
	Kind    GateKind `json:"portao"`
	Command string   `json:"comando,omitempty"`
	Paths   []string `json:"caminhos,omitempty"`
	Seconds int      `json:"tempo,omitempty"`
	// Repository is the main checkout whose trusted file the gate comes from, or "" for the user's own.
	Repository string `json:"repositorio,omitempty"`
}

// GatePrefix tells a gate from a rule, where both are named by an id.
const GatePrefix = "portao:"

// ID returns the name that all gates of its kind have among rules.
func (g Gate) ID() string { return GatePrefix + string(g.Kind) }

// SameWork reports whether two gates ask the same of the same files.
func (g Gate) SameWork(other Gate) bool {
	return g.Kind == other.Kind && g.Project == other.Project && g.Command == other.Command &&
		slices.Equal(g.Paths, other.Paths)
}
