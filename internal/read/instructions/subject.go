package instructions

import (
	"slices"
	"strings"
	"unicode"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// This file finds whom a sentence is about. A sentence about what the project's code does is not an instruction to
// the agent.

var (
	addressees  = text.Section(commandsFile, "addressees")
	determiners = text.Section(commandsFile, "determiners")
	modals      = text.Section(commandsFile, "modals")
)

// hasOtherSubject reports whether the clause before position i has a subject other than the agent.
func (s sentence) hasOtherSubject(i int) bool {
	clause := s[s.clauseStart(i):i]
	addresses := func(t token) bool { return t.is(restated) || addressees.Has(t.text) }
	if len(clause) == 0 || slices.ContainsFunc(clause, addresses) {
		return false
	}
	start := clause.skip(0, filler)
	end := clause.skip(start, unknown, noun, named, pronoun, filler)
	hasLetters := func(t token) bool { return strings.ContainsFunc(t.text, unicode.IsLetter) }
	if !slices.ContainsFunc(clause[start:end], hasLetters) {
		return false
	}
	isModal := func(t token) bool {
		first, _, _ := strings.Cut(strings.TrimPrefix(t.text, "nao "), " ")
		return modals.Has(first)
	}
	next := s.at(i - len(clause) + end)
	// A capital shows that a new sentence starts, after a line with no full stop.
	isNegated := end == len(clause) && !next.capital
	hasVerb := slices.ContainsFunc(clause[start:end], isModal) || isModal(next) || next.is(copula)
	return !s[i].capital && (determiners.Has(clause[0].text) || hasVerb) || isNegated
}

func (s sentence) clauseStart(i int) int {
	for i > 0 && !s[i-1].is(comma, dash, colon, opening, closing) {
		i--
	}
	return i
}

// isOrder reports whether a sentence starts by telling the agent what to do or not to do.
func (s sentence) isOrder() bool {
	first := s.at(s.skip(0, filler))
	return first.isVerb() || first.is(negation, not, verdict, advice, always)
}

// keepOnlyCodeBans drops the bans from index from on, except those on code. They apply whatever the sentence's
// subject is, since the agent writes the code.
func (st *statement) keepOnlyCodeBans(from int) {
	kept := slices.DeleteFunc(st.bans[from:], func(b ban) bool { return b.Kind != record.BanCode })
	st.bans = st.bans[:from+len(kept)]
}
