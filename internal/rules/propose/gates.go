package propose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/complaint"
	"jardim/internal/rules/approval"
)

// gateCase is the evidence for one gate in one project.
type gateCase struct {
	kind     protection.GateKind
	project  string
	groups   []*group.Group // the best ranked first
	records  []*record.Record
	checks   []complaint.Check // the checks that were left failing
	repeated bool              // a correction is a repeat, in this project or another
}

// sessions counts the sessions with evidence, so that several corrections in one count once.
func (c *gateCase) sessions() int {
	seen := map[string]bool{}
	for i, r := range c.records {
		seen[cmp.Or(r.Session, fmt.Sprint(i))] = true
	}
	return len(seen)
}

func (c *gateCase) add(g *group.Group, r *record.Record, checks []complaint.Check) {
	if !slices.Contains(c.groups, g) {
		c.groups = append(c.groups, g)
	}
	c.records = append(c.records, r)
	c.checks = append(c.checks, checks...)
	c.repeated = c.repeated || r.Kind == record.Correction && g.Repeated()
}

// gateFor returns the gate that would prevent a record, or "", and the kinds of check that it should run.
func gateFor(r *record.Record) (protection.GateKind, []complaint.Check) {
	var said complaint.Complaint
	if r.Kind == record.Correction {
		said = complaint.In(r.Problem)
	}
	switch {
	case len(said.Failing) > 0:
		return gate.Test, said.Failing
	case r.Kind == record.Correction && (said.NeverRun || r.Signature == record.SkippedRun):
		return gate.Execution, nil
	case r.Kind == record.Deviation && r.Signature == record.NeverRun:
		return gate.Execution, nil
	case r.Kind == record.Deviation && r.Signature == record.LeftRed:
		return gate.Test, []complaint.Check{complaint.Any}
	}
	return "", nil
}

// gateCases counts by project and across groups, since one gate runs several checks.
func (p Proposer) gateCases(ranked []*group.Group) []*gateCase {
	var cases []*gateCase
	byPlace := map[gatePlace]*gateCase{}
	for _, g := range ranked {
		for _, r := range openRecords(g) {
			kind, checks := gateFor(r)
			if kind == "" {
				continue
			}
			place := gatePlace{kind, r.Project}
			if byPlace[place] == nil {
				byPlace[place] = &gateCase{kind: kind, project: r.Project}
				cases = append(cases, byPlace[place])
			}
			byPlace[place].add(g, r, checks)
		}
	}
	return slices.DeleteFunc(cases, func(c *gateCase) bool { return c.sessions() < 2 && !c.repeated })
}

type gatePlace struct {
	kind    protection.GateKind
	project string
}

// openRecords leaves out what the user has ignored or resolved.
func openRecords(g *group.Group) []*record.Record {
	switch {
	case g.Ignored, g.Snoozed:
		return nil
	case g.Resolved == nil:
		return g.Records
	}
	isResolved := func(r *record.Record) bool { return r.Date <= g.Resolved.Date }
	return slices.DeleteFunc(slices.Clone(g.Records), isResolved)
}

func (p Proposer) gateOf(c *gateCase) protection.Gate {
	return protection.Gate{Kind: c.kind, Project: cmp.Or(p.Folders[c.project], c.project)}
}

// GateProposals proposes a gate in each project where the corrections or deviations that it prevents recur. A gate that
// runs a check is proposed only if the project has run one.
func (p Proposer) GateProposals(
	ranked []*group.Group, on []protection.Gate, decided approval.Decided,
) []protection.Proposal {
	cases := slices.DeleteFunc(p.gateCases(ranked), func(c *gateCase) bool {
		return decided.HasID(c.id()) || approval.IsOn(p.gateOf(c), on)
	})
	if len(cases) == 0 {
		return nil
	}
	checks := p.checksRun(cases)
	var proposals []protection.Proposal
	for _, c := range cases {
		offer := p.gateOf(c)
		if c.kind == gate.Test {
			offer.Command = checks[c.project].covering(c.checks)
		}
		if gate.Validate(offer) != nil {
			continue
		}
		proposal := p.gateProposal(c, offer)
		proposal.Replay = protection.Replay{Sessions: c.sessions(), OfSessions: p.sessions, Proven: true}
		proposals = append(proposals, proposal)
	}
	return proposals
}

func (c *gateCase) id() string {
	return "portao-" + string(c.kind) + "-" + exactName(c.project, text.ID(16, c.project)[12:])
}

func (p Proposer) gateProposal(c *gateCase, offer protection.Gate) protection.Proposal {
	const placesShown = 3
	var places, groups []string
	for _, r := range c.records[:min(len(c.records), placesShown)] {
		places = append(places, text.Line(group.Place(p.Folders, r)))
	}
	for _, g := range c.groups {
		groups = append(groups, g.ID)
	}
	origin := fmt.Sprintf("%s (%dx)", strings.Join(places, ", "), len(c.records))
	return protection.Proposal{
		Rule:  protection.Rule{ID: c.id(), Group: groups[0], Origin: origin, Learned: []string{c.project}},
		Title: group.Title(p.Language, c.groups[0]),
		GateOffer: protection.GateOffer{
			GateKind: offer.Kind, GateProject: offer.Project, GateCommand: offer.Command, Groups: groups,
		},
	}
}

// Gated returns, by group id, the kind of gate that is already on for the group in some project.
func (p Proposer) Gated(ranked []*group.Group, on []protection.Gate) map[string]protection.GateKind {
	if len(on) == 0 {
		return nil
	}
	gated := map[string]protection.GateKind{}
	for _, c := range p.gateCases(ranked) {
		if !approval.IsOn(p.gateOf(c), on) {
			continue
		}
		for _, g := range c.groups {
			gated[g.ID] = c.kind
		}
	}
	return gated
}
