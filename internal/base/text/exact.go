package text

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is how a file was saved.
type Encoding struct {
	utf16  binary.ByteOrder // nil for the one-byte encodings
	bom    bool
	legacy bool // Windows-1252
}

// windows1252 holds the characters of bytes 0x80 to 0x9f. The rest are Latin-1.
const windows1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ"

// UTF16Order returns the byte order of UTF-16 data, with or without a mark, or nil.
func UTF16Order(head []byte) binary.ByteOrder {
	head = head[:min(len(head), 256)]
	var zeros [2]int
	for i, c := range head {
		if c == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}), zeros[1] > len(head)/4 && zeros[0] <= len(head)/32:
		return binary.LittleEndian
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}), zeros[0] > len(head)/4 && zeros[1] <= len(head)/32:
		return binary.BigEndian
	}
	return nil
}

// DecodeExact returns a file's characters untouched, and how to save them again.
func DecodeExact(data []byte) (string, Encoding) {
	encoding := Encoding{utf16: UTF16Order(data)}
	var decoded string
	switch {
	case encoding.utf16 != nil:
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = encoding.utf16.Uint16(data[2*i:])
		}
		decoded = string(utf16.Decode(units))
	case utf8.Valid(data):
		decoded = string(data)
	default:
		decoded, encoding.legacy = decodeMixed(data)
	}
	decoded, encoding.bom = strings.CutPrefix(decoded, byteOrderMark)
	return decoded, encoding
}

// decodeMixed reads stray bytes as Windows-1252. Agents append UTF-8 to files
// that Notepad saved, so one file can hold both.
func decodeMixed(data []byte) (decoded string, onlyLegacy bool) {
	high := []rune(windows1252)
	var out strings.Builder
	onlyLegacy = true
	for line := range bytes.Lines(data) {
		if utf8.Valid(line) {
			onlyLegacy = onlyLegacy && utf8.RuneCount(line) == len(line)
			out.Write(line)
			continue
		}
		// 0xC3 opens every accented Latin letter of UTF-8.
		mixed := bytes.ContainsFunc(line, func(r rune) bool { return r >= 0xc0 && r <= 0xff })
		for len(line) > 0 {
			r, size := utf8.DecodeRune(line)
			if !mixed || r == utf8.RuneError && size == 1 {
				if r, size = rune(line[0]), 1; r >= 0x80 && r < 0xa0 {
					r = high[r-0x80]
				}
			}
			out.WriteRune(r)
			line = line[size:]
		}
	}
	return out.String(), onlyLegacy
}
