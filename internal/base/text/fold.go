package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// IsASCII reports whether s has no byte above 127.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// NFC composes accents, so that a macOS "ç" equals everyone else's.
func NFC(s string) string {
	if !strings.ContainsFunc(s, mayCompose) { // the tables are slow to page in
		return s
	}
	return norm.NFC.String(s)
}

// mayCompose is false of the characters of Western text, which NFC leaves alone.
func mayCompose(r rune) bool {
	const firstAccent, firstPunctuation, lastCurrency = 0x300, 0x2002, 0x20cf
	return r >= firstAccent && (r < firstPunctuation || r > lastCurrency)
}

// latin is the plain letter of each character from À to ÿ, or "." if it has none.
const latin = "aaaaaa.ceeeeiiii.nooooo..uuuuy..aaaaaa.ceeeeiiii.nooooo..uuuuy.y"

// Fold lowers the case and drops accents.
func Fold(s string) string {
	if IsASCII(s) {
		return strings.ToLower(s)
	}
	var out strings.Builder
	out.Grow(len(s))
	for i, r := range s {
		switch {
		case r < utf8.RuneSelf:
			out.WriteByte(lowerByte(byte(r)))
		case r >= 'À' && r <= 'ÿ' && latin[r-'À'] != '.':
			out.WriteByte(latin[r-'À'])
		case !unicode.Is(unicode.Mn, r):
			out.WriteRune(unicode.ToLower(withoutAccent(r, s[i:])))
		}
	}
	return out.String()
}

// withoutAccent returns the plain form of r, the first character of s.
func withoutAccent(r rune, s string) rune {
	parts := norm.NFKD.PropertiesString(s).Decomposition()
	if parts != nil && (unicode.IsLetter(r) || unicode.IsSpace(r)) {
		r, _ = utf8.DecodeRune(parts)
	}
	return r
}

func lowerByte(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + ('a' - 'A')
	}
	return c
}

// LowerASCII lowers only A-Z, so offsets into the result fit the original.
func LowerASCII(s string) string {
	first := 0
	for first < len(s) && s[first] == lowerByte(s[first]) {
		first++
	}
	if first == len(s) {
		return s
	}
	out := append(make([]byte, 0, 320), s...) // a line fits on the stack
	for i := first; i < len(out); i++ {
		out[i] = lowerByte(out[i])
	}
	return string(out)
}

// Words returns the folded runs of letters and digits.
func Words(s string) []string {
	return strings.FieldsFunc(Fold(s), IsSeparator)
}

// IsSeparator is true of all but letters and digits.
func IsSeparator(r rune) bool {
	if r < utf8.RuneSelf {
		lower := r | ('a' - 'A')
		return (lower < 'a' || lower > 'z') && (r < '0' || r > '9')
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// Key is the text without case, accents or punctuation.
func Key(s string) string { return strings.Join(Words(s), " ") }
