package rules

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// directViews shows the scripts that have a runner or a program's own options as if they had none.
// A call stays as it is unless seesPast accepts it.
func directViews(line shell.Line, seesPast func(*shell.Direct) bool) (views []view) {
	for _, script := range line {
		var calls []shell.Call
		for i, call := range script.Calls {
			if call.Direct == nil || !seesPast(call.Direct) {
				continue
			}
			if calls == nil {
				calls = slices.Clone(script.Calls)
			}
			calls[i].Words, calls[i].Programs = call.Direct.Call.Words, call.Direct.Call.Programs
		}
		if calls != nil {
			views = append(views, newView(shell.Script{Calls: calls, Tail: script.Tail}, normalised))
		}
	}
	return views
}

func always(*shell.Direct) bool { return true }

// seesPast is false if the runner or the option may be the very fix that the rule asks for.
func (r *Compiled) seesPast(direct *shell.Direct) bool {
	if len(direct.Runners) > 0 && strings.Contains(r.Except, "activate") {
		return false // it is about the environment, which a runner sets up too
	}
	advice := slices.Concat([]string{r.Message}, r.Examples.Pass)
	if text.ContainsAny(r.Pattern, "(?!", "(?<!") {
		advice = append(advice, strings.NewReplacer(`\s+`, " ", `\s`, " ", `\b`, " ").Replace(r.Pattern))
	}
	all := strings.ReplaceAll(strings.Join(advice, "\n"), "python3", "python")
	isAdvised := func(words string) bool { return namesWhole(all, words) }
	if slices.ContainsFunc(direct.Runners, isAdvised) {
		return false
	}
	// Only an option that is asked for before the subcommand, or that the pattern wants to be absent.
	return !slices.ContainsFunc(direct.Options, func(option string) bool {
		return isAdvised(direct.Call.Program()+" "+option) || isAbsent(option, r.Pattern)
	})
}

// isAbsent reports whether a pattern asks for a line without an option.
func isAbsent(option, source string) bool {
	_, unwanted, _ := strings.Cut(source, "(?!")
	return namesWhole(strings.ReplaceAll(unwanted, `\s`, " "), option)
}

// namesWhole reports whether s has these words, and not as a part of longer ones.
func namesWhole(s, words string) bool { return text.HasWord(s, words, isNameByte) }

func isNameByte(c byte) bool { return c == '-' || text.IsWordByte(c) }
