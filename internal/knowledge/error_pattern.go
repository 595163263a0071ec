package knowledge

import (
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// ErrorPattern builds a rule's `erro` pattern from the trap's `erros`. It returns "" if none fits the match's
// subject.
//
// A trap's patterns are matched against single lines, in lower case and without accents. A rule is matched against
// the whole output as printed. So the result ignores case, and accepts the accents found in the errors seen.
func (m Match) ErrorPattern(seen []string) string {
	var branches []string
	for _, source := range m.Trap.Errors {
		source = strings.TrimPrefix(source, anyCase)
		start, end := firstCapture(source)
		if captures := end > 0; captures != (m.Subject != "") {
			continue
		}
		if end > 0 {
			source = source[:start] + subjectPattern(m.Subject, source[start:end]) + source[end:]
		}
		branches = append(branches, withAccents(anchorPerLine(source), seen))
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

// subjectPattern returns a pattern to replace a capture. It matches the subject, but not a longer name that
// contains it.
func subjectPattern(subject, capture string) string {
	letter := `\w`
	for _, token := range patternToken.FindAllString(capture, -1) {
		if token[0] == '[' {
			letter = token
		}
	}
	return "(?<!" + letter + ")" + regexp.QuoteMeta(subject) + "(?!" + letter + ")"
}

// anchorPerLine makes ^ and $ match at every line. The flag (?m) would stop the hook from finding the pattern's
// keywords.
func anchorPerLine(source string) string {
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

// withAccents lets any character match where a word in the errors seen has an accented letter.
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
