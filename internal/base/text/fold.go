package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// NFC composes accents, so that a macOS "ç" equals everyone else's.
func NFC(s string) string {
	if !strings.ContainsFunc(s[asciiLength(s):], mayCompose) { // the tables are slow to page in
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
		return LowerASCII(s)
	}
	out := slices.Grow(make([]byte, 0, lineBytes), len(s))
	for {
		plain := asciiLength(s)
		out = appendLower(out, s[:plain])
		s = s[plain:]
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 0:
			return string(out)
		case r >= 'À' && r <= 'ÿ' && latin[r-'À'] != '.':
			out = append(out, latin[r-'À'])
		case !unicode.Is(unicode.Mn, r):
			out = utf8.AppendRune(out, unicode.ToLower(withoutAccent(r, s)))
		}
		s = s[size:]
	}
}

// withoutAccent returns the plain form of r, the first character of s.
func withoutAccent(r rune, s string) rune {
	parts := norm.NFKD.PropertiesString(s).Decomposition()
	if parts != nil && (unicode.IsLetter(r) || unicode.IsSpace(r)) {
		r, _ = utf8.DecodeRune(parts)
	}
	return r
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
