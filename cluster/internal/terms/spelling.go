package terms

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/text"
)

// Misspellings maps each word that only one text has to a commoner word that differs by a typo. frequency is the
// number of texts that have each term.
func (v *Vocabulary) Misspellings(frequency []int32) map[vector.Term]vector.Term {
	trusted := map[string]vector.Term{} // the words that are in the lexicon or in several texts, by their variants
	var suspects []vector.Term
	for id, info := range v.Terms {
		if frequency[id] > 1 || strings.HasPrefix(info.name, conceptMark) {
			for _, variant := range info.variants() {
				if _, taken := trusted[variant]; !taken {
					trusted[variant] = vector.Term(id)
				}
			}
		} else if frequency[id] == 1 {
			suspects = append(suspects, vector.Term(id))
		}
	}

	fixed := map[vector.Term]vector.Term{}
	for _, id := range suspects {
		variants := v.Terms[id].variants()
		for _, variant := range variants {
			right, found := trusted[variant]
			if found && isTypo(variants[0], text.Fold(v.Terms[right].Shown)) {
				fixed[id] = right
			}
		}
	}
	return fixed
}

// variants returns the folded word, then the word with each letter but the first left out. Words that differ by one
// letter share a variant. Short words, code and words with digits have none: there, one letter changes the meaning.
func (i Info) variants() []string {
	const shortest = 6
	word := text.Fold(i.Shown)
	if len(word) < shortest || strings.HasPrefix(i.name, codeMark) || strings.ContainsAny(word, digits) {
		return nil
	}
	variants := make([]string, len(word))
	variants[0] = word
	for at := 1; at < len(word); at++ {
		variants[at] = word[:at] + word[at+1:]
	}
	return variants
}

func isTypo(written, right string) bool {
	// Two swapped letters are a distance of 2, which is allowed only in a long word.
	const lettersPerExtraEdit = 8
	return levenshtein.ComputeDistance(written, right) <= 1+len(written)/lettersPerExtraEdit
}
