package terms

import (
	"iter"
	"strings"

	"github.com/agnivade/levenshtein"

	"jardim/cluster/internal/vector"
	"jardim/internal/base/text"
)

// Misspellings maps each word that only one text has to a commoner one a letter
// away. frequency says how many texts have each term.
func (v *Vocabulary) Misspellings(frequency []int32) map[vector.Term]vector.Term {
	trusted := v.trustedSpellings(frequency)
	fixed := map[vector.Term]vector.Term{}
	for id, info := range v.Terms {
		if frequency[id] != 1 || info.isConcept() {
			continue
		}
		written := info.spelling()
		if written == "" {
			continue
		}
		for shape := range shapes(written) {
			right, found := trusted[shape]
			if found && isTypo(written, text.Fold(v.Terms[right].Shown)) {
				fixed[vector.Term(id)] = right
			}
		}
	}
	return fixed
}

// trustedSpellings indexes, by their shapes, the words of the lexicon and those of several texts.
func (v *Vocabulary) trustedSpellings(frequency []int32) map[string]vector.Term {
	trusted := map[string]vector.Term{}
	for id, info := range v.Terms {
		if frequency[id] <= 1 && !info.isConcept() {
			continue
		}
		written := info.spelling()
		if written == "" {
			continue
		}
		for shape := range shapes(written) {
			if _, taken := trusted[shape]; !taken {
				trusted[shape] = vector.Term(id)
			}
		}
	}
	return trusted
}

func (i Info) isConcept() bool { return strings.HasPrefix(i.name, conceptMark) }

// spelling returns the folded word, or "" if a letter more or less would make it another thing.
func (i Info) spelling() string {
	const shortest = 6
	written := text.Fold(i.Shown)
	if len(written) < shortest || strings.HasPrefix(i.name, codeMark) || strings.ContainsAny(written, digits) {
		return ""
	}
	return written
}

// shapes yields a word, and the word without each letter but the first. Words a letter apart share a shape.
func shapes(word string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !yield(word) {
			return
		}
		for i := 1; i < len(word); i++ {
			if !yield(word[:i] + word[i+1:]) {
				return
			}
		}
	}
}

func isTypo(written, right string) bool {
	// Two swapped letters are a distance of 2, which only a long word can afford.
	const lettersPerExtraSlip = 8
	return levenshtein.ComputeDistance(written, right) <= 1+len(written)/lettersPerExtraSlip
}
