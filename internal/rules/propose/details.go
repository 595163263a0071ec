package propose

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

var (
	// detail is a host, an address, a port, a path, a file, a function or a ticket.
	detail = regexp.MustCompile(
		`\d\.\d+\.\d|[\pL\d_)]\.\pL|[/\\@§]|[\pL\d]_\pL|\pL\(|^\p{Ll}+\p{Lu}|#\d|^\d{4}|\p{Lu}-\d|REDACTED`)
	// numberedPart is a place in some document.
	numberedPart = regexp.MustCompile(`\b(?:secao|section|capitulo|chapter|linha|line|passo|step|fase|phase|item) \d`)
	// commonDetail has the shape of one, and is the same in every project.
	commonDetail = regexp.MustCompile(`/dev/\w+|/tmp\b(?:[^/]|$)|\b[A-Z]+(?:_[A-Z]+)+=|\b(?:e/ou|and/or|e\.g|i\.e)\b`)
)

// namesDetail reports whether some words name what only their own project has. What known has, such as the
// catalogue's advice, is anyone's.
func namesDetail(words, project, known string) bool {
	folded := " " + text.Key(words) + " "
	if strings.Contains(folded, " "+text.Key(project)+" ") || numberedPart.MatchString(folded) {
		return true
	}
	opensSentence := true
	for field := range strings.FieldsSeq(commonDetail.ReplaceAllString(words, " ")) {
		name := strings.Trim(field, "`'\"“”«»*,;:.!?")
		isCommon := strings.Contains(known, name) || ordinaryNames.Has(strings.ToLower(strings.Trim(name, "()")))
		if !isCommon && (detail.MatchString(name) || !opensSentence && isProperName(name)) {
			return true
		}
		opensSentence = strings.ContainsAny(field[len(field)-1:], ".!?")
	}
	return false
}

// isProperName is true of a class, a product or a client, and false of an acronym and of a program such as Docker.
func isProperName(word string) bool {
	letters := []rune(strings.Trim(word, "()"))
	return len(letters) > 1 && unicode.IsUpper(letters[0]) && slices.ContainsFunc(letters, unicode.IsLower) &&
		!shell.IsKnownProgram(strings.ToLower(word))
}
