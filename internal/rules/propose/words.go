package propose

import (
	_ "embed"

	"jardim/internal/base/text"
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
