package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// Nearly every word of a text neither is a secret nor announces one. This is the quick test that says so.

// announcers are the words that secretAt knows by name, besides bareNames and the list of commands.
const announcers = "bearer basic identified " + networks + " " + passwordNouns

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
	if len(word) >= minKey || v.announcing.mayHave(word) {
		return false
	}
	isFlag := word[0] == '-'
	if isFlag && v.mayTakeLogin(word) || strings.HasPrefix(s[end:], ".") && opensDottedKey(word) {
		return false
	}
	next := skipBlanks(s, end)
	mayHaveValue := isFlag || next < len(s) && byteRoles[s[next]] == binding
	return !mayHaveValue || !v.telling.mayBeIn(word) && !text.HasAnyPrefix(s[end:], "://", ":AA", " <<<")
}

// mayTakeLogin is true of the flags whose value is a secret although their name does not say so.
func (v *vocabulary) mayTakeLogin(flag string) bool {
	if strings.HasPrefix(flag, "--") {
		return strings.HasSuffix(flag, "user")
	}
	return len(flag) > 1 && (v.flagLetters[flag[1]] || v.flagLetters[flag[len(flag)-1]])
}

// endings has a bit for the last three letters of each of some words, in either case.
type endings [anyEnding / 64]uint64

// Five bits of a letter leave out its case.
const endingLetters, letterBits = 3, 5

func (e *endings) add(lists ...text.List) {
	for _, list := range lists {
		for word := range strings.FieldsSeq(string(list)) {
			// Any letter may stand before a word that is too short.
			for last := endingOf(word); last < anyEnding; last += 1 << (letterBits * min(len(word), endingLetters)) {
				e[last/64] |= 1 << (last % 64)
			}
		}
	}
}

func (e *endings) has(last ending) bool { return e[last/64]&(1<<(last%64)) != 0 }

// mayHave is false only if a word ends in none of them.
func (e *endings) mayHave(word string) bool {
	return len(word) >= endingLetters && e.has(endingOf(word))
}

// mayBeIn is false only if none of them stands anywhere in a name.
func (e *endings) mayBeIn(name string) bool {
	var last ending
	for i := range len(name) {
		last = last.then(name[i])
		if e.has(last) {
			return true
		}
	}
	return false
}

// ending is the last letters of a word.
type ending uint32

const anyEnding = 1 << (endingLetters * letterBits) // above each of them

func (last ending) then(letter byte) ending {
	return (last<<letterBits | ending(letter)%(1<<letterBits)) % anyEnding
}

func endingOf(word string) (last ending) {
	for i := max(0, len(word)-endingLetters); i < len(word); i++ {
		last = last.then(word[i])
	}
	return last
}
