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
	// detail matches a host, an address, a port, a path, a file, a function or a ticket.
	detail = regexp.MustCompile(
		`\d\.\d+\.\d|[\pL\d_)]\.\pL|[/\\@§]|[\pL\d]_\pL|\pL\(|^\p{Ll}+\p{Lu}|#\d|^\d{4}|\p{Lu}-\d|REDACTED`)
	// numberedPart matches a numbered section or step of a document.
	numberedPart = regexp.MustCompile(`\b(?:secao|section|capitulo|chapter|linha|line|passo|step|fase|phase|item) \d`)
	// commonDetail matches what looks like a detail but is the same in every project.
	commonDetail = regexp.MustCompile(`/dev/\w+|/tmp\b(?:[^/]|$)|\b[A-Z]+(?:_[A-Z]+)+=|\b(?:e/ou|and/or|e\.g|i\.e)\b`)
)

// namesDetail reports whether some words name something particular to one project. Words that are also in known, such
// as the catalogue's advice, do not count.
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
