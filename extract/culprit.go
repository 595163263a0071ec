package extract

import (
	"slices"
	"strings"

	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

// What makes a simple command suspect. Each outweighs all those before it.
const (
	runsCode = 1 << iota
	changesThings
	programNamed
	wordNamed
)

// culpritOf picks the simple command that the failure is about. It is certain
// if the error names it, or if no other could have failed.
func culpritOf(calls []shell.Call, subject, output string) (best shell.Call, certain bool) {
	e := evidence{
		subject: subject,
		words:   strings.FieldsFunc(output, func(r rune) bool { return strings.ContainsRune(" \n:'\"`", r) }),
		chained: len(calls) > 1,
	}
	bestScore := -1
	acting := 0
	for _, call := range calls {
		program := call.Program()
		if program == "" {
			continue
		}
		score := e.against(call)
		if score&changesThings != 0 {
			acting++
		}
		// In a chain of one program's commands, the later ones fail more often: add, commit, push.
		if score > bestScore || score == bestScore && program == best.Program() {
			best, bestScore = call, score
		}
	}
	onlyOneActs := acting == 1 && bestScore >= changesThings
	return best, bestScore >= wordNamed || len(calls) == 1 || onlyOneActs
}

// evidence is what a failure's output says.
type evidence struct {
	subject string // what a trap captured
	words   []string
	chained bool // there is more than one suspect
}

func (e evidence) against(call shell.Call) (score int) {
	program := call.Program()
	if conduct.Classify(call).Role > conduct.Inert {
		score += runsCode
	}
	if !shell.OnlyReads(program) && !shell.FileTools.Has(program) {
		score += changesThings
	}
	if slices.Contains(e.words, program) {
		score += programNamed
	}
	if slices.ContainsFunc(call.Words, e.names) {
		score += wordNamed
	}
	return score
}

// names reports whether the error is about this word: its subject, or a path or glob that it repeats.
func (e evidence) names(word shell.Word) bool {
	name, _, _ := strings.Cut(shell.Base(word.Value), "=")
	if e.subject != "" && strings.EqualFold(strings.TrimLeft(name, "-"), strings.TrimLeft(e.subject, "-")) {
		return true
	}
	return e.chained && strings.ContainsAny(word.Value, "*?/") && slices.Contains(e.words, word.Value)
}

// callText is a simple command as it was typed.
func callText(call shell.Call) string {
	var words []string
	for _, word := range slices.Concat(call.Assigns, call.Words) {
		words = append(words, word.Source)
	}
	return strings.Join(words, " ")
}
