package text

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Warning is input that could not be used in full. Line is 0 for a whole file.
type Warning struct {
	File    string `json:"arquivo"`
	Line    int    `json:"linha"`
	Message string `json:"mensagem"`
}

func (w Warning) Error() string {
	if w.Line > 0 {
		return fmt.Sprintf("%s:%d: %s", w.File, w.Line, w.Message)
	}
	return w.File + ": " + w.Message
}

const saveAsUTF8 = "some characters could not be read; save the file as UTF-8"

// EncodingWarnings warns of the first line that was garbled when data was decoded into content.
// If data is valid UTF-8, text that only looks garbled gets no warning.
func EncodingWarnings(file string, data []byte, content string) []Warning {
	at := indexInterleavedNUL(content)
	if at < 0 && !utf8.Valid(data) {
		at = indexGarbled(content)
	}
	if at < 0 {
		return nil
	}
	return []Warning{{File: file, Line: LineAt(content, at), Message: saveAsUTF8}}
}

// indexInterleavedNUL finds a character with a NUL on both sides, which is a sign of UTF-16 without a byte order mark.
// It ignores a single NUL or a run of them, which a crash can leave and which is harmless.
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

// indexGarbled finds the signs of a file with mixed encodings: replacement characters, or the "Ã§" and "â€" of UTF-8
// read as Windows-1252.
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
