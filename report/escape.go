package report

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// escape makes the user's text inert in Markdown. Its plain code spans are
// written again as ours, since commands are most of what a lesson says.
func escape(s string) string {
	parts := strings.Split(text.Line(s), "`")
	if len(parts)%2 == 0 || strings.Contains(s, "``") {
		return escapeProse(text.Line(s))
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

// continuesAddress spots a span that a viewer would read, backtick and all, as the end of an e-mail address.
func continuesAddress(before, span string) bool {
	return strings.Contains(span, "@") && before != "" && !strings.HasSuffix(before, " ") && !strings.HasSuffix(before, "(")
}

const htmlTags = text.List("script style iframe img svg a b i u s h1 h2 div details table textarea plaintext")

// looksLikeMarkup errs on the side of viewers that parse code spans badly.
func looksLikeMarkup(s string) bool {
	_, tag, _ := strings.Cut(s, "<")
	tag, _, closed := strings.Cut(tag, ">")
	// "<arquivo>" is how people write a placeholder.
	return strings.Contains(s, "](") || closed && !text.HasAnyPrefix(tag, " ", "<") && (strings.ContainsAny(tag, "=/!") || htmlTags.Has(strings.ToLower(tag)))
}

func escapeProse(s string) string {
	var out strings.Builder
	runes := []rune(s)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		switch after := string(runes[i+1 : min(len(runes), i+3)]); {
		case r == '<':
			out.WriteString("&lt;")
			continue
		case r == '_' && inWord(i-1) && inWord(i+1):
		case strings.ContainsRune("\\`*_[]|~$", r), r == '#' && !inWord(i+1), r == '>' && i == 0,
			r == '&' && (inWord(i+1) || strings.HasPrefix(after, "#")),
			// Viewers make links of bare addresses.
			r == ':' && after == "//", r == '@' && (i == 0 || runes[i-1] != ' '), r == '.' && i >= 3 && strings.EqualFold(string(runes[i-3:i]), "www"):
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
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

// shorten cuts the user's text without leaving a code span open.
func shorten(s string, limit int) string {
	cut := text.Cut(s, limit)
	if cut == s || strings.Count(cut, "`")%2 == 0 || strings.Count(s, "`")%2 == 1 {
		return cut
	}
	if before, justOpened := strings.CutSuffix(cut, "`…"); justOpened {
		return before + "…"
	}
	return cut + "`"
}

// href points from the report's folder to a file, relatively if they share the home folder or a parent.
func href(dir, home, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil && (fsx.Within(file, home) && fsx.Within(dir, home) || strings.Count(relative, "..") <= 3) {
		file = "./" + relative
		if strings.HasPrefix(relative, "..") {
			file = relative
		}
	}
	parts := strings.Split(filepath.ToSlash(file), "/")
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(url.PathEscape(part), "&", "%26")
	}
	return strings.Join(parts, "/")
}
