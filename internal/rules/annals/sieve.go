package annals

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/rules/pattern"
)

// A Sieve lets through the texts that may meet a need.
type Sieve struct {
	word     string
	buckets  []uint16 // those that any text that passes has
	all, any []Sieve
}

// NewSieve makes one for texts as they were typed, before a pattern sees them with other blanks and quotes.
func NewSieve(need pattern.Need) Sieve {
	var s Sieve
	for _, word := range typedWords(need.Text) {
		s.require(Sieve{word: word, buckets: slices.Collect(bucketsOf(word))})
	}
	for _, part := range need.All {
		s.require(NewSieve(part))
	}
	var choice Sieve
	for _, option := range need.Any {
		choice.any = append(choice.any, NewSieve(option))
	}
	if !slices.ContainsFunc(choice.any, Sieve.isOpen) {
		s.require(choice)
	}
	if len(s.all) == 1 {
		return s.all[0]
	}
	slices.SortStableFunc(s.all, func(a, b Sieve) int { return cmp.Compare(len(b.word), len(a.word)) })
	return s
}

// typedWords cuts a text wherever a quote or a blank may have stood. An apostrophe
// was typed too, since a pattern never sees one added, and an escape stands only before it.
func typedWords(text string) []string {
	isTyped := func(r rune) bool { return r > '~' || strings.ContainsRune(" \t\r\n;&|()\"`=\\", r) }
	return strings.FieldsFunc(strings.ReplaceAll(strings.ToLower(text), "'", " '"), isTyped)
}

func (s Sieve) isOpen() bool { return s.word == "" && s.all == nil && s.any == nil }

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
	for left := texts; left != 0 && s.word != ""; left &= left - 1 {
		if at := left.first(); !strings.Contains(b.texts[at], s.word) {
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
