package shell

import (
	"strings"

	"jardim/internal/base/text"
)

func (r *powerShell) take(n int) (taken string) {
	n = min(n, len(r.rest))
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

// skipBlanks also skips comments, and the backtick that continues a line.
func (r *powerShell) skipBlanks() {
	for {
		r.rest = strings.TrimLeft(r.rest, " \t")
		switch {
		case strings.HasPrefix(r.rest, "`\n"):
			r.take(2)
		case strings.HasPrefix(r.rest, "<#"):
			_, r.rest, _ = strings.Cut(r.rest, "#>")
		case strings.HasPrefix(r.rest, "#"):
			comment, _, _ := strings.Cut(r.rest, "\n")
			r.take(len(comment))
		default:
			return
		}
	}
}

// word reads one word. Where a statement may be an assignment, "=" is a word of its own.
func (r *powerShell) word(mayAssign bool) Word {
	before := r.rest
	if mayAssign && text.HasAnyPrefix(r.rest, "=", "+=") {
		operator := r.take(strings.IndexByte(r.rest, '=') + 1)
		return Word{Value: operator, Source: operator}
	}
	var w wordBuilder
	for r.rest != "" && !strings.HasPrefix(r.rest, "`\n") && strings.IndexByte(" \t\n;|&)}>", r.rest[0]) < 0 {
		if mayAssign && text.HasAnyPrefix(r.rest, "=", "+=") {
			break
		}
		if opensBlock := r.rest[0] == '{' || r.rest[0] == '('; opensBlock && isKeyword(before, r.rest) {
			break
		}
		r.piece(&w)
	}
	word := Word{Value: w.String(), Source: before[:len(before)-len(r.rest)], Expands: w.expands}
	if w.hasCode {
		word.Source = word.Value
	}
	return word
}

// isKeyword reports whether the text read between from and rest is a keyword, like the "if" of "if($a)".
func isKeyword(from, rest string) bool {
	const longest = len("function")
	length := len(from) - len(rest)
	return length <= longest && powerShellKeywords.Has(strings.ToLower(from[:length]))
}

type wordBuilder struct {
	strings.Builder
	expands bool
	hasCode bool // it has code in brackets, which the word shows as "…"
}

func (r *powerShell) piece(w *wordBuilder) {
	switch opening := r.take(1); {
	case opening == "@" && text.HasAnyPrefix(strings.TrimLeft(r.rest[min(1, len(r.rest)):], " \t"), "\n") &&
		strings.ContainsAny(r.rest[:1], `'"`):
		r.hereString(w)
	case opening == "'":
		r.quoted(w, '\'')
	case opening == `"`:
		r.quoted(w, '"')
	case opening == "`":
		w.WriteString(r.take(1))
	case opening == "$" && strings.HasPrefix(r.rest, "{"):
		name, _, _ := strings.Cut(r.rest, "}")
		w.WriteString(opening + r.take(len(name)+1))
		w.expands = true
	case opening == "(" || opening == "{":
		closer := map[string]byte{"(": ')', "{": '}'}[opening]
		r.nested(closer)
		w.WriteString(opening + "…" + string(closer))
		w.expands, w.hasCode = true, true
	default:
		w.WriteString(opening)
		w.expands = w.expands || opening == "$"
	}
}

func (r *powerShell) nested(closer byte) {
	if r.nesting > MaxNesting {
		r.rest = ""
		return
	}
	r.script(closer)
}

// quoted reads up to a closing quote. Between double ones, a backtick escapes and $(…) runs.
func (r *powerShell) quoted(w *wordBuilder, quote byte) {
	for r.rest != "" {
		switch next := r.take(1); {
		case next[0] == quote && !strings.HasPrefix(r.rest, next):
			return
		case next[0] == quote, next == "`" && quote == '"':
			w.WriteString(r.take(1))
		case next == "$" && quote == '"':
			r.expansion(w)
		default:
			w.WriteString(next)
		}
	}
}

func (r *powerShell) expansion(w *wordBuilder) {
	w.WriteByte('$')
	w.expands = true
	if strings.HasPrefix(r.rest, "(") {
		r.take(1)
		r.nested(')')
		w.WriteString("(…)")
	}
}

// hereString reads a here-string, which ends at a line that starts with its quote and an @.
func (r *powerShell) hereString(w *wordBuilder) {
	quote := r.take(1)
	body, rest, _ := strings.Cut(r.rest, "\n"+quote+"@")
	_, body, _ = strings.Cut(body, "\n")
	w.WriteString(body)
	for r.rest = body; quote == `"` && r.rest != ""; {
		switch r.take(1) {
		case "`":
			r.take(1)
		case "$":
			r.expansion(&wordBuilder{})
		}
	}
	r.rest = rest
}
