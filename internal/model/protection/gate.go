package protection

// GateKind is the name of one of the gates.
type GateKind string

// Gate is one gate of one project.
type Gate struct {
	Project string   `json:"projeto"`
	Kind    GateKind `json:"portao"`
	Command string   `json:"comando,omitempty"`
	Paths   []string `json:"caminhos,omitempty"`
	Seconds int      `json:"tempo,omitempty"`
}
