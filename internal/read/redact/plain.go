package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// Nearly every word of a text neither is a secret nor announces one. This is the quick test that says so.

// announcers are the words that secretAt knows by name, besides bareNames and the list of commands.
const announcers = text.List("bearer basic identified")

// byteRole is what a byte is to the word before it.
type byteRole uint8

const (
	apart   byteRole = iota
	inWord           // it goes on
	binding          // it may tie a value to it
)

var byteRoles = func() (roles [256]byteRole) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-" + digits {
		roles[c] = inWord
	}
	for _, c := range "=:\"'\\]<>\n" {
		roles[c] = binding
	}
	return roles
}()

// isPlain is true only of a word s[start:end] in which secretAt would find nothing.
func (v *vocabulary) isPlain(s string, start, end int) bool {
	word := s[start:end]
	if len(word) >= minKey || word[0] == '-' || v.announcing.mayHave(word) {
		return false
	}
	if end < len(s) && s[end] == '.' {
		return !opensDottedKey(word)
	}
	next := skipBlanks(s, end)
	return next == len(s) || byteRoles[s[next]] != binding
}

// endings has a bit for the last three letters of each of some words, in either case.
type endings [1 << 15 / 64]uint64

const endingLetters = 3

func (e *endings) add(lists ...text.List) {
	for _, list := range lists {
		for word := range strings.FieldsSeq(string(list)) {
			bit := endingOf(word)
			e[bit/64] |= 1 << (bit % 64)
		}
	}
}

func (e *endings) mayHave(word string) bool {
	if len(word) < endingLetters {
		return false
	}
	bit := endingOf(word)
	return e[bit/64]&(1<<(bit%64)) != 0
}

// endingOf takes five bits of each letter, which leaves out its case.
func endingOf(word string) uint16 {
	const letter = 0x1f
	last := word[len(word)-endingLetters:]
	return uint16(last[0]&letter)<<10 | uint16(last[1]&letter)<<5 | uint16(last[2]&letter)
}
