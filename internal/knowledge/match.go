package knowledge

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

// Match is a trap found in a text.
type Match struct {
	Trap    *Trap
	Subject string // what the error pattern captured
}

// Key is the same for matches that are the same mistake.
func (m Match) Key() string { return m.Trap.ID + ":" + m.Subject }

// Complete is false if the trap's remedy needs a subject and the match has none.
func (m Match) Complete() bool { return m.Subject != "" || !strings.Contains(m.Trap.Remedy, "{}") }

// FitsCommand is false only if the trap is known to come from another command.
func (m Match) FitsCommand(command string) bool {
	return m.Trap == nil || m.Trap.Command == "" || pattern.New(m.Trap.Command).Matches(command)
}

// MatchError finds the trap that explains a failed call, and the index of the output line that shows it. Trap is nil
// if there is none.
func (b *Base) MatchError(command, output string) (match Match, line int) {
	out := newOutput(output)
	for _, d := range b.detectors {
		if subject, line, found := d.find(command, &out); found {
			return Match{Trap: d.trap, Subject: subject}, line
		}
	}
	return Match{}, 0
}

// MatchProse finds the traps that a lesson or a correction mentions, likeliest first. Specific traps come before
// broad ones. Then a trap whose error is quoted comes first, and the rest are in the order they are mentioned.
func (b *Base) MatchProse(problem, fix string) []Match {
	var found []Match
	if quoted, _ := b.MatchError("", problem); quoted.Trap != nil {
		found = append(found, quoted)
	}
	for _, hit := range b.mentions(problem, fix) {
		known := slices.ContainsFunc(found, func(m Match) bool { return m.Trap == hit.Value })
		if !known {
			found = append(found, Match{Trap: hit.Value})
		}
	}
	slices.SortStableFunc(found, specificFirst)
	return found
}

// mentions returns the traps whose cues are in a lesson, the earliest first.
func (b *Base) mentions(problem, fix string) []cueHit[*Trap] {
	symptom := splitWords(problem)
	remedy := splitWords(fix)[1:] // the symptom already ends with a boundary
	hits := b.trapCues.Find(slices.Concat(symptom, remedy))
	// A cue that is only in the fix may be recommending the command, as in "rm -rf dist first".
	hits = slices.DeleteFunc(hits, func(hit cueHit[*Trap]) bool {
		onlyInFix := hit.At >= len(symptom)
		harmsSilently := hit.Value.Rule != nil && hit.Value.Rule.Silent
		return onlyInFix && harmsSilently && !forbids(fix)
	})
	slices.SortStableFunc(hits, func(x, y cueHit[*Trap]) int { return x.At - y.At })
	return hits
}

func specificFirst(x, y Match) int {
	switch {
	case x.Trap.Broad == y.Trap.Broad:
		return 0
	case x.Trap.Broad:
		return 1
	}
	return -1
}

const prohibitions = text.List("nunca nao jamais evitar evite proibido sem never not don avoid vez instead")

func forbids(fix string) bool { return slices.ContainsFunc(text.Words(fix), prohibitions.Has) }
