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
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/condition"
	"jardim/internal/rules/replay"
)

// A source drafts the rules that could prevent a group, the most general first.
// It returns none for a group that it has nothing to say about.
type source func(p Proposer, g *group.Group) []draft

// The sources are asked in order, and an earlier one's drafts are preferred.
var (
	// beforeCall are the sources of rules that act before a call. Only repeated mistakes get these.
	beforeCall = []source{
		fromInstructions,
		fromCorrections,
		fromCatalogue,
		fromMissingProgram,
		fromFailures,
		fromQuotedCommands,
	}
	// afterError are the sources of rules that speak after a call has failed.
	afterError = []source{fromTrapError, fromSolvedErrors}
)

// draft is a rule to try. With no action, it blocks if the replay supports that, and otherwise may remind.
type draft struct {
	protection.Rule
	// silent marks harm that causes no failure, so calls that succeeded count little against the rule.
	silent bool
	// onlyBlocks marks a draft that is dropped if it cannot block. A reminder would only repeat the error.
	onlyBlocks bool
	// everywhere marks a draft that is never narrowed to some projects, as for a missing program.
	everywhere bool
	// certain marks a draft that may block without a replay, as for a written ban.
	certain bool
	// written marks a draft from an instruction file, which holds for its whole folder.
	written bool
	// word, if known, is a whole word of every command that the rule matches.
	word string
	// blamed, if known, is the word at fault. Only failures whose output names it support the rule.
	blamed string
}

// Proposer proposes from one run's evidence.
type Proposer struct {
	Language  say.Language
	Commands  []record.Command
	Folders   map[string]string // each project's
	Wrappers  []string
	Knowledge *knowledge.Base // nil for the built-in one

	toolCalls  []record.Command
	edits      []record.Command
	lines      []*record.Instruction
	cards      map[string]*group.Card // the model's, for lines and rules
	written    map[string]string      // the standing rule that a line states
	waived     map[string]bool        // the standing rules that the person has made an exception to
	conditions condition.Replay
	history    *replay.History
	sessions   int
	parents    func() map[string]bool // the folders that only hold projects
}

// For returns the proposer of a run in progress. Its replays use the cache, and update it.
func For(frame snapshot.Frame, evidence snapshot.Evidence, cache *replay.Cache) Proposer {
	waived := map[string]bool{}
	for _, reading := range evidence.Opinions.Readings {
		for _, rule := range reading.Waives {
			waived[rule] = true
		}
	}
	return Proposer{
		Language:   frame.Language,
		Commands:   evidence.Commands,
		Folders:    evidence.Folders,
		Wrappers:   frame.Wrappers,
		toolCalls:  evidence.ToolCalls,
		edits:      evidence.Edits,
		lines:      evidence.Lines,
		cards:      cardsAbout(evidence.Opinions),
		written:    evidence.Opinions.Written,
		waived:     waived,
		conditions: condition.NewReplay(evidence.Commands, frame.Wrappers),
		history:    replay.NewHistory(evidence, frame.Wrappers, cache),
		sessions:   evidence.Read.Sessions,
		parents:    sync.OnceValue(func() map[string]bool { return parentsOf(evidence.Folders) }),
	}
}

// After returns the proposer of a run that has ended.
func After(s *snapshot.Snapshot) Proposer {
	return For(s.Frame, s.Evidence, &replay.Cache{})
}

// Rules returns the proposals for each mistake, in the groups' order, less what the user has decided on.
func (p Proposer) Rules(ranked []*group.Group, decided approval.Decided) []protection.Proposal {
	open := slices.DeleteFunc(slices.Clone(ranked), func(g *group.Group) bool { return !WantsMechanism(g) })
	scattered := scatteredTraps(open)
	found := make([][]protection.Proposal, len(open))
	parallel.For(len(open), func(i int) {
		found[i] = p.choose(open[i], p.drafts(open[i], scattered[open[i]]), decided)
	})
	p.addBrief(open, found, decided)
	byGroup := map[*group.Group][]protection.Proposal{}
	for i, g := range open {
		byGroup[g] = found[i]
	}
	unsettled := slices.DeleteFunc(slices.Clone(ranked), isSettled)
	p.addRefusals(unsettled, byGroup, decided)
	onDisk := p.diskRules(unsettled, decided)

	var all []protection.Proposal
	for _, g := range unsettled {
		p.addRewrites(byGroup[g], g)
		p.addOrigin(byGroup[g], g)
		all = append(append(all, onDisk[g]...), byGroup[g]...)
	}
	return distinct(append(all, p.lineRules(decided)...))
}

func isSettled(g *group.Group) bool {
	return g.Ignored || g.Snoozed || g.Resolved != nil && !g.CameBack || g.IsCured()
}

// WantsMechanism is false of ordinary work, of what the client stops by itself, and of what the user has settled.
func WantsMechanism(g *group.Group) bool {
	if isSettled(g) || g.ByClient() {
		return false
	}
	return g.Candidate || g.Worthwhile || g.Retried() != nil
}

// drafts returns the rules to try for a group. A mistake that happened once gets only those that follow its error.
func (p Proposer) drafts(g *group.Group, hasScatteredTrap bool) []draft {
	if hasScatteredTrap {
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

// addOrigin says on each proposal where it comes from.
func (p Proposer) addOrigin(proposals []protection.Proposal, g *group.Group) {
	for i := range proposals {
		proposal := &proposals[i]
		proposal.Title = group.Title(p.Language, g)
		proposal.Origin = fmt.Sprintf("%s (%dx)", group.Places(p.Folders, g), g.Count)
		if proposal.Action == protection.Remind {
			proposal.Learned = g.Projects
		}
	}
}

// distinct keeps, of the proposals with one id or one trigger, the best ranked.
func distinct(all []protection.Proposal) []protection.Proposal {
	var kept []protection.Proposal
	ids := map[string]bool{}
	byTrigger := map[string][]*protection.Rule{}
	for i := range all {
		rule := &all[i].Rule
		key := rule.Pattern + rule.Content + rule.Error
		isSame := func(other *protection.Rule) bool { return approval.SameTrigger(rule, other) }
		if ids[rule.ID] || slices.ContainsFunc(byTrigger[key], isSame) {
			continue
		}
		ids[rule.ID] = true
		byTrigger[key] = append(byTrigger[key], rule)
		kept = append(kept, all[i])
	}
	return kept
}

// All returns the rules, the gates and the revisions that the user has not decided on.
func (p Proposer) All(
	ranked []*group.Group, active snapshot.Protections, decided approval.Decided,
) []protection.Proposal {
	var gates []protection.Proposal
	var beside sync.WaitGroup
	beside.Go(func() { gates = p.GateProposals(ranked, active.Gates, decided) })
	proposals := p.Rules(ranked, decided)
	beside.Wait()
	revisions := slices.Concat(
		p.revisionsOfBlocks(ranked, active.Guards, decided), p.revisionsOfReach(ranked, active.Guards, decided),
		p.Revisions(active.Guards, decided), p.revisionsByModel(ranked, active.Guards, decided),
	)
	return slices.Concat(proposals, gates, untilRetired(revisions))
}
