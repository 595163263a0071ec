// Package propose turns candidates into rules and gates for the user to decide
// on. It adopts nothing and writes no file.
//
// Each source drafts rules from one kind of evidence. Every draft is then
// replayed over the stored commands, and the safest one becomes the proposal.
package propose

import (
	"fmt"
	"slices"

	"jardim/internal/base/parallel"
	"jardim/internal/base/say"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/wording"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// A source drafts the rules that could prevent a group, the most general first.
// It returns none for a group that it has nothing to say about.
type source func(p Proposer, g *group.Group) []draft

// sources are asked in order, and an earlier one's drafts are preferred.
var sources = []source{
	fromCatalogue,
	fromMissingProgram,
	fromFailures,
	fromLessons,
}

// draft is a rule to try.
type draft struct {
	rules.Rule
	// silent harm does not show as a failure, so commands that "worked" only lower it to a warning.
	silent bool
	// strict allows no narrowing and no warning: a program that is sometimes found is not at fault.
	strict bool
	// certain evidence, such as a written prohibition, needs no replay to block.
	certain bool
	// word, if known, stands whole in every command that the rule matches.
	word string
}

// Proposer proposes from one run's evidence.
type Proposer struct {
	Language say.Language
	Commands []record.Command
	Folders  map[string]string // each project's
	Wrappers []string
}

// For returns the proposer of a run in progress.
func For(frame snapshot.Frame, evidence snapshot.Evidence) Proposer {
	return Proposer{
		Language: frame.Language,
		Commands: evidence.Commands,
		Folders:  evidence.Folders,
		Wrappers: frame.Wrappers,
	}
}

// After returns the proposer of a run that has ended.
func After(s *snapshot.Snapshot) Proposer {
	return Proposer{Language: s.Language, Commands: s.Commands, Folders: s.Folders, Wrappers: s.Wrappers}
}

// Rules derives a rule for each candidate that a command causes, and keeps it
// only in a form that the stored commands show to be safe.
func (p Proposer) Rules(
	ranked []*group.Group, existing []*rules.Rule, rejected []approval.Rejection,
) []approval.Proposal {
	candidates := group.Candidates(ranked, false)
	found := make([]*approval.Proposal, len(candidates))
	parallel.Each(len(candidates), 1, func() func(int) {
		history := p.newReplayer()
		return func(i int) {
			g := candidates[i]
			drafts := p.drafts(g)
			if g.Shield.Rule == "" && !isDecided(drafts, existing, rejected) {
				found[i] = p.signed(history.safest(g, drafts), g)
			}
		}
	})
	return distinct(found)
}

// Drafts returns the rules that a group suggests, the likeliest first, whether or not they are safe.
func (p Proposer) Drafts(g *group.Group) []rules.Rule {
	var all []rules.Rule
	for _, d := range p.drafts(g) {
		all = append(all, d.Rule)
	}
	return all
}

func (p Proposer) drafts(g *group.Group) []draft {
	var all []draft
	for _, from := range sources {
		for _, d := range from(p, g) {
			d.Group = g.ID
			all = append(all, d)
		}
	}
	return all
}

// isDecided asks about every draft: the user decided on the mistake, not on one wording of its rule.
func isDecided(drafts []draft, existing []*rules.Rule, rejected []approval.Rejection) bool {
	return slices.ContainsFunc(drafts, func(d draft) bool {
		return approval.IsDecided(&d.Rule, existing, rejected)
	})
}

// signed says on a proposal, if there is one, where it comes from.
func (p Proposer) signed(proposal *approval.Proposal, g *group.Group) *approval.Proposal {
	if proposal != nil {
		proposal.Title = wording.Title(p.Language, g)
		proposal.Origin = fmt.Sprintf("%s (%dx)", wording.Places(p.Folders, g), g.Count)
	}
	return proposal
}

// distinct keeps, of the proposals with one id or one pattern, the best ranked.
func distinct(found []*approval.Proposal) []approval.Proposal {
	var kept []approval.Proposal
	for _, proposal := range found {
		if proposal == nil {
			continue
		}
		same := func(other approval.Proposal) bool {
			return other.ID == proposal.ID || other.Pattern == proposal.Pattern
		}
		if !slices.ContainsFunc(kept, same) {
			kept = append(kept, *proposal)
		}
	}
	return kept
}
