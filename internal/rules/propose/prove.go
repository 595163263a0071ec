package propose

import (
	"fmt"
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// Proof is what became of one of a model's drafts. It has a proposal or a fault.
type Proof struct {
	Proposal *protection.Proposal
	Fault    *Fault
}

// Fault is why a rule goes back to the model.
type Fault struct {
	Reason string
	Missed []*record.Record  // the mistakes that it should have met
	Met    []*record.Command // the calls that it should have left alone
}

func faultOf(format string, args ...any) *Fault { return &Fault{Reason: fmt.Sprintf(format, args...)} }

// Prove tries each of a subject's drafts on its own examples, on its evidence and on the history. It runs no command. A
// draft that asks for a stronger action than the evidence supports gets a weaker one.
func (p Proposer) Prove(s Subject) []Proof {
	if s.Card == nil {
		return nil
	}
	proofs := make([]Proof, len(s.Card.Drafts))
	for i, written := range s.Card.Drafts {
		proposal := p.placed(s, written)
		if fault := p.prove(s, written, &proposal); fault != nil {
			proofs[i].Fault = fault
		} else {
			proposal.Tool = proposal.ToolOrDefault()
			proofs[i].Proposal = &proposal
		}
	}
	return proofs
}

func (p Proposer) prove(s Subject, written group.Draft, proposal *protection.Proposal) *Fault {
	if written.Fault != "" {
		return faultOf("%s", written.Fault)
	}
	if proposal.Error != "" || proposal.Content != "" || proposal.AtStart || proposal.Action == protection.Warn {
		proposal.Action = protection.Remind
	}
	proposal.Action = proposal.Does()
	if fault := p.checkDraft(&proposal.Rule); fault != nil {
		return fault
	}
	placed, hasProjects := p.withoutParents(draft{Rule: proposal.Rule, written: s.Line != nil})
	if !hasProjects {
		return faultOf("it would hold only in a folder that is no project")
	}
	proposal.Rule = placed.Rule
	if proposal.Action == protection.Rewrite && !p.mendedFormWorks(proposal.Rule) {
		proposal.Action = protection.Block
	}
	if proposal.Action != protection.Rewrite {
		proposal.With = ""
	}
	if s.isStanding() {
		return p.proveStanding(s, proposal)
	}
	return p.proveAgainstMistake(s, proposal)
}

func (p Proposer) checkDraft(rule *protection.Rule) *Fault {
	if err := Check(*rule, p.Wrappers); err != nil {
		return faultOf("%v", err)
	}
	switch {
	case rule.Message == "":
		return faultOf("it has no mensagem")
	case rule.HasTrigger() && (len(rule.Examples.Match) == 0 || len(rule.Examples.Pass) == 0):
		return faultOf("it needs exemplos, with casa and nao_casa")
	}
	return nil
}

// mendedFormWorks reports whether what a rewrite makes of its first example starts like a command that has worked.
func (p Proposer) mendedFormWorks(rule protection.Rule) bool {
	rule.Projects = nil
	compiled := rules.Compile(rule)
	call := compiled.ExampleCall(rule.Examples.Match[0], p.Wrappers)
	before, after := argvOf(call.Command), argvOf(compiled.Rewritten(call, compiled.Parts(call)))
	changed := slices.IndexFunc(after, func(word string) bool { return !slices.Contains(before, word) })
	return changed >= 0 && p.hasWorked(after[:changed+1]...) // dropping a word changes the meaning
}

// proveAgainstMistake holds a draft to the bars of any other: it blocks only what nearly always failed.
func (p Proposer) proveAgainstMistake(s Subject, proposal *protection.Proposal) *Fault {
	if !proposal.HasTrigger() && proposal.If.IsZero() {
		return faultOf("it needs a trigger: it would speak in every session")
	}
	g := s.Group
	if g == nil {
		g = &group.Group{}
	}
	if fault := p.missedEvidence(g, proposal.Rule); fault != nil {
		return fault
	}
	d := draft{Rule: proposal.Rule}
	t := trial{outcome: p.replay(d, sessionsOf(g), p.mostNeedless(d)), draft: d, group: g}
	proposal.Replay = t.Replay
	if proposal.Stops() && t.Proven && t.mayBlock() {
		return nil
	}
	proposal.Action, proposal.With = protection.Remind, ""
	if t.needless > p.mostNeedless(d) {
		fault := faultOf("it would have spoken in %d or more sessions that did not have the mistake", t.needless)
		fault.Met = t.met
		return fault
	}
	return nil
}

// missedEvidence fails a rule for a group of failed calls, unless it meets two in three of them.
func (p Proposer) missedEvidence(g *group.Group, rule protection.Rule) *Fault {
	failures := g.Of(record.Error)
	if len(failures) == 0 || len(failures) < len(g.Records) {
		return nil
	}
	compiled := rules.Compile(rule)
	missed := slices.DeleteFunc(slices.Clone(failures), func(r *record.Record) bool {
		call := &rules.Call{Tool: r.Tool, Cwd: p.Folders[r.Project]}
		if r.Command != "" {
			call = rules.NewCommandFor(r.Tool, r.Command, call.Cwd, p.Wrappers)
		}
		if rule.Error != "" {
			call.Failure = r.Problem + "\n" + r.Output
		}
		return rule.HasTrigger() && compiled.Matches(call)
	})
	if len(missed)*3 <= len(failures) {
		return nil
	}
	fault := faultOf("it misses %d of the %d calls that failed", len(missed), len(failures))
	fault.Missed = missed
	return fault
}
