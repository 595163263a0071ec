package text

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	byteOrderMark = "\ufeff" // can appear mid-file, in files joined with cat
	replacement   = "\ufffd" // stands for bytes that could not be read
	endPadding    = "\x1a\x00"
)

// Decode returns valid UTF-8 with composed accents and LF line ends. The data is
// UTF-8 unless a byte order mark says otherwise; EncodingWarnings tells when it was not.
func Decode(data []byte) string { return decodeAs(data, encoding.Nop) }

// DecodeProse is Decode for what a person wrote in an editor, which may also have saved it as Windows-1252.
func DecodeProse(data []byte) string { return decodeAs(data, ProseEncoding(data)) }

// ProseEncoding is Windows-1252 if the first line with an accent is not UTF-8. A file that mixes the two
// is not repaired: EncodingWarnings warns of it.
func ProseEncoding(data []byte) encoding.Encoding {
	line, _, _ := bytes.Cut(bytes.TrimLeftFunc(data, func(r rune) bool { return r < utf8.RuneSelf }), []byte("\n"))
	if utf8.Valid(line) {
		return encoding.Nop
	}
	return charmap.Windows1252
}

func decodeAs(data []byte, unmarked encoding.Encoding) string {
	content := characters(data, unmarked)
	if strings.Contains(content, "\r") {
		content = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(content)
	}
	content = strings.ReplaceAll(content, byteOrderMark, "")
	return NFC(strings.TrimRight(content, endPadding)) // DOS editors end a file with ^Z
}

// Characters is Decode without the cleaning, for text such as paths that must stay as it was written.
func Characters(data []byte) string { return characters(data, encoding.Nop) }

// Reader is Characters for a stream. It leaves invalid UTF-8 as it is, unless the stream has a mark.
func Reader(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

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

// Original is a file's unmodified text and its encoding, for callers that write the file back.
type Original struct {
	Content  string
	encoding encoding.Encoding
}

// Exact reads what Decode reads, but cleans nothing. It refuses, with a Warning,
// a file that could not be saved again byte for byte.
func Exact(file string, data []byte) (Original, error) { return exactAs(file, data, encoding.Nop) }

// ExactProse is Exact for what DecodeProse reads.
func ExactProse(file string, data []byte) (Original, error) {
	return exactAs(file, data, ProseEncoding(data))
}

func exactAs(file string, data []byte, unmarked encoding.Encoding) (Original, error) {
	content := characters(data, unmarked)
	if warnings := EncodingWarnings(file, data, content); len(warnings) > 0 {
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
