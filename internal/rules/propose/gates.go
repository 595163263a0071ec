package propose

import (
	"cmp"
	"maps"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

const (
	maxGateOffers = 8  // for one group
	enoughChecks  = 60 // of a project's latest commands
	defaultCheck  = "make test"
)

// Gates offers, by group id, the gate that matches each deviation, in the
// projects where it recurs and the gate is not on.
func (p Proposer) Gates(groups []*group.Group, on []gate.Gate) map[string][]gate.Gate {
	offers := map[string][]gate.Gate{}
	for _, g := range groups {
		if g.Typical.Kind == record.Deviation {
			offers[g.ID] = p.gatesFor(g, on)
		}
	}
	return offers
}

func (p Proposer) gatesFor(g *group.Group, on []gate.Gate) []gate.Gate {
	kind := gate.Execution
	if g.Typical.Signature == record.LeftRed {
		kind = gate.Test
	}
	var offers []gate.Gate
	for _, project := range g.Projects {
		offer := gate.Gate{Kind: kind, Project: cmp.Or(p.Folders[project], project)}
		if g.TimesIn(project) < 2 || isOn(offer, on) {
			continue
		}
		if kind == gate.Test {
			offer.Command = p.usualCheck(project, g)
		}
		offers = append(offers, offer)
		if len(offers) == maxGateOffers {
			break
		}
	}
	return offers
}

func isOn(offer gate.Gate, on []gate.Gate) bool {
	return slices.ContainsFunc(on, func(g gate.Gate) bool {
		return g.Kind == offer.Kind && g.Project == fsx.Real(offer.Project)
	})
}

// usualCheck is the check that the project's sessions ran most.
func (p Proposer) usualCheck(project string, g *group.Group) string {
	seen := checks{}
	for _, r := range g.Records {
		if r.Project == project {
			seen.count(r.Command)
		}
	}
	counted := 0
	for i := len(p.Commands) - 1; i >= 0 && counted < enoughChecks; i-- {
		command := &p.Commands[i]
		if command.Project == project && command.Outcome.Finished() && mayCheck(command.Text) {
			seen.count(command.Text)
			counted++
		}
	}
	return cmp.Or(seen.best(), defaultCheck)
}

// mayCheck spares the parsing of most commands.
func mayCheck(command string) bool {
	return text.ContainsAny(command, "test", "check", "spec", "lint", "build")
}

// checks counts the runs of each test, build or lint command.
type checks map[string]checkTally

type checkTally struct {
	role  conduct.Role
	times int
}

func (c checks) count(command string) {
	for _, call := range shell.Parse(command).Calls() {
		if action := conduct.Classify(call); action.Checks() {
			check := shell.Join(call.Argv()...)
			c[check] = checkTally{role: action.Role, times: c[check].times + 1}
		}
	}
}

// best puts tests before lints, then the commonest, then the shortest.
func (c checks) best() string {
	if len(c) == 0 {
		return ""
	}
	return slices.MinFunc(slices.Collect(maps.Keys(c)), func(a, b string) int {
		return cmp.Or(
			cmp.Compare(c[b].role, c[a].role),
			cmp.Compare(c[b].times, c[a].times),
			cmp.Compare(len(a), len(b)),
			cmp.Compare(a, b),
		)
	})
}
