package text

import (
	"strings"
	"unicode/utf8"
)

const saveAsUTF8 = "some characters could not be read; save the file as UTF-8"

// Unclean warns of the first line that did not come out as text when data was
// decoded into content. Valid UTF-8 is free to quote garbled text.
func Unclean(file string, data []byte, content string) []Warning {
	at := indexInterleavedNUL(content)
	if at < 0 && !utf8.Valid(data) {
		at = indexGarbled(content)
	}
	if at < 0 {
		return nil
	}
	return []Warning{{File: file, Line: LineAt(content, at), Message: saveAsUTF8}}
}

// indexInterleavedNUL finds what UTF-16 without its mark turns into: a NUL on
// both sides of a character. A crash leaves one NUL or a run, which spoils nothing.
func indexInterleavedNUL(content string) int {
	first := strings.IndexByte(content, 0)
	if first < 0 {
		return -1
	}
	twoBack, oneBack := ' ', ' '
	for at, r := range content[first:] {
		if twoBack == 0 && oneBack != 0 && r == 0 {
			return strings.LastIndexByte(content[:first+at], 0)
		}
		twoBack, oneBack = oneBack, r
	}
	return -1
}

// indexGarbled finds what a file in two encodings turns into: bytes that were
// replaced, or the "Ã§" and "â€" of UTF-8 taken for Windows-1252.
func indexGarbled(content string) int {
	const (
		leads   = "ÂÃâð" // the first byte of UTF-8's accents, symbols and emoji
		closers = "”’…"  // may well follow a real letter, as in “AMANHÃ”
	)
	var previous rune
	for at, r := range content {
		isSymbol := r >= utf8.RuneSelf && (r < 'À' || r > 'ÿ')
		misread := isSymbol && strings.ContainsRune(leads, previous) && !strings.ContainsRune(closers, r)
		if misread || r == utf8.RuneError {
			return at
		}
		previous = r
	}
	return -1
}
