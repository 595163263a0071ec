package text

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
)

// IsASCII reports whether s has no byte above 127.
func IsASCII(s string) bool { return asciiLength(s) == len(s) }

// asciiLength returns the number of ASCII bytes at the start of s.
func asciiLength(s string) (n int) {
	for n+wordBytes <= len(s) && wordAt(s, n)&highBits == 0 {
		n += wordBytes
	}
	for n < len(s) && s[n] < utf8.RuneSelf {
		n++
	}
	return n
}

// Nearly all stored text is lowered at least once, so these functions work on eight bytes at a time. Simple byte loops
// add 1 to 2% to a first run.
const (
	wordBytes = 8
	eachByte  = 0x0101010101010101
	highBits  = 0x80 * eachByte
)

func wordAt(s string, at int) uint64 {
	return binary.LittleEndian.Uint64([]byte(s[at : at+wordBytes]))
}

// capitalsIn sets the high bit of each byte from A to Z.
func capitalsIn(word uint64) uint64 {
	low := word &^ highBits
	return (low + (0x80-'A')*eachByte) &^ (low + (0x80-'Z'-1)*eachByte) &^ word & highBits
}

func hasCapital(s string) bool {
	for ; len(s) >= wordBytes; s = s[wordBytes:] {
		if capitalsIn(wordAt(s, 0)) != 0 {
			return true
		}
	}
	for i := range len(s) {
		if s[i] != lowerByte(s[i]) {
			return true
		}
	}
	return false
}

func appendLower(out []byte, s string) []byte {
	const toLowerBit = 2 // shifts the high bit, 0x80, to the lower-case bit, 0x20
	for ; len(s) >= wordBytes; s = s[wordBytes:] {
		word := wordAt(s, 0)
		out = binary.LittleEndian.AppendUint64(out, word|capitalsIn(word)>>toLowerBit)
	}
	for i := range len(s) {
		out = append(out, lowerByte(s[i]))
	}
	return out
}

// lineBytes is the size of a stack buffer that holds most lines.
const lineBytes = 640

func lowerByte(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + ('a' - 'A')
	}
	return c
}

// LowerASCII lowers only A-Z, so offsets into the result fit the original.
func LowerASCII(s string) string {
	if !hasCapital(s) {
		return s
	}
	return string(appendLower(slices.Grow(make([]byte, 0, lineBytes), len(s)), s))
}
