package group

import (
	"slices"

	"jardim/internal/model/record"
)

// Proof is a check of a mistake that was seen red, and then green.
type Proof struct {
	Project string // "" if it was made in none of the group's
	Rung    record.Rung
	Since   string
}

// ProvenIn returns the latest proof for a project, or nil.
func (g *Group) ProvenIn(project string) (latest *Proof) {
	for i, proof := range g.Shield.Proofs {
		if proof.Project == project && (latest == nil || proof.Since > latest.Since) {
			latest = &g.Shield.Proofs[i]
		}
	}
	return latest
}

// IsBackIn reports whether the mistake happened in a project after its fix was proven there.
func (g *Group) IsBackIn(project string) bool {
	proof := g.ProvenIn(project)
	return proof != nil && slices.ContainsFunc(g.Occurrences, func(o Occurrence) bool {
		return o.Record.Project == project && o.Record.Date > proof.Since
	})
}

// OpenProjects returns those that have no proof, or had the mistake again after it.
func (g *Group) OpenProjects() []string {
	return slices.DeleteFunc(slices.Clone(g.Projects), func(project string) bool {
		return g.ProvenIn(project) != nil && !g.IsBackIn(project)
	})
}

// IsCured reports whether the mistake has a proof that holds in each of its projects.
func (g *Group) IsCured() bool { return len(g.Shield.Proofs) > 0 && len(g.OpenProjects()) == 0 }
