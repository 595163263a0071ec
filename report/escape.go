package report

import (
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

// escape makes the user's text inert in Markdown. Plain code spans stay code spans, since lessons are full of commands.
func escape(s string) string {
	parts := strings.Split(text.Line(s), "`")
	if len(parts)%2 == 0 || strings.Contains(s, "``") {
		return escapeName(s)
	}
	var out strings.Builder
	for i, part := range parts {
		switch {
		case i%2 == 0:
			out.WriteString(escapeProse(part))
		case looksLikeMarkup(part), strings.TrimSpace(part) == "", continuesAddress(out.String(), part):
			out.WriteString(escapeProse("`" + part + "`"))
		default:
			out.WriteString("`" + part + "`")
		}
	}
	return out.String()
}

// escapeName makes text inert, backticks and all.
func escapeName(s string) string { return escapeProse(text.Line(s)) }

// continuesAddress spots a span that a viewer would read, backtick and all, as the end of an e-mail address.
func continuesAddress(before, span string) bool {
	standsApart := before == "" || strings.HasSuffix(before, " ") || strings.HasSuffix(before, "(")
	return strings.Contains(span, "@") && !standsApart
}

const htmlTags = text.List("script style iframe img svg a b i u s h1 h2 div details table textarea plaintext")

// looksLikeMarkup errs on the side of viewers that parse code spans badly.
func looksLikeMarkup(s string) bool {
	if strings.Contains(s, "](") {
		return true
	}
	_, tag, _ := strings.Cut(s, "<")
	tag, _, closed := strings.Cut(tag, ">")
	if !closed || text.HasAnyPrefix(tag, " ", "<") {
		return false
	}
	// "<arquivo>" is how people write a placeholder.
	return strings.ContainsAny(tag, "=/!") || htmlTags.Has(strings.ToLower(tag))
}

func escapeProse(s string) string {
	var out strings.Builder
	characters := prose(s)
	for i, r := range characters {
		if r == '<' {
			out.WriteString("&lt;")
			continue
		}
		if characters.isMarkup(i) || characters.makesLink(i) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// prose is one line of text, in which a character's meaning depends on its neighbours.
type prose []rune

func (p prose) inWord(i int) bool {
	return i >= 0 && i < len(p) && (unicode.IsLetter(p[i]) || unicode.IsDigit(p[i]))
}

func (p prose) hasAt(i int, s string) bool {
	return i >= 0 && i+len(s) <= len(p) && strings.EqualFold(string(p[i:i+len(s)]), s)
}

func (p prose) isMarkup(i int) bool {
	switch p[i] {
	case '_':
		return !p.inWord(i-1) || !p.inWord(i+1)
	case '#':
		return !p.inWord(i + 1)
	case '>':
		return i == 0
	case '&':
		return p.inWord(i+1) || p.hasAt(i+1, "#")
	}
	return strings.ContainsRune("\\`*[]|~$", p[i])
}

// makesLink is true of the character by which viewers recognise a bare address.
func (p prose) makesLink(i int) bool {
	switch p[i] {
	case ':':
		return p.hasAt(i+1, "//")
	case '@':
		return !p.hasAt(i-1, " ")
	case '.':
		return p.hasAt(i-len("www"), "www")
	}
	return false
}

func longestBackticks(s string) (longest int) {
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	return longest
}

// code puts any text in a code span.
func code(s string) string {
	s = text.Line(s)
	if n := longestBackticks(s); n > 0 || s == "" {
		ticks := strings.Repeat("`", n+1)
		return ticks + " " + s + " " + ticks
	}
	return "`" + s + "`"
}

// fence puts any lines in a code block.
func fence(language, body string) string {
	ticks := strings.Repeat("`", max(3, longestBackticks(body)+1))
	return ticks + language + "\n" + body + "\n" + ticks
}
