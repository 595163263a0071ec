package knowledge

import (
	"fmt"
	"strings"

	"jardim/internal/base/text"
)

// Concepts with a special meaning.
const (
	Ignored = "-"
	Weak    = "fraco"
)

const shortestPrefix = 3

type lexicon struct{ words, prefixes map[string]string }

func (b *Base) loadLexicon(files []dataFile) error {
	b.lexicon = lexicon{map[string]string{}, map[string]string{}}
	return eachEntry(files, "CONCEPT = WORDS", func(left []string, right string) error {
		concept := text.Fold(left[0])
		for entry := range strings.FieldsSeq(strings.ReplaceAll(right, ",", " ")) {
			word, prefix := strings.CutSuffix(text.Fold(entry), "*")
			switch {
			case text.Key(word) != word || word == "":
				return fmt.Errorf("%q is not one word of letters and digits", entry)
			case !prefix:
				b.lexicon.words[word] = concept
			case len(word) < shortestPrefix:
				return fmt.Errorf("%q needs %d letters or more before the *", entry, shortestPrefix)
			default:
				b.lexicon.prefixes[word] = concept
			}
		}
		return nil
	})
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
