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

// cardMechanism names the rule that covers a candidate or is proposed for it, its replay, and the command that adopts
// it.
func (p page) cardMechanism(g *group.Group) string {
	proposals := p.ProposalsFor(g)
	proposals = proposals[:min(len(proposals), mechanismsShown)]
	parts := p.activeMechanisms(g)
	for _, alike := range p.byName(proposals) {
		parts = append(parts, p.proposedMechanism(alike))
	}
	if len(parts) == 0 {
		return p.t("mechanism", p.t("mechanism.none", code("jardim ganchos criar "+g.ID)))
	}
	line := strings.Join(parts, "; ") + "."
	if len(proposals) > 0 {
		line += " " + p.t("mechanism.adopt", code("jardim ganchos aprovar "+idsOf(proposals)))
	}
	return paragraphs(p.t("mechanism", line), p.terms(proposals))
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
	case busiest.AtStart:
		return name
	case replay.Sessions == 0:
		return p.t("mechanism.silent", name)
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
	case proposal.Error != "":
		return p.t("mechanism.error")
	}
	return p.t("mechanism." + string(snapshot.MechanismOf(&proposal.Rule)))
}
