package replay

import (
	"iter"
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
	"jardim/internal/rules/pattern"
)

// Commands yields the commands that a rule matches. With a word, it tries only those that have it whole.
func (h *History) Commands(rule *rules.Compiled, word string) iter.Seq[*record.Command] {
	matches := memoized(func(c call) bool { return rule.Matches(c.forHook(h.wrappers)) })
	return commandsIn(h.commands(), search[*record.Command]{
		stamp:  h.stampOf(rule, word),
		filter: func() filter { return filterOf(rule) },
		matches: func(c *record.Command) bool {
			return (word == "" || hasShellWord(c.Text, word)) && matches(call{c.Tool, c.Text, c.Cwd, ""})
		},
	})
}

func commandsIn(all *calls[*record.Command], s search[*record.Command]) iter.Seq[*record.Command] {
	return func(yield func(*record.Command) bool) {
		for part, at := range all.scan(s) {
			if !yield(all.parts[part].items()[at]) {
				return
			}
		}
	}
}

// stampOf has all that decides whether a rule matches a call.
func (h *History) stampOf(rule *rules.Compiled, word string) uint64 {
	return text.Hash(rule.Tool, rule.Pattern, rule.Content, rule.Error, rule.Except, word,
		strings.Join(rule.Projects, "\n"), strings.Join(h.wrappers, "\n"))
}

// Failures yields the failed calls after which a rule about errors would have spoken.
func (h *History) Failures(rule *rules.Compiled) iter.Seq[*record.Command] {
	errorOnly := rules.Compile(protection.Rule{Error: rule.Error})
	isItsError := memoized(func(output string) bool { return errorOnly.Matches(&rules.Call{Failure: output}) })
	errorDecides := rule.Tool == "*" && rule.Pattern+rule.Content+rule.Except == "" && len(rule.Projects) == 0
	matches := memoized(func(c call) bool { return rule.Matches(c.forHook(h.wrappers)) })
	return commandsIn(h.failures(), search[*record.Command]{
		stamp:  h.stampOf(rule, ""),
		filter: func() filter { return newFilter(pattern.NeedOf(rule.Error)) },
		matches: func(c *record.Command) bool {
			return isItsError(c.Output) && (errorDecides || matches(call{c.Tool, c.Text, c.Cwd, c.Output}))
		},
	})
}

// call is all that a verdict depends on.
type call struct{ tool, command, cwd, failure string }

func (c call) forHook(wrappers []string) *rules.Call {
	made := &rules.Call{Tool: c.tool, Cwd: c.cwd}
	if c.command != "" {
		made = rules.NewCommandFor(shellOf(c.tool), c.command, c.cwd, wrappers)
	}
	made.Failure = c.failure
	return made
}

// Edits yields the session of each edit that a rule matches, among the latest sessions.
func (h *History) Edits(rule *rules.Compiled) iter.Seq[string] {
	s := search[transcript.Edit]{
		stamp:  h.stampOf(rule, ""),
		filter: func() filter { return filterOf(rule) },
		matches: func(e transcript.Edit) bool {
			return rule.Matches(&rules.Call{Tool: e.Tool, Cwd: e.Cwd, Paths: []string{e.Path}, Written: e.Text})
		},
	}
	return func(yield func(string) bool) {
		for part := range h.edits().scan(s) {
			if !yield(h.logs()[part].session) {
				return
			}
		}
	}
}

// filterOf lets through the text of any command or edit that a rule matches.
func filterOf(rule *rules.Compiled) filter {
	if rule.Content != "" {
		return newFilter(pattern.NeedOf(rule.Content))
	}
	return newCommandFilter(pattern.NeedOf(rule.Pattern))
}

// memoized keeps each verdict, since a history has the same calls again and again.
func memoized[T comparable](judge func(T) bool) func(T) bool {
	verdicts := map[T]bool{}
	return func(item T) bool {
		verdict, judged := verdicts[item]
		if !judged {
			verdict = judge(item)
			verdicts[item] = verdict
		}
		return verdict
	}
}

// shellOf is "" for any shell tool but PowerShell's, since the others are parsed alike.
func shellOf(tool string) string {
	if shell.IsPowerShell(tool) {
		return tool
	}
	return ""
}

// hasShellWord reports whether the shell would see word as a word of the command, or as a program in a bin folder.
func hasShellWord(command, word string) bool {
	isInWord := func(c byte) bool { return !strings.ContainsRune(" \t\r\n;&|()'\"`=\\", rune(c)) }
	return text.HasWord(command, word, isInWord) || strings.Contains(command, "bin/"+word)
}
