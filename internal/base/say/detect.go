package say

import (
	"strings"

	"jardim/internal/base/text"
)

// The commonest words that only one of the languages has.
const (
	englishWords    = text.List("the and of to was is with not it on when what this that you date fix before")
	portugueseWords = text.List("o de que da em nao com para pra foi e um uma na isso esta voce correcao antes")
)

// Detect returns the language that most of some prose is in, or "" if its words do not tell.
func Detect(prose string) Language {
	english, portuguese := countWords(prose)
	return Majority(english, portuguese)
}

func countWords(prose string) (english, portuguese int) {
	const longestWord = 12 // bytes
	isGap := func(r rune) bool { return r <= ' ' || r == '|' }
	for field := range strings.FieldsFuncSeq(prose, isGap) {
		if len(field) > longestWord {
			continue
		}
		switch word := text.Fold(strings.TrimRight(field, ",.;:!?")); {
		case englishWords.Has(word):
			english++
		case portugueseWords.Has(word):
			portuguese++
		}
	}
	return english, portuguese
}

// Majority returns the language with more votes, or "" for a tie.
func Majority(english, portuguese int) Language {
	switch {
	case english > portuguese:
		return English
	case portuguese > english:
		return Portuguese
	}
	return ""
}
