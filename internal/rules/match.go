package rules

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"jardim/internal/read/shell"
	"jardim/internal/rules/pattern"
)

// A match is a span of a view that a pattern matched. The text may be only quoted or printed, and not run.
type match struct {
	span
	view   *view
	source string        // of the pattern
	window span          // the part of the view that was searched
	groups pattern.Match // offsets in the window
}

// call returns the command that a match which would run is about.
func (m match) call() *viewCall { return cmp.Or(m.lastCallCovered(), m.firstCall()) }

// wouldRun reports whether the matched text is something that the command runs.
func (m match) wouldRun() bool {
	first := m.firstCall()
	if first == nil {
		return false
	}
	last := m.lastCallCovered()
	if last == nil {
		staysInCall := m.end <= first.end+len(" && ")
		return staysInCall && m.countsAsArgument(first)
	}
	// "pkill.*-f" must not match the -f of the next command, unless the pattern is about both commands.
	return last == first || spansCommands(m.source, last.program) || m.endsWithBareProgram(last)
}

// isAssertion reports whether the match is empty because the pattern is only a lookahead.
func (m match) isAssertion() bool { return m.start == m.end && looksAhead(m.source) }

// firstCall is the first call that the match touches, or nil.
func (m match) firstCall() *viewCall {
	calls := m.view.calls
	at := sort.Search(len(calls), func(i int) bool { return calls[i].end > m.start })
	if at < len(calls) && (calls[at].start < m.end || m.isAssertion()) {
		return &calls[at]
	}
	return nil
}

// lastCallCovered is the last call with a program that the match covers, or nil.
func (m match) lastCallCovered() *viewCall {
	calls := m.view.calls
	beyond := sort.Search(len(calls), func(i int) bool { return calls[i].start > m.end })
	for i := beyond - 1; i >= 0 && calls[i].end >= m.start; i-- {
		if slices.ContainsFunc(calls[i].words, m.coversProgram) {
			return &calls[i]
		}
	}
	return nil
}

func (m match) coversProgram(word viewWord) bool {
	switch {
	case word.role != program || word.name < m.start:
		return false
	case word.end <= m.end:
		return true
	case word.start == m.start && m.isAssertion():
		return true
	}
	endsInName := word.name < m.end
	return endsInName && endsAtWordBoundary(m.source) && isVariant(m.view.text[m.end:word.end])
}

// isVariant accepts what follows a program's name in mkfs.ext4 or python3.12.
func isVariant(suffix string) bool {
	switch suffix {
	case ".sh", ".py", ".js":
		return false // a script that is named after the program
	}
	return strings.HasPrefix(suffix, ".") || strings.Trim(suffix, "0123456789.") == ""
}

// endsWithBareProgram reports whether the match ends at a call that has no arguments.
func (m match) endsWithBareProgram(call *viewCall) bool {
	if len(call.words) != 1 {
		return false
	}
	return m.end <= call.words[0].end+1 && m.view.text[m.end-1] != ' '
}

// countsAsArgument decides whether a match that covers no program counts. It does if it is an option, a path or a whole
// word, and not a program's name used as an operand.
func (m match) countsAsArgument(call *viewCall) bool {
	m.span = m.withoutLeadingSeparators()
	at := slices.IndexFunc(call.words, func(w viewWord) bool { return w.end > m.start })
	if at < 0 {
		return false
	}
	word := call.words[at]
	switch word.role {
	case mention:
		return false
	case target:
		return true
	case program:
		return m.start < word.name // in the program's folder
	}
	if m.isPartOfName(word) {
		return false
	}
	if m.namesKnownProgram(word) {
		return call.isSubcommand(at) // git rm and npm test are subcommands, whatever else they name
	}
	if m.namesScript(word) || m.startsPhrase(word) {
		return call.mayAct(at)
	}
	return true
}

func (m match) withoutLeadingSeparators() span {
	for m.start < m.end-1 && strings.IndexByte(separators, m.view.text[m.start]) >= 0 {
		m.start++
	}
	return m.span
}

// nameIn returns the word from the start of the match on, without its folder.
func (m match) nameIn(word viewWord) string { return m.view.text[max(m.start, word.name):word.end] }

func (m match) namesKnownProgram(word viewWord) bool {
	startsOptionOrPath := strings.IndexByte("-.~$=", m.view.text[m.start]) >= 0
	return !startsOptionOrPath && shell.IsKnownProgram(m.nameIn(word))
}

// isPartOfName is true of a program's name inside a longer word, as in --on-shutdown or shutdown.md.
func (m match) isPartOfName(word viewWord) bool {
	name := strings.TrimRight(m.view.text[m.start:m.end], separators)
	isPart := m.start > word.start || m.start+len(name) < word.end
	return isPart && shell.IsKnownProgram(name)
}

// namesScript is true of deploy\.sh, and not of \.sh, which is about any file of the kind.
func (m match) namesScript(word viewWord) bool {
	return strings.HasSuffix(m.nameIn(word), ".sh") && m.view.text[m.start] != '.'
}

// startsPhrase is true if the match starts at a bare word and goes on, as "reset --hard" does.
func (m match) startsPhrase(word viewWord) bool {
	return m.end > word.end && !strings.ContainsAny(m.view.text[word.start:word.end], "-./=*$")
}

func (c *viewCall) isSubcommand(at int) bool {
	return shell.MultiTools.Has(c.program) && at > 0 && c.words[at-1].role == program
}

// mayAct reports whether the program might run the word at this index, and not only read it as a file.
func (c *viewCall) mayAct(at int) bool {
	if c.program == "git" {
		return at == 1 // its other operands are files and branches
	}
	return !shell.OnlyReads(c.program)
}
