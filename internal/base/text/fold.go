package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// NFC composes accents, so that a macOS "ç" equals everyone else's.
func NFC(s string) string { return norm.NFC.String(s) }

// Fold lowers the case and drops accents.
func Fold(s string) string {
	if IsASCII(s) {
		return LowerASCII(s)
	}
	return strings.Map(foldRune, s)
}

// foldRune returns r in lower case and without its accent, or -1 if r is itself an accent.
func foldRune(r rune) rune {
	if r < utf8.RuneSelf {
		return unicode.ToLower(r)
	}
	if unicode.Is(unicode.Mn, r) {
		return -1
	}
	parts := norm.NFKD.PropertiesString(string(r)).Decomposition()
	if parts != nil && (unicode.IsLetter(r) || unicode.IsSpace(r)) {
		r, _ = utf8.DecodeRune(parts)
	}
	return unicode.ToLower(r)
}

// Words returns the folded runs of letters and digits.
func Words(s string) []string {
	return strings.FieldsFunc(Fold(s), IsSeparator)
}

// IsSeparator reports whether r is neither a letter nor a digit.
func IsSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Key is the text without case, accents or punctuation.
func Key(s string) string { return strings.Join(Words(s), " ") }
