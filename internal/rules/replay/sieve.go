package replay

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

// A Sieve lets through the texts that may meet a need.
type Sieve struct {
	word     pattern.Stretch
	buckets  []uint16 // those that any text that passes has
	all, any []Sieve
}

// NewSieve makes one for texts as they were typed, before a pattern sees them with other blanks and quotes.
func NewSieve(need pattern.Need) Sieve { return sieveOf(need, typedWords) }

// NewCommandSieve is NewSieve for a pattern that sees commands, in which a glob keeps its quotes.
func NewCommandSieve(need pattern.Need) Sieve {
	return sieveOf(need, func(whole pattern.Stretch) []pattern.Stretch {
		words := typedWords(whole)
		for _, bareGlob := range [...]string{" *", "=*"} {
			if strings.Contains(whole.Text, bareGlob) {
				words = append(words, pattern.Stretch{Text: bareGlob})
			}
		}
		return words
	})
}

func sieveOf(need pattern.Need, wordsOf func(pattern.Stretch) []pattern.Stretch) Sieve {
	var s Sieve
	for _, word := range wordsOf(need.Stretch) {
		s.require(Sieve{word: word, buckets: slices.Collect(bucketsOf(word.Text))})
	}
	for _, part := range need.All {
		s.require(sieveOf(part, wordsOf))
	}
	var choice Sieve
	for _, option := range need.Any {
		choice.any = append(choice.any, sieveOf(option, wordsOf))
	}
	if !slices.ContainsFunc(choice.any, Sieve.isOpen) {
		s.require(choice)
	}
	if len(s.all) == 1 {
		return s.all[0]
	}
	slices.SortStableFunc(s.all, func(a, b Sieve) int { return cmp.Compare(len(b.word.Text), len(a.word.Text)) })
	return s
}

// typedWords cuts a stretch wherever a quote or a blank may have stood. An apostrophe
// was typed too, since a pattern never sees one added, and an escape stands only before it.
func typedWords(whole pattern.Stretch) (words []pattern.Stretch) {
	whole.Text = strings.ReplaceAll(strings.ToLower(whole.Text), "'", " '")
	for _, word := range whole.Cut(" \t\r\n;&|()\"`=\\") {
		if text.IsASCII(word.Text) {
			words = append(words, word)
			continue
		}
		// The index knows neither the case of other letters nor how they were composed.
		for piece := range strings.FieldsFuncSeq(word.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
			words = append(words, pattern.Stretch{Text: piece})
		}
	}
	return words
}

func (s Sieve) isOpen() bool { return s.word.Text == "" && s.all == nil && s.any == nil }

func (s *Sieve) require(part Sieve) {
	if len(part.any) == 1 {
		part = part.any[0]
	}
	if part.isOpen() {
		return
	}
	s.all = append(s.all, part)
	s.buckets = append(s.buckets, part.buckets...)
}

// sift returns those of some texts that pass.
func (s *Sieve) sift(b *block, texts among) among {
	for _, bucket := range s.buckets {
		texts &= b.holding[bucket]
		if texts == 0 {
			return 0
		}
	}
	for left := texts; left != 0 && s.word.Text != ""; left &= left - 1 {
		if at := left.first(); !s.word.IsIn(b.texts[at]) {
			texts &^= 1 << at
		}
	}
	for i := range s.all {
		texts = s.all[i].sift(b, texts)
	}
	if s.any == nil || texts == 0 {
		return texts
	}
	var passed among
	for i := range s.any {
		passed |= s.any[i].sift(b, texts&^passed)
	}
	return passed
}
