package propose

import (
	_ "embed"
	"fmt"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/rules"
)

//go:embed words.txt
var wordsFile string

var (
	failureWords  = text.Section(wordsFile, "failure")
	refusalWords  = text.Section(wordsFile, "refusal")
	reportWords   = text.Section(wordsFile, "reports")
	everydayWords = text.Section(wordsFile, "everyday")
	errnoNames    = text.Section(wordsFile, "errno")
	ordinaryNames = text.Section(wordsFile, "ordinary")
	fileEndings   = text.Section(wordsFile, "files")
)

func isComplaint(word string) bool { return failureWords.Has(word) || refusalWords.Has(word) }

const maxIDWords = 5

// slug makes an id from the first words of some text.
func slug(s string) string {
	words := text.Words(s)
	return strings.Join(words[:min(len(words), maxIDWords)], "-")
}

// idFor names a derived rule by its words, and by a fingerprint of its trigger, since many share their words.
func idFor(words string, rule rules.Rule) string {
	return fmt.Sprintf("%s-%04x", slug(words), text.Hash(rule.Pattern, rule.Content, rule.Error, rule.Message)>>48)
}
