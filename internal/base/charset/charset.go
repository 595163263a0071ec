// Package charset reads prose that an editor saved as UTF-8, UTF-16 with a mark,
// or Windows-1252. It does not repair a file that mixes them: text.Unclean warns
// of that. The hook does not link it: its tables are slow to start.
package charset

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/gabriel-vasile/mimetype"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"jardim/internal/base/text"
)

// sampleSize is as much as either library looks at.
const sampleSize = 1024

// Decode returns clean UTF-8, as text.Decode does.
func Decode(data []byte) string { return text.DecodeAs(data, detect(data)) }

// Exact reads a file that is to be written back, as text.Exact does.
func Exact(file string, data []byte) (text.Original, error) {
	return text.ExactAs(file, data, detect(data))
}

// EncodeLike returns s in the encoding that data, which has no mark, is read in.
func EncodeLike(data []byte, s string) (string, error) { return detect(data).NewEncoder().String(s) }

func detect(data []byte) encoding.Encoding {
	accents := sample(data)
	_, name, _ := charset.DetermineEncoding(accents, mimetype.Detect(accents).String())
	// The encoding that comes with the name writes what it lacks as "&#8594;"; this one fails instead.
	plain, _ := htmlindex.Get(name) // the name is from this same index
	return plain
}

// sample is the part of a file to show the libraries: the accents of the first
// line that has any. They would miss one that comes late, and take markup or a
// stray NUL for a sign of another format.
func sample(data []byte) []byte {
	first := slices.IndexFunc(data, func(c byte) bool { return c >= utf8.RuneSelf })
	line := data[max(first, 0):]
	line, _, _ = bytes.Cut(line[:min(len(line), sampleSize)], []byte("\n"))
	accents := bytes.Repeat([]byte(" "), 1+len(line)+1) // at either end, one would pass for a mark or a cut
	for i, c := range line {
		if c >= utf8.RuneSelf {
			accents[1+i] = c
		}
	}
	return accents
}
