package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// Most words are not a secret and do not introduce one. This file skips them quickly, which halves the time of Text.

// triggerWords are the words that secretAt looks for, besides bareNames and the [commands] list.
const triggerWords = "bearer basic identified " + networks + " " + passwordNouns

// byteRole is how a byte relates to the word before it.
type byteRole uint8

const (
	endsWord   byteRole = iota
	inWord              // continues the word
	joinsValue          // may join a value to the word, like "="
)

var byteRoles = func() (roles [256]byteRole) {
	for _, c := range "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_-" + digits {
		roles[c] = inWord
	}
	for _, c := range "=:\"'\\]<>\n" {
		roles[c] = joinsValue
	}
	return roles
}()

// isPlain returns true only if secretAt would find nothing at the word s[start:end].
func (v *vocabulary) isPlain(s string, start, end int) bool {
	word := s[start:end]
	if len(word) >= minKey || v.triggers.mayEnd(word) {
		return false
	}
	isFlag := word[0] == '-'
	if isFlag && v.mayTakeLogin(word) || strings.HasPrefix(s[end:], ".") && startsDottedKey(word) {
		return false
	}
	next := skipBlanks(s, end)
	mayHaveValue := isFlag || next < len(s) && byteRoles[s[next]] == joinsValue
	return !mayHaveValue || !v.secretWords.mayBeIn(word) && !text.HasAnyPrefix(s[end:], "://", ":AA", " <<<")
}

// mayTakeLogin is true of the flags whose value is a secret although their name does not say so.
func (v *vocabulary) mayTakeLogin(flag string) bool {
	if strings.HasPrefix(flag, "--") {
		return strings.HasSuffix(flag, "user")
	}
	return len(flag) > 1 && (v.flagLetters[flag[1]] || v.flagLetters[flag[len(flag)-1]])
}

// endings is a bit set of the last three letters of some words. It ignores case.
type endings [endingCount / 64]uint64

// The low five bits of a letter are the same in upper and lower case.
const endingLetters, letterBits = 3, 5

func (e *endings) add(lists ...text.List) {
	for _, list := range lists {
		for word := range strings.FieldsSeq(string(list)) {
			// A word of fewer than three letters is added with every possible letter before it.
			for last := endingOf(word); last < endingCount; last += 1 << (letterBits * min(len(word), endingLetters)) {
				e[last/64] |= 1 << (last % 64)
			}
		}
	}
}

func (e *endings) has(last ending) bool { return e[last/64]&(1<<(last%64)) != 0 }

// mayEnd returns false only if word ends in none of the added words.
func (e *endings) mayEnd(word string) bool {
	return len(word) >= endingLetters && e.has(endingOf(word))
}

// mayBeIn returns false only if name contains none of the added words.
func (e *endings) mayBeIn(name string) bool {
	var last ending
	for i := range len(name) {
		last = last.add(name[i])
		if e.has(last) {
			return true
		}
	}
	return false
}

// ending is the last three letters of a word, five bits each.
type ending uint32

const endingCount = 1 << (endingLetters * letterBits) // the number of possible endings

func (last ending) add(letter byte) ending {
	return (last<<letterBits | ending(letter)%(1<<letterBits)) % endingCount
}

func endingOf(word string) (last ending) {
	for i := max(0, len(word)-endingLetters); i < len(word); i++ {
		last = last.add(word[i])
	}
	return last
}
