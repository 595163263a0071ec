package rules

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// directViews returns views of the scripts that have runners or global options, with those removed. Only the calls
// that ignoresRunner accepts are changed.
func directViews(line shell.Line, ignoresRunner func(*shell.Direct) bool) (views []view) {
	for _, script := range line {
		var calls []shell.Call
		for i, call := range script.Calls {
			if call.Direct == nil || !ignoresRunner(call.Direct) {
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

// ignoresRunner reports whether the rule should ignore a call's runners and global options. It should not if one of
// them may be the fix that the rule asks for.
func (r *Compiled) ignoresRunner(direct *shell.Direct) bool {
	if len(direct.Runners) > 0 && strings.Contains(r.Except, "activate") {
		return false // the rule asks for a virtual environment, which a runner also provides
	}
	advice := slices.Concat([]string{r.Message}, r.Examples.Pass)
	if text.ContainsAny(r.Pattern, "(?!", "(?<!") {
		advice = append(advice, strings.NewReplacer(`\s+`, " ", `\s`, " ", `\b`, " ").Replace(r.Pattern))
	}
	all := strings.ReplaceAll(strings.Join(advice, "\n"), "python3", "python")
	isAdvised := func(words string) bool { return hasWholeWords(all, words) }
	if slices.ContainsFunc(direct.Runners, isAdvised) {
		return false
	}
	// An option is the fix if the advice puts it right after the program, or the pattern matches only without it.
	return !slices.ContainsFunc(direct.Options, func(option string) bool {
		return isAdvised(direct.Call.Program()+" "+option) || requiresAbsence(option, r.Pattern)
	})
}

// requiresAbsence reports whether a pattern names the option after a negative lookahead.
func requiresAbsence(option, source string) bool {
	_, unwanted, _ := strings.Cut(source, "(?!")
	return hasWholeWords(strings.ReplaceAll(unwanted, `\s`, " "), option)
}

// hasWholeWords reports whether s contains words, and not as part of a longer word or option.
func hasWholeWords(s, words string) bool { return text.HasWord(s, words, isNameByte) }

func isNameByte(c byte) bool { return c == '-' || text.IsWordByte(c) }
