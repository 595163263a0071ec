package knowledge

import (
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// ErrorPattern turns a trap's erros into the erro of a rule, or "" if none is about the match's subject.
//
// The catalogue meets one line at a time, in lower case and without accents; a
// rule meets the whole output as it was printed. So the pattern ignores case,
// and accepts the accents that the errors seen had.
func (m Match) ErrorPattern(seen []string) string {
	var branches []string
	for _, source := range m.Trap.Errors {
		source = strings.TrimPrefix(source, anyCase)
		start, end := firstCapture(source)
		if captures := end > 0; captures != (m.Subject != "") {
			continue
		}
		if end > 0 {
			source = source[:start] + only(m.Subject, source[start:end]) + source[end:]
		}
		branches = append(branches, withAccents(byLine(source), seen))
	}
	if len(branches) == 0 {
		return ""
	}
	return anyCase + strings.Join(branches, "|")
}

const anyCase = "(?i)"

// patternToken is an escape, a class, the opening of a group that captures nothing, or any other character.
var patternToken = regexp.MustCompile(`(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<|\(\?|.`)

// firstCapture returns where the first capturing group starts and ends, or zeros.
func firstCapture(source string) (start, end int) {
	depth := 0
	for _, at := range patternToken.FindAllStringIndex(source, -1) {
		token := source[at[0]:at[1]]
		switch {
		case depth == 0 && (token == "(" || token == "(?P<"):
			start, depth = at[0], 1
		case depth > 0 && token[0] == '(':
			depth++
		case depth == 1 && token == ")":
			return start, at[1]
		case depth > 1 && token == ")":
			depth--
		}
	}
	return 0, 0
}

// only matches a subject where the capture would have taken it, and no longer name.
func only(subject, capture string) string {
	letter := `\w`
	for _, token := range patternToken.FindAllString(capture, -1) {
		if token[0] == '[' {
			letter = token
		}
	}
	return "(?<!" + letter + ")" + regexp.QuoteMeta(subject) + "(?!" + letter + ")"
}

// byLine makes the anchors hold at every line. The flag (?m) would hide the pattern's keywords from the hook.
func byLine(source string) string {
	return patternToken.ReplaceAllStringFunc(source, func(token string) string {
		switch token {
		case "^":
			return `(?:^|\n)`
		case "$":
			return `(?:\r?\n|$)`
		}
		return token
	})
}

var accentedWord = regexp.MustCompile(`\pL*[^\x00-\x7f\PL]\pL*`)

// withAccents lets any character stand where a word that was seen had an accent.
func withAccents(source string, seen []string) string {
	const shortest = 3 // a shorter word could be part of the pattern's syntax
	accented := slices.DeleteFunc(strings.Fields(strings.Join(seen, "\n")), text.IsASCII)
	words := accentedWord.FindAllString(text.NFC(strings.Join(accented, "\n")), -1)
	for _, word := range slices.DeleteFunc(words, func(w string) bool { return len(text.Fold(w)) < shortest }) {
		loose := strings.Map(func(r rune) rune {
			if !text.IsASCII(string(r)) {
				return '.'
			}
			return r
		}, strings.ToLower(word))
		folded := regexp.MustCompile(`(?i)\b` + text.Fold(word) + `\b`)
		source = folded.ReplaceAllLiteralString(source, loose)
	}
	return source
}
