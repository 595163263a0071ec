package extract

import (
	"slices"
	"strings"

	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

// culpritOf picks the simple command that caused a failure. certain is true only if the error points to that
// command, or if no other could have failed that way.
func culpritOf(calls []shell.Call, e evidence) (culprit shell.Call, certain bool) {
	suspects := slices.DeleteFunc(e.mayHaveFailed(calls), func(call shell.Call) bool { return call.Program() == "" })
	if len(suspects) == 0 {
		return shell.Call{}, false
	}
	if len(suspects) > 1 && e.isSyntaxError() {
		return likeliest(suspects), false // nothing ran
	}
	if at := slices.IndexFunc(suspects, e.refusedByShell); at >= 0 {
		return suspects[at], true
	}
	if slices.ContainsFunc(calls, e.namesRedirection) {
		return likeliest(suspects), false // the program never started
	}
	// The tests go from the strongest to the weakest. A test that no suspect passes is ignored.
	for _, fits := range []func(shell.Call) bool{
		e.startsWithProgram, isMainCommand, e.couldComeFrom, e.isInStyleOf, e.namesArgument, e.namesSubcommand,
	} {
		suspects = narrowed(suspects, fits)
	}
	culprit = likeliest(suspects)
	differs := func(call shell.Call) bool { return callText(call) != callText(culprit) }
	isPossible := len(calls) == 1 ||
		e.startsWithProgram(culprit) || e.couldComeFrom(culprit) || e.namesArgument(culprit)
	return culprit, isPossible && (len(suspects) == 1 || !slices.ContainsFunc(suspects, differs))
}

func narrowed(suspects []shell.Call, fits func(shell.Call) bool) []shell.Call {
	if len(suspects) == 1 {
		return suspects
	}
	kept := slices.DeleteFunc(slices.Clone(suspects), func(call shell.Call) bool { return !fits(call) })
	if len(kept) == 0 {
		return suspects
	}
	return kept
}

// likeliest prefers a command that runs code, then one that changes files, then one that only reads.
func likeliest(suspects []shell.Call) shell.Call {
	if len(suspects) == 1 {
		return suspects[0]
	}
	var best shell.Call
	bestScore := -1
	for _, call := range suspects {
		score := 0
		if conduct.Classify(call).Role > conduct.Inert {
			score++
		}
		if !prefixesErrors(call) {
			score += 2
		}
		// In a chain of one program's commands, the later ones fail more often: add, commit, push.
		if score > bestScore || score == bestScore && call.Program() == best.Program() {
			best, bestScore = call, score
		}
	}
	return best
}

// callText returns a simple command as it was typed.
func callText(call shell.Call) string {
	var words []string
	for _, word := range slices.Concat(call.Assigns, call.Words) {
		words = append(words, word.Source)
	}
	return strings.Join(words, " ")
}
