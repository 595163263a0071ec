package instructions

import (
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
	var steps, checks []string
	var hasLink, awaitsSteps bool
	isNegated := s.at(s.skip(0, filler)).is(negation, not)
	for i, t := range s {
		first, _, _ := strings.Cut(t.text, " ")
		isLink := t.is(condition) && beforeWords.Has(first) && !isNegated ||
			t.is(without, permission) && withoutWords.Has(first) && isNegated && steps != nil
		switch step := stepOf(t); {
		case isLink && !hasLink:
			hasLink, awaitsSteps = true, !isNegated
		case step != "" && (awaitsSteps || isNegated && !hasLink):
			steps = append(steps, step)
		case t.is(named) && checksIn(t) != nil && (!hasLink && !isNegated || hasLink && steps != nil):
			checks, awaitsSteps = append(checks, checksIn(t)...), false
		case !isPlainIn(s, i) && !(t.is(negation, not) && isNegated && steps == nil):
			return false
		}
	}
	if len(steps) == 0 || len(checks) == 0 {
		return false
	}
	for _, check := range checks {
		st.advised = append(st.advised, commands([]string{check}, nil)...)
		for _, step := range steps {
			st.bans = append(st.bans, ban{Ban: record.Ban{Kind: record.BanCommand, Text: step, Until: check}})
		}
	}
	return true
}

func stepOf(t token) string {
	switch {
	case t.is(toCommit), t.text == "git commit":
		return "git commit"
	case t.is(toPush), t.text == "git push":
		return "git push"
	}
	return ""
}

// checksIn returns the commands of a span such as `make fmt && make lint`, or nil if any part is not one.
func checksIn(t token) (checks []string) {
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
		return stepOf(s.at(i+1)) != ""
	}
	return t.is(filler, noun, toRun, and, comma, colon) || plainWords.Has(t.text)
}
