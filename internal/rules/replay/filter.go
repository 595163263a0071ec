package replay

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

// A filter is a quick test that rules out texts that a pattern cannot match.
type filter struct {
	word     pattern.Stretch
	buckets  []uint16 // the buckets that every text that passes has
	all, any []filter
}

// newFilter makes a filter for texts as they were typed, before their blanks and quotes are normalised.
func newFilter(need pattern.Need) filter { return filterFrom(need, typedWords) }

// newCommandFilter is newFilter for a pattern that sees commands, in which a glob keeps its quotes.
func newCommandFilter(need pattern.Need) filter {
	return filterFrom(need, func(whole pattern.Stretch) []pattern.Stretch {
		words := typedWords(whole)
		for _, bareGlob := range [...]string{" *", "=*"} {
			if strings.Contains(whole.Text, bareGlob) {
				words = append(words, pattern.Stretch{Text: bareGlob})
			}
		}
		return words
	})
}

func filterFrom(need pattern.Need, wordsOf func(pattern.Stretch) []pattern.Stretch) filter {
	var s filter
	for _, word := range wordsOf(need.Stretch) {
		s.require(filter{word: word, buckets: slices.Collect(bucketsOf(word.Text))})
	}
	for _, part := range need.All {
		s.require(filterFrom(part, wordsOf))
	}
	var choice filter
	for _, option := range need.Any {
		choice.any = append(choice.any, filterFrom(option, wordsOf))
	}
	if !slices.ContainsFunc(choice.any, filter.passesAll) {
		s.require(choice)
	}
	if len(s.all) == 1 {
		return s.all[0]
	}
	slices.SortStableFunc(s.all, func(a, b filter) int { return cmp.Compare(len(b.word.Text), len(a.word.Text)) })
	return s
}

// typedWords splits a literal part of a pattern wherever the typed command may have a quote or a blank. Apostrophes
// stay, since normalising never adds one.
func typedWords(whole pattern.Stretch) (words []pattern.Stretch) {
	whole.Text = strings.ReplaceAll(strings.ToLower(whole.Text), "'", " '")
	for _, word := range whole.Cut(" \t\r\n;&|()\"`=\\") {
		if text.IsASCII(word.Text) {
			words = append(words, word)
			continue
		}
		// The index does not fold the case or the accents of letters outside ASCII.
		for piece := range strings.FieldsFuncSeq(word.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
			words = append(words, pattern.Stretch{Text: piece})
		}
	}
	return words
}

func (s filter) passesAll() bool { return s.word.Text == "" && s.all == nil && s.any == nil }

func (s *filter) require(part filter) {
	if len(part.any) == 1 {
		part = part.any[0]
	}
	if part.passesAll() {
		return
	}
	s.all = append(s.all, part)
	s.buckets = append(s.buckets, part.buckets...)
}

// passing returns those of some texts that pass.
func (s *filter) passing(b *block, texts textSet) textSet {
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
		texts = s.all[i].passing(b, texts)
	}
	if s.any == nil || texts == 0 {
		return texts
	}
	var passed textSet
	for i := range s.any {
		passed |= s.any[i].passing(b, texts&^passed)
	}
	return passed
}
