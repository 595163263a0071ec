package text

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\ufeff" // stays in the middle of files joined with cat
	replacement   = "\ufffd" // stands for bytes that could not be read
	endPadding    = "\x1a\x00"
)

// Decode returns valid UTF-8 with composed accents and LF line ends. The data is
// UTF-8 unless a byte order mark says otherwise; Unclean tells when it was not.
func Decode(data []byte) string { return DecodeAs(data, encoding.Nop) }

// DecodeAs is Decode for data in the given encoding, unless a mark says otherwise.
func DecodeAs(data []byte, unmarked encoding.Encoding) string {
	content := characters(data, unmarked)
	if strings.Contains(content, "\r") {
		content = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(content)
	}
	content = strings.ReplaceAll(content, byteOrderMark, "")
	return NFC(strings.TrimRight(content, endPadding)) // DOS editors end a file with ^Z
}

// Characters is Decode without the cleaning, for text such as paths that must stay as it was written.
func Characters(data []byte) string { return characters(data, encoding.Nop) }

// characters returns the text as it was written, without its leading mark.
func characters(data []byte, unmarked encoding.Encoding) string {
	// These decoders replace what they cannot read, and so never fail.
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unmarked.NewDecoder()), data)
	content := string(decoded)
	if utf8.ValidString(content) { // several times as fast as ToValidUTF8
		return content
	}
	return strings.ToValidUTF8(content, replacement)
}

// Original is a file's text, untouched, for those who write it back.
type Original struct {
	Content  string
	encoding encoding.Encoding
}

// Exact reads what Decode reads, but cleans nothing. It refuses, with a Warning,
// a file that could not be saved again byte for byte.
func Exact(file string, data []byte) (Original, error) { return ExactAs(file, data, encoding.Nop) }

// ExactAs is Exact for data in the given encoding, unless a mark says otherwise.
func ExactAs(file string, data []byte, unmarked encoding.Encoding) (Original, error) {
	content := characters(data, unmarked)
	if warnings := Unclean(file, data, content); len(warnings) > 0 {
		return Original{}, warnings[0]
	}
	for _, candidate := range [...]encoding.Encoding{
		unmarked,
		unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		original := Original{Content: content, encoding: candidate}
		saved, err := original.Encode(content)
		if err == nil && bytes.Equal(saved, data) {
			return original, nil
		}
	}
	return Original{}, Warning{File: file, Line: 1, Message: saveAsUTF8}
}

// Encode returns content in the file's own encoding, mark included. It fails on
// a character that the encoding lacks.
func (o Original) Encode(content string) ([]byte, error) {
	return o.encoding.NewEncoder().Bytes([]byte(content))
}
