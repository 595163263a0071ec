package gate

import (
	"maps"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
)

// In returns the gates in force in any of the folders.
func In(all []protection.Gate, folders []string) (gates []protection.Gate) {
	for _, folder := range folders {
		gates = union(gates, At(all, folder))
	}
	return gates
}

// WillChange records that the agent is about to change files under these gates. They are then checked when it stops,
// even if it has moved to another folder. A subagent's changes are recorded for the main agent.
func (r *Runner) WillChange(gates []protection.Gate) {
	if len(gates) == 0 {
		r.WillRead()
		return
	}
	main := *r
	main.SubagentID, main.Subagent, main.Gates = "", false, gates
	main.Begin()
	main.withState(func() {
		main.state.SawCall = true
		for _, g := range gates {
			main.state.Changed[keyOf(g)] = g.Project
		}
	})
	for _, g := range gates {
		r.fault(fsx.Append(r.changeSeenFile(g), nil))
	}
}

// WillRead records a call that changes nothing that a gate watches.
func (r *Runner) WillRead() {
	if len(r.Gates) > 0 {
		r.withState(func() { r.state.SawCall = true })
	}
}

// changeSeenFile returns the path of a marker file, which exists once the hook has seen any session change the project.
func (r *Runner) changeSeenFile(g protection.Gate) string {
	return r.Dirs.InData(stateFolder, "visto-"+text.ID(16, g.Project))
}

// changedNothing reports whether the session is known to have changed nothing since the gate last passed. That is known
// only if the client sends tool calls to the hook.
func (r *Runner) changedNothing(g protection.Gate) bool {
	seesCalls := r.state.SawCall || fsx.IsFile(r.changeSeenFile(g))
	return seesCalls && r.state.Changed[keyOf(g)] == ""
}

// gatesAtStop returns the gates in force, and those of the other projects that the session changed.
func (r *Runner) gatesAtStop() []protection.Gate {
	gates := slices.Clone(r.Gates)
	for _, key := range slices.Sorted(maps.Keys(r.state.Changed)) {
		isOther := func(g protection.Gate) bool { return keyOf(g) != key }
		gates = union(gates, slices.DeleteFunc(At(r.All, r.state.Changed[key]), isOther))
	}
	return gates
}

func union(gates, more []protection.Gate) []protection.Gate {
	for _, g := range more {
		if !slices.ContainsFunc(gates, func(other protection.Gate) bool { return keyOf(other) == keyOf(g) }) {
			gates = append(gates, g)
		}
	}
	return gates
}
