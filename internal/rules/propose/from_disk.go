package propose

import (
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/condition"
)

// mostExamined bounds the failures that one check is tried on, since each is parsed and looked up on the disk.
const mostExamined = 500

// diskRules proposes each of the catalogue's checks whose failure has been seen, under the best ranked group that has
// such a failure.
func (p Proposer) diskRules(ranked []*group.Group, decided approval.Decided) map[*group.Group][]protection.Proposal {
	found := map[*group.Group][]protection.Proposal{}
	for _, trap := range knowledge.OrBuiltIn(p.Knowledge).Traps {
		if trap.DiskRule == nil || decided.HasID(trap.DiskRule.ID) {
			continue
		}
		rule := p.diskRule(trap.DiskRule)
		replay, ids := p.replayDiskRule(rule, trap.DiskRule.Errors)
		isSeen := func(r *record.Record) bool { return ids[r.ID] && !r.Confined }
		at := slices.IndexFunc(ranked, func(g *group.Group) bool { return slices.ContainsFunc(g.Records, isSeen) })
		if at < 0 {
			continue
		}
		g := ranked[at]
		rule.Group, rule.Origin = g.ID, group.Places(p.Folders, g)
		proposal := newProposal(rule, replay)
		proposal.Title = p.Language.Pick(trap.Title, trap.TitleEN)
		if !decided.Has(&proposal.Rule) {
			found[g] = append(found[g], *proposal)
		}
	}
	return found
}

func (p Proposer) diskRule(known *group.DiskRule) protection.Rule {
	rule := protection.Rule{
		ID: known.ID, Pattern: known.Pattern, Except: known.Except, If: protection.Conditions{Disk: known.Check},
		Message: p.Language.Pick(known.Message, known.MessageEN), Examples: protection.Examples{Match: known.Matches},
	}
	if known.Check == protection.PathFromRoot {
		rule.Action = protection.Rewrite
	}
	return rule
}

// replayDiskRule counts the latest failures that a check would have caught, and returns the ids of their records.
func (p Proposer) replayDiskRule(rule protection.Rule, errors []string) (protection.Replay, map[string]bool) {
	replay := protection.Replay{OfSessions: p.sessions, Unjudged: []protection.ConditionKey{protection.OnDisk}}
	compiled := rules.Compile(rule)
	ids, sessions := map[string]bool{}, map[string]bool{}
	for i, examined := len(p.Commands)-1, 0; i >= 0 && examined < mostExamined; i-- {
		c := &p.Commands[i]
		if !c.Outcome.IsFailure() || !text.ContainsAny(text.LowerASCII(c.Output), errors...) {
			continue
		}
		examined++
		if p.isCaught(compiled, c) {
			replay.Failed++
			replay.FailedSamples = withSample(replay.FailedSamples, c.Text)
			ids[record.NewID(record.Error, c.Key)], sessions[c.Session] = true, true
		}
	}
	replay.Sessions, replay.Proven = len(sessions), replay.Failed > 0
	return replay, ids
}

func (p Proposer) isCaught(rule *rules.Compiled, failure *record.Command) bool {
	if !rule.Matches(rules.NewCommandFor(failure.Tool, failure.Text, failure.Cwd, p.Wrappers)) {
		return false
	}
	return rule.If.Disk != protection.PathFromRoot || condition.RootPathIn(rule, failure, p.Wrappers) != ""
}
