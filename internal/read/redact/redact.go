// Package redact removes secrets from text before it is cut, stored or shown. It recognises a secret by its shape or
// by the name beside it, and misses a password that has neither. Every command passes through it, so for speed it
// scans once and uses no regular expressions.
package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// Mark replaces each secret. A shell reads it as one word.
const Mark = "[REDACTED]"

// span is the part of the text to replace. The zero span is "no secret".
type span struct{ start, end int }

func (s span) found() bool { return s.end > 0 }

// HasSecret reports whether Text would change s.
func HasSecret(s string) bool { return Text(s) != s }

// Text returns s with each secret replaced by Mark. Doing it twice changes nothing.
func Text(s string) string {
	s = PrivateKeys(s)
	known := words()
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		if !isWordByte(s[i]) {
			i++
			continue
		}
		end := wordEnd(s, i)
		if known.isPlain(s, i, end) {
			i = end
			continue
		}
		secret := secretAt(s, i, end)
		secret.start = max(secret.start, copied) // a secret can start before the word that reveals it
		if secret.end <= secret.start || strings.HasPrefix(s[secret.start:], Mark) {
			i = end
			continue
		}
		out.WriteString(s[copied:secret.start])
		out.WriteString(Mark)
		copied = secret.end
		i = max(end, secret.end)
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// PrivateKeys removes PEM private keys, the only secrets that span lines. Call it before dropping lines from a text
// that Text will redact later.
func PrivateKeys(s string) string {
	const label = "PRIVATE KEY"
	const labelWithin = 30 // bytes after BEGIN
	if !strings.Contains(s, label) {
		return s
	}
	var out strings.Builder
	for {
		before, block, found := strings.Cut(s, "-----BEGIN ")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if !strings.Contains(block[:min(len(block), labelWithin)], label) {
			out.WriteString("-----BEGIN ")
			s = block
			continue
		}
		out.WriteString(Mark)
		_, footer, _ := strings.Cut(block, "-----END ")
		_, s, _ = strings.Cut(footer, "-----")
	}
}

// secretAt finds the secret that the word s[start:end] is or introduces. Text skips the words that isPlain accepts, so
// a new case here also needs one in prefilter.go.
func secretAt(s string, start, end int) span {
	if secret := byShape(s, start, end); secret.found() {
		return secret
	}
	word, rest := s[start:end], s[end:]
	switch {
	case rest == "":
		return inSentence(s, start, end)
	case strings.HasPrefix(rest, "://"):
		return inURL(s, end+len("://"))
	case rest[0] == '(' && networks.Has(word):
		return beforeNetwork(s, start)
	case strings.EqualFold(word, "bearer"), word == "Basic":
		return value(s, skipBlanks(s, end), looksSecret)
	case text.List("-u --user --proxy-user").Has(word):
		if !takesUserAndGroup(s, start) {
			return afterUser(s, end+1)
		}
	case len(word) >= 2 && word[0] == '-':
		if secret := afterShortFlag(s, start, end); secret.found() {
			return secret
		}
	}
	for _, find := range [...]func(s string, start, end int) span{byName, besideName, inSentence, byPosition} {
		if secret := find(s, start, end); secret.found() {
			return secret
		}
	}
	return inHereString(s, end)
}
