package instructions

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// This file reads a sentence that requires a command before a commit or a push. Any word that it does not know may
// limit the requirement, so such a sentence gives no rule.

const (
	beforeWords  = text.List("before antes")
	withoutWords = text.List("without sem")
	// plainWords add nothing to such a sentence.
	plainWords = text.List("always must sempre you important importante cada first pass passar sure make to")
)

// readPrerequisite reads "run X before committing", "before committing, run X" and "never commit without running X".
func (st *statement) readPrerequisite(s sentence) bool {
	aboutSteps, aboutChecks := s.splitPrerequisite()
	steps, checks := aboutSteps.wholly(stepIn), aboutChecks.wholly(checksIn)
	if steps == nil || checks == nil {
		return false
	}
	st.advised = append(st.advised, commands(checks, nil)...)
	for _, check := range checks {
		for _, step := range steps {
			st.bans = append(st.bans, ban{Ban: record.Ban{Kind: record.BanCommand, Text: step, Until: check}})
		}
	}
	return true
}

// splitPrerequisite returns the half of a sentence that would name the commit or push, and the half for the commands.
func (s sentence) splitPrerequisite() (steps, checks sentence) {
	linkOf := func(words text.List) int {
		return slices.IndexFunc(s, func(t token) bool {
			first, _, _ := strings.Cut(t.text, " ")
			return t.is(condition, without, permission) && words.Has(first)
		})
	}
	start := s.skip(0, filler)
	switch before, lacking := linkOf(beforeWords), linkOf(withoutWords); {
	case s.at(start).is(negation, not) && lacking > start:
		return s[start+1 : lacking], s[lacking+1:]
	case before < 0:
		return nil, nil
	case before == start:
		end := max(before+1, s.index(comma, colon))
		return s[before+1 : end], s[end:]
	default:
		return s[before+1:], s[:before]
	}
}

// wholly returns what read finds in the tokens, or nil if some other token may change the meaning.
func (s sentence) wholly(read func(token) []string) (found []string) {
	for i, t := range s {
		own := read(t)
		if own == nil && !isPlainIn(s, i) {
			return nil
		}
		found = append(found, own...)
	}
	return found
}

func stepIn(t token) []string {
	switch {
	case t.is(toCommit), t.text == "git commit":
		return []string{"git commit"}
	case t.is(toPush), t.text == "git push":
		return []string{"git push"}
	}
	return nil
}

// checksIn returns the commands of a span such as `make fmt && make lint`, or nil if any part is not one.
func checksIn(t token) (checks []string) {
	if !t.is(named) {
		return nil
	}
	for part := range strings.SplitSeq(t.text, "&&") {
		words := commandIn(strings.TrimSpace(part), true)
		if len(words) == 0 || isOption(words[0]) || words[0] == "git" || words[0] == "cd" {
			return nil
		}
		checks = append(checks, strings.Join(words, " "))
	}
	return checks
}

// isPlainIn accepts "or" only between a commit and a push, since a rule cannot wait for one of two commands.
func isPlainIn(s sentence, i int) bool {
	t := s[i]
	if t.is(or) {
		return stepIn(s.at(i+1)) != nil
	}
	return t.is(filler, noun, toRun, and, comma, colon) || plainWords.Has(t.text)
}
