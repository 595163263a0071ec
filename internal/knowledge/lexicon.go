package knowledge

import (
	"fmt"
	"strings"

	"jardim/internal/base/text"
)

// Words of the concept Ignored are dropped, and words of the concept Weak count for little.
const (
	Ignored = "-"
	Weak    = "fraco"
)

const shortestPrefix = 3

// lexicon maps folded words, and beginnings of words, to concepts.
type lexicon struct{ words, prefixes map[string]string }

func (b *Base) loadLexicon(files []dataFile) error {
	b.lexicon = lexicon{words: map[string]string{}, prefixes: map[string]string{}}
	return eachEntry(files, "CONCEPT = WORDS", func(left []string, right string) error {
		concept := text.Fold(left[0])
		for entry := range strings.FieldsSeq(strings.ReplaceAll(right, ",", " ")) {
			if err := b.lexicon.add(entry, concept); err != nil {
				return err
			}
		}
		return nil
	})
}

// add takes a word, or a prefix that ends in "*".
func (l lexicon) add(entry, concept string) error {
	word, isPrefix := strings.CutSuffix(text.Fold(entry), "*")
	switch {
	case word == "" || text.Key(word) != word:
		return fmt.Errorf("%q is not one word of letters and digits", entry)
	case !isPrefix:
		l.words[word] = concept
	case len(word) < shortestPrefix:
		return fmt.Errorf("%q needs %d letters or more before the *", entry, shortestPrefix)
	default:
		l.prefixes[word] = concept
	}
	return nil
}

// Concept returns the concept of a folded word, or "".
func (b *Base) Concept(word string) string {
	if concept, found := b.lexicon.words[word]; found {
		return concept
	}
	for end := len(word); end >= shortestPrefix; end-- {
		if concept, found := b.lexicon.prefixes[word[:end]]; found {
			return concept
		}
	}
	return ""
}
