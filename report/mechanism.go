package report

import (
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/shell"
)

// mechanismsShown caps a candidate's proposals, of which there may be one for each project.
const mechanismsShown = 8

// cardMechanism is the adoption for the long report, with its command in the same line.
func (p page) cardMechanism(g *group.Group) string {
	proposals := p.shownProposals(g)
	line := p.mechanisms(g, proposals)
	switch {
	case line == "":
		line = p.t("mechanism", p.t("mechanism.none", code("jardim ganchos criar "+g.ID)))
	case len(proposals) > 0:
		line += " " + p.t("mechanism.adopt", code("jardim ganchos aprovar "+idsOf(proposals)))
	}
	cure := ""
	if mechanism := p.Mechanism(g); g.CameBack || mechanism != snapshot.Blocking && mechanism != snapshot.Gating {
		cure = p.t("cure", p.t("cure."+string(p.CureOf(g)))) + " " + code("jardim consertar "+g.ID)
	}
	return paragraphs(line, p.terms(proposals), cure)
}

// mechanisms names the rules that cover a mistake or are proposed for it, with their replays. It may be "".
func (p page) mechanisms(g *group.Group, proposals []*protection.Proposal) string {
	parts := p.activeMechanisms(g)
	for _, alike := range p.byName(proposals) {
		parts = append(parts, p.proposedMechanism(alike))
	}
	if len(parts) == 0 {
		return ""
	}
	return p.t("mechanism", strings.Join(parts, "; ")+".")
}

func (p page) shownProposals(g *group.Group) []*protection.Proposal {
	return inOneCommand(p.ProposalsFor(g))
}

// inOneCommand returns those that one command may approve. One that stands alone waits until it is the only one.
func inOneCommand(all []*protection.Proposal) []*protection.Proposal {
	if together := slices.DeleteFunc(slices.Clone(all), (*protection.Proposal).StandsAlone); len(together) > 0 {
		return first(together, mechanismsShown)
	}
	return first(all, 1)
}

// idsOf lists proposals as arguments of a command.
func idsOf(proposals []*protection.Proposal) string {
	var ids []string
	for _, proposal := range proposals {
		ids = append(ids, proposal.ID)
	}
	return text.Line(shell.Join(ids...))
}

func (p page) activeMechanisms(g *group.Group) []string {
	const idsShown = 3
	key := "mechanism.active"
	var active []*protection.Proposal
	for _, guard := range p.GuardsOf(g) {
		active = append(active, &protection.Proposal{Rule: *guard.Rule})
		if !guard.Installed {
			key = "mechanism.uninstalled"
		}
	}
	var parts []string
	for _, alike := range p.byName(active) {
		var ids []string
		for _, rule := range alike {
			ids = append(ids, code(rule.ID))
		}
		parts = append(parts, p.t(key, p.mechanismName(alike[0]), some(ids, idsShown)))
	}
	if p.Gated[g.ID] != "" {
		parts = append(parts, p.t("mechanism.gate-on", code(string(p.Gated[g.ID]))))
	}
	return parts
}

// byName puts together the proposals that are the same mechanism with other triggers.
func (p page) byName(proposals []*protection.Proposal) (sets [][]*protection.Proposal) {
	places := map[string]int{}
	for _, proposal := range proposals {
		name := p.mechanismName(proposal)
		if _, known := places[name]; !known {
			places[name] = len(sets)
			sets = append(sets, nil)
		}
		sets[places[name]] = append(sets[places[name]], proposal)
	}
	return sets
}

func (p page) proposedMechanism(alike []*protection.Proposal) string {
	busiest := slices.MaxFunc(alike, func(a, b *protection.Proposal) int {
		return a.Replay.Sessions - b.Replay.Sessions
	})
	name, replay := p.mechanismName(busiest), busiest.Replay
	switch {
	case busiest.AtStart, busiest.AtEnd(), busiest.Replay.NoCalls:
		return name
	case replay.Sessions == 0:
		return p.t("mechanism.silent", name)
	case len(replay.Unjudged) > 0:
		return p.t("mechanism.at-most", name, replay.Sessions, replay.OfSessions)
	case len(alike) > 1:
		return p.t("mechanism.several", name, replay.Sessions, replay.OfSessions, len(alike))
	}
	return p.t("mechanism.spoke", name, replay.Sessions, replay.OfSessions)
}

func (p page) mechanismName(proposal *protection.Proposal) string {
	switch {
	case proposal.IsGate():
		return p.t("mechanism.portao", code(string(proposal.GateKind)), escapeName(filepath.Base(proposal.GateProject)))
	case proposal.AtStart:
		return p.t("mechanism.start")
	case proposal.AtEnd():
		return p.t("mechanism.end")
	case proposal.Does() == protection.Rewrite:
		return p.t("mechanism.troca")
	case proposal.Error != "":
		return p.t("mechanism.error")
	}
	return p.t("mechanism." + string(snapshot.MechanismOf(&proposal.Rule)))
}
