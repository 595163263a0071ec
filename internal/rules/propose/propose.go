// Package propose turns mistakes into rules and gates for the user to decide
// on. It adopts nothing and writes no file.
//
// Each source drafts rules from one kind of evidence. Every draft is replayed
// over the history, and is then kept, weakened, narrowed or dropped.
package propose

import (
	"fmt"
	"slices"
	"sync"

	"jardim/internal/base/parallel"
	"jardim/internal/base/say"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/replay"
)

// A source drafts the rules that could prevent a group, the most general first.
// It returns none for a group that it has nothing to say about.
type source func(p Proposer, g *group.Group) []draft

// The sources are asked in order, and an earlier one's drafts are preferred.
var (
	// beforeCall draft what stands in a call's way, which only a repeat earns.
	beforeCall = []source{
		fromInstructions,
		fromCorrections,
		fromCatalogue,
		fromMissingProgram,
		fromFailures,
		fromQuotedCommands,
		fromModel,
	}
	// afterError draft what speaks once a call has failed.
	afterError = []source{fromTrapError, fromSolvedErrors}
)

// draft is a rule to try. One with no action blocks if the replay proves it, and otherwise may remind.
type draft struct {
	rules.Rule
	// silent harm does not show as a failure, so commands that "worked" say little against it.
	silent bool
	// onlyBlocks is never weakened to a reminder, which would say no more than the error does.
	onlyBlocks bool
	// everywhere is never narrowed: a program that is sometimes found is not at fault.
	everywhere bool
	// certain evidence, such as a written prohibition, needs no replay to block.
	certain bool
	// written comes from an instruction file, which speaks for all that is in its folder.
	written bool
	// word, if known, stands whole in every command that the rule matches.
	word string
	// blamed, if known, is the word at fault. Only a failure whose output names it proves the rule.
	blamed string
}

// Proposer proposes from one run's evidence.
type Proposer struct {
	Language say.Language
	Commands []record.Command
	Folders  map[string]string // each project's
	Wrappers []string

	history  *replay.History
	sessions int
	parents  func() map[string]bool // the folders that only hold projects
}

// For returns the proposer of a run in progress. Its replays use the cache, and update it.
func For(frame snapshot.Frame, evidence snapshot.Evidence, cache *replay.Cache) Proposer {
	return Proposer{
		Language: frame.Language,
		Commands: evidence.Commands,
		Folders:  evidence.Folders,
		Wrappers: frame.Wrappers,
		history:  replay.NewHistory(evidence, frame.Wrappers, cache),
		sessions: evidence.Read.Sessions,
		parents:  sync.OnceValue(func() map[string]bool { return parentsOf(evidence.Folders) }),
	}
}

// After returns the proposer of a run that has ended.
func After(s *snapshot.Snapshot) Proposer {
	evidence := snapshot.Evidence{Records: s.Records, Commands: s.Commands, Folders: s.Folders, Read: s.Read}
	return For(snapshot.Frame{Language: s.Language, Wrappers: s.Wrappers}, evidence, &replay.Cache{})
}

// Rules returns the proposals for each mistake, in the groups' order, less what the user has decided on.
func (p Proposer) Rules(
	ranked []*group.Group, existing []*rules.Rule, rejected []approval.Rejection,
) []approval.Proposal {
	open := slices.DeleteFunc(slices.Clone(ranked), func(g *group.Group) bool { return !wantsMechanism(g) })
	past := decided{Decided: approval.NewDecided(existing, rejected), existing: existing}
	spokesmen := scatteredTraps(open)
	found := make([][]approval.Proposal, len(open))
	parallel.For(len(open), func(i int) { found[i] = p.choose(open[i], p.drafts(open[i], spokesmen[open[i]]), past) })
	p.addBrief(open, found, past)
	for i, g := range open {
		p.sign(found[i], g)
	}
	return distinct(slices.Concat(found...))
}

// wantsMechanism is false of ordinary work, of what the client stops by itself, and of what the user has settled.
func wantsMechanism(g *group.Group) bool {
	if g.Ignored || g.Snoozed || g.ByClient() || g.Resolved != nil && !g.CameBack {
		return false
	}
	return g.Candidate || g.Worthwhile || g.Retried() != nil
}

// Drafts returns the rules that a group suggests, the likeliest first, whether or not they are safe.
func (p Proposer) Drafts(g *group.Group) []rules.Rule {
	var all []rules.Rule
	for _, d := range p.draftsFrom(g, beforeCall, afterError) {
		all = append(all, d.Rule)
	}
	return all
}

// Untriggered returns what a rule for a group would say and where, for a user who has a trigger for it.
func (p Proposer) Untriggered(g *group.Group) rules.Rule {
	said := p.fixOnRecord(g)
	if said.isEmpty() {
		said.message = group.TrapRemedy(p.Language, g)
	}
	return said.on(rules.Rule{})
}

// drafts keeps, for a mistake that happened once, only those that speak after the same error.
func (p Proposer) drafts(g *group.Group, speaksForTrap bool) []draft {
	if speaksForTrap {
		return p.draftsFrom(g, []source{fromCatalogue}, afterError)
	}
	if g.Count < 2 {
		return p.draftsFrom(g, afterError)
	}
	return p.draftsFrom(g, beforeCall, afterError)
}

func (p Proposer) draftsFrom(g *group.Group, sources ...[]source) []draft {
	var all []draft
	for _, from := range slices.Concat(sources...) {
		for _, d := range from(p, g) {
			d.Group = g.ID
			if d, hasProjects := p.withoutParents(p.confined(d, g)); hasProjects {
				all = append(all, d)
			}
		}
	}
	return all
}

// sign says on each proposal where it comes from.
func (p Proposer) sign(proposals []approval.Proposal, g *group.Group) {
	for i := range proposals {
		proposal := &proposals[i]
		proposal.Title = group.Title(p.Language, g)
		proposal.Origin = fmt.Sprintf("%s (%dx)", group.Places(p.Folders, g), g.Count)
		if proposal.Action == rules.Remind {
			proposal.Learned = g.Projects
		}
	}
}

// distinct keeps, of the proposals with one id or one trigger, the best ranked.
func distinct(all []approval.Proposal) []approval.Proposal {
	var kept []approval.Proposal
	ids := map[string]bool{}
	byTrigger := map[string][]*rules.Rule{}
	for i := range all {
		rule := &all[i].Rule
		key := rule.Pattern + rule.Content + rule.Error
		isSame := func(other *rules.Rule) bool { return approval.SameTrigger(rule, other) }
		if ids[rule.ID] || slices.ContainsFunc(byTrigger[key], isSame) {
			continue
		}
		ids[rule.ID] = true
		byTrigger[key] = append(byTrigger[key], rule)
		kept = append(kept, all[i])
	}
	return kept
}
