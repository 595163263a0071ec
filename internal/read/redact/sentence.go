package redact

import (
	"slices"
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

// This file finds passwords in sentences: "troquei a senha para X", "use X as the password".

const passwordNouns = text.List("senha password passwd passphrase")

// inSentence finds a password a few words after or before s[start:end], if that word is one of passwordNouns.
func inSentence(s string, start, end int) span {
	if !passwordNouns.Has(text.LowerASCII(s[start:end])) {
		return span{}
	}
	if secret := beforeNoun(s, start); secret.found() {
		return secret
	}
	return afterNoun(s, end)
}

// afterNoun finds the first likely password in the rest of the sentence. It must follow a linking word or mix cases.
func afterNoun(s string, at int) span {
	const maxWords = 10
	const links = text.List("é e eh is was era foi será to para pra por virou ficou now agora be = -> →")
	linked := false
	for range maxWords {
		if !strings.HasPrefix(s[at:], " ") && !strings.HasPrefix(s[at:], ", ") {
			break
		}
		at = skipBlanks(s, at+1)
		isSecret := func(v string) bool { return looksLikePassword(v) && (linked || !isLower(v) && !isUpper(v)) }
		if secret := value(s, at, isSecret); secret.found() {
			return secret
		}
		word := s[at : at+indexOrEnd(s[at:], " \n")]
		if word == "" || strings.ContainsAny(word[len(word)-1:], ".!?;") {
			break
		}
		linked = links.Has(word) || strings.HasSuffix(word, ":")
		at += len(word)
	}
	return span{}
}

// beforeNoun finds X in phrases like "X as the password" and "X é a senha".
func beforeNoun(s string, noun int) span {
	const between = text.List("as is é e eh como de the a my our new minha nossa nova sua admin root db database")
	const maxWords = 4
	end := noun
	for range maxWords + 1 {
		before, spaced := strings.CutSuffix(s[:end], " ")
		start := strings.LastIndexAny(before, " \n") + 1
		switch {
		case !spaced:
			return span{}
		case between.Has(text.LowerASCII(before[start:])):
			end = start
		case end == noun || !slices.ContainsFunc(strings.Fields(s[end:noun]), text.List("as is é eh como de").Has):
			return span{}
		default:
			return value(s, start, looksLikePassword)
		}
	}
	return span{}
}

// looksLikePassword reports whether v has letters and a digit, and is not a resource name, an address or a term such
// as sha256.
func looksLikePassword(v string) bool {
	v = strings.TrimRight(v, ".!?:")
	isAddress := strings.Contains(v, "/") || strings.Contains(v, "@") && strings.Contains(v, ".")
	return looksSecret(v) && hasDigit(v) && strings.ContainsFunc(v, unicode.IsLetter) && !isResourceName(v) &&
		!isAddress && !words().notValues.Has(strings.ToLower(v))
}
