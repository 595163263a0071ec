package gate

import (
	"maps"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
)

// In returns the gates in force in any of some folders.
func In(all []protection.Gate, folders []string) (gates []protection.Gate) {
	for _, folder := range folders {
		gates = union(gates, At(all, folder))
	}
	return gates
}

// WillChange records that the agent is about to edit or run something under some gates. They then judge its stop,
// wherever it stands. A subagent's changes are the main agent's to answer for.
func (k *Keeper) WillChange(gates []protection.Gate) {
	if len(gates) == 0 {
		k.WillRead()
		return
	}
	main := *k
	main.SubagentID, main.Subagent, main.Gates = "", false, gates
	main.Begin()
	main.withState(func() {
		main.state.SawCall = true
		for _, g := range gates {
			main.state.Changed[keyOf(g)] = g.Project
		}
	})
	for _, g := range gates {
		k.fault(fsx.Append(k.workedInFile(g), nil))
	}
}

// WillRead records a call that changes nothing which a gate watches.
func (k *Keeper) WillRead() {
	if len(k.Gates) > 0 {
		k.withState(func() { k.state.SawCall = true })
	}
}

// workedInFile exists once the hook has seen any session change a project.
func (k *Keeper) workedInFile(g protection.Gate) string {
	return k.Dirs.InData(stateFolder, "visto-"+text.ID(16, g.Project))
}

// isBystander is true of a session that has changed nothing since the gate was last satisfied. That is known only
// where the hook is told of calls.
func (k *Keeper) isBystander(g protection.Gate) bool {
	seesCalls := k.state.SawCall || fsx.IsFile(k.workedInFile(g))
	return seesCalls && k.state.Changed[keyOf(g)] == ""
}

// withVisited returns the gates in force, and those of the other projects that the session changed.
func (k *Keeper) withVisited() []protection.Gate {
	gates := slices.Clone(k.Gates)
	for _, key := range slices.Sorted(maps.Keys(k.state.Changed)) {
		isOther := func(g protection.Gate) bool { return keyOf(g) != key }
		gates = union(gates, slices.DeleteFunc(At(k.All, k.state.Changed[key]), isOther))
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
