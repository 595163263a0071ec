package jsonscan

import (
	"bytes"
	"slices"
	"strconv"
	"sync"
	"unicode/utf16"
	"unicode/utf8"
)

// Unescape decodes the inside of a string, or any slice of it, to valid UTF-8.
func Unescape(raw []byte) string {
	if bytes.IndexByte(raw, '\\') < 0 && utf8.Valid(raw) {
		return string(raw)
	}
	room := scratch.Get().(*[]byte) //nolint:errcheck // the pool holds nothing else
	defer scratch.Put(room)
	*room = appendUnescaped((*room)[:0], raw)
	return string(*room)
}

var scratch = sync.Pool{New: func() any { return new([]byte) }}

func appendUnescaped(out, raw []byte) []byte {
	if !utf8.Valid(raw) {
		raw = bytes.ToValidUTF8(raw, []byte("\ufffd"))
	}
	out = slices.Grow(out, len(raw))
	for {
		at := bytes.IndexByte(raw, '\\')
		if at < 0 || at == len(raw)-1 {
			return append(out, raw...)
		}
		out = append(out, raw[:at]...)
		letter := raw[at+1]
		raw = raw[at+2:]
		if letter != 'u' {
			out = append(out, escaped(letter))
			continue
		}
		r, rest := codePoint(raw)
		out = utf8.AppendRune(out, r)
		raw = rest
	}
}

// escaped returns the byte that a backslash and a letter stand for.
func escaped(letter byte) byte {
	switch letter {
	case 'n':
		return '\n'
	case 't':
		return '\t'
	case 'r':
		return '\r'
	case 'b':
		return '\b'
	case 'f':
		return '\f'
	}
	return letter
}

// codePoint reads what follows \u, with the second half of a surrogate pair.
func codePoint(raw []byte) (r rune, rest []byte) {
	r, rest = hexRune(raw)
	if !utf16.IsSurrogate(r) || !bytes.HasPrefix(rest, []byte(`\u`)) {
		return r, rest
	}
	low, afterPair := hexRune(rest[len(`\u`):])
	if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
		return pair, afterPair
	}
	return r, rest
}

func hexRune(raw []byte) (r rune, rest []byte) {
	const digits = 4
	if len(raw) < digits {
		return utf8.RuneError, raw
	}
	n, err := strconv.ParseUint(string(raw[:digits]), 16, 16)
	if err != nil {
		return utf8.RuneError, raw
	}
	return rune(n), raw[digits:]
}
