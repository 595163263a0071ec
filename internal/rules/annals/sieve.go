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
	sketch   sketch // what any text that passes has
	all, any []Sieve
}

// NewSieve makes one for texts as they were typed, before a pattern sees them with other blanks and quotes.
func NewSieve(need pattern.Need) Sieve {
	var s Sieve
	for _, word := range typedWords(need.Text) {
		s.require(Sieve{word: word, sketch: sketchOf(word)})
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

// typedWords cuts a text wherever a quote or a blank may have stood.
func typedWords(text string) []string {
	isTyped := func(r rune) bool { return r > '~' || strings.ContainsRune(" \t\r\n;&|()'\"`=\\", r) }
	return strings.FieldsFunc(strings.ToLower(text), isTyped)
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
	for i := range s.sketch {
		s.sketch[i] |= part.sketch[i]
	}
}

// passes takes a text in lower case, and its sketch.
func (s *Sieve) passes(text string, of *sketch) bool {
	if !of.covers(&s.sketch) || !strings.Contains(text, s.word) {
		return false
	}
	for i := range s.all {
		if !s.all[i].passes(text, of) {
			return false
		}
	}
	for i := range s.any {
		if s.any[i].passes(text, of) {
			return true
		}
	}
	return s.any == nil
}

// sketch has a bit for each run of three bytes in a text. A text has all the bits of any part of it.
type sketch [8]uint64

func sketchOf(s string) (k sketch) {
	const scatter = 0x9e3779b1
	var run uint32
	for i := range len(s) {
		run = run<<8&0xffffff | uint32(s[i])
		if i >= 2 {
			bit := run * scatter >> 23 // one of 512
			k[bit/64] |= 1 << (bit % 64)
		}
	}
	return k
}

func (k *sketch) covers(part *sketch) bool {
	for i := range k {
		if part[i]&^k[i] != 0 {
			return false
		}
	}
	return true
}
