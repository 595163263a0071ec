// Package text decodes files as people save them and prepares their words for
// comparing and showing.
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
	// Nothing below U+0300 combines, and the tables are slow to page in.
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= 0x300 && (r < 0x2002 || r > 0x20cf) }) {
		return s
	}
	return norm.NFC.String(s)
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
			if 'A' <= r && r <= 'Z' {
				r += 'a' - 'A'
			}
			out.WriteByte(byte(r))
			continue
		case r >= 'À' && r <= 'ÿ' && latin[r-'À'] != '.':
			out.WriteByte(latin[r-'À'])
			continue
		default:
			if unicode.Is(unicode.Mn, r) {
				continue
			}
			if parts := norm.NFKD.PropertiesString(s[i:]).Decomposition(); parts != nil && (unicode.IsLetter(r) || unicode.IsSpace(r)) {
				r, _ = utf8.DecodeRune(parts)
			}
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// LowerASCII lowers only A-Z, so offsets into the result fit the original.
func LowerASCII(s string) string {
	out := make([]byte, 0, 320) // a line fits on the stack
	for i := range len(s) {
		c := s[i]
		if 'A' <= c && c <= 'Z' {
			c += 'a' - 'A'
		}
		out = append(out, c)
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
		return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9')
	}
	return !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// Key is the text without case, accents or punctuation.
func Key(s string) string { return strings.Join(Words(s), " ") }

// StripEscapes removes terminal colour, cursor and title sequences.
func StripEscapes(s string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(s, "\x1b")
		if !found {
			if out.Len() == 0 {
				return s
			}
			return out.String() + s
		}
		out.WriteString(before)
		end := -1
		switch {
		case strings.HasPrefix(rest, "["):
			end = 1 + strings.IndexFunc(rest[1:], func(r rune) bool { return r < ' ' || r > '?' })
		case strings.HasPrefix(rest, "]"):
			end = strings.IndexAny(rest, "\a\\\n")
		case strings.HasPrefix(rest, "(B"):
			end = 1
		}
		if end >= 0 && (rest[end] == '\n' || rest[end] >= utf8.RuneSelf) {
			end--
		}
		s = rest[end+1:]
	}
}

// Line puts text on one line, without anything that a terminal would obey.
func Line(s string) string {
	s = strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r < 0x7f:
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == '\ufeff', r == '\u200b':
			return -1
		}
		return r
	}, StripEscapes(s))
	if !strings.Contains(s, "  ") {
		return strings.TrimSpace(s)
	}
	return strings.Join(strings.Fields(s), " ")
}

// Cut shortens s to at most limit characters, between words where it can.
func Cut(s string, limit int) string {
	if len(s) <= limit || utf8.RuneCountInString(s) <= limit {
		return s
	}
	end := 0
	for range limit - 1 {
		_, size := utf8.DecodeRuneInString(s[end:])
		end += size
	}
	if space := strings.LastIndexByte(s[:end], ' '); space > end*2/3 {
		end = space
	}
	return strings.TrimRight(s[:end], " ,;:") + "…"
}

// Hash is a stable fingerprint of the parts. Stored ids derive from it, so it
// must never change.
func Hash(parts ...string) uint64 {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a, with a NUL after each part
	h := uint64(offset)
	for _, part := range parts {
		for i := range len(part) {
			h = (h ^ uint64(part[i])) * prime
		}
		h *= prime
	}
	// FNV mixes its last bytes poorly, and ids keep only some of the bits.
	h = (h ^ h>>33) * 0xff51afd7ed558ccd
	return h ^ h>>33
}

// ContainsAny reports whether s holds one of the parts.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// HasAnyPrefix reports whether s starts with one of the prefixes.
func HasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// List is a set of words kept as the text of a data file, blank-separated.
// Searching it in place costs the hook less than building a map at start-up.
type List string

// Has reports whether word is in the list.
func (l List) Has(word string) bool {
	if word == "" {
		return false
	}
	for from := 0; ; {
		at := strings.Index(string(l[from:]), word)
		if at < 0 {
			return false
		}
		at += from
		end := at + len(word)
		if (at == 0 || l[at-1] <= ' ') && (end == len(l) || l[end] <= ' ') {
			return true
		}
		from = at + 1
	}
}

// Section returns the list under the line "[name]" of a data file. It ends at
// the next blank line, so comments stand above the heading.
func Section(file, name string) List {
	_, rest, found := strings.Cut(file, "\n["+name+"]\n")
	if !found {
		panic("embedded word list has no section " + name)
	}
	body, _, _ := strings.Cut(rest, "\n\n")
	return List(body)
}
