package terms

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/text"
)

// Misspellings maps each word that only one text has to a commoner one a letter
// away. frequency says how many texts have each term.
func (v *Vocabulary) Misspellings(frequency []int32) map[vector.Term]vector.Term {
	trusted := map[string]vector.Term{} // the words of the lexicon or of several texts, by their shapes
	var suspects []vector.Term
	for id, info := range v.Terms {
		if frequency[id] > 1 || strings.HasPrefix(info.name, conceptMark) {
			for _, shape := range info.shapes() {
				if _, taken := trusted[shape]; !taken {
					trusted[shape] = vector.Term(id)
				}
			}
		} else if frequency[id] == 1 {
			suspects = append(suspects, vector.Term(id))
		}
	}

	fixed := map[vector.Term]vector.Term{}
	for _, id := range suspects {
		shapes := v.Terms[id].shapes()
		for _, shape := range shapes {
			right, found := trusted[shape]
			if found && isTypo(shapes[0], text.Fold(v.Terms[right].Shown)) {
				fixed[id] = right
			}
		}
	}
	return fixed
}

// shapes returns the folded word, then the word with each letter but the first left out. Words that differ by one
// letter share a shape. Short words, code and words with digits have none: there, one letter changes the meaning.
func (i Info) shapes() []string {
	const shortest = 6
	word := text.Fold(i.Shown)
	if len(word) < shortest || strings.HasPrefix(i.name, codeMark) || strings.ContainsAny(word, digits) {
		return nil
	}
	shapes := make([]string, len(word))
	shapes[0] = word
	for at := 1; at < len(word); at++ {
		shapes[at] = word[:at] + word[at+1:]
	}
	return shapes
}

func isTypo(written, right string) bool {
	// Two swapped letters are a distance of 2, which only a long word can afford.
	const lettersPerExtraSlip = 8
	return levenshtein.ComputeDistance(written, right) <= 1+len(written)/lettersPerExtraSlip
}
