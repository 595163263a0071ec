package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// The minimum length of each kind of key.
const (
	minKey       = 16
	minWebhook   = 20
	minJWT       = 25
	minLetterKey = 30 // an issuer's prefix, then only lower-case letters
	minRandom    = 32
)

const jwtStart = "eyJ" // {" in base 64

// byShape finds keys that are recognised by their form alone.
func byShape(s string, start, end int) span {
	word := s[start:end]
	if strings.HasPrefix(s[end:], ".") && startsDottedKey(word) {
		end = dottedEnd(s, end)
		word = s[start:end]
	}
	if strings.HasPrefix(s[end:], ":AA") {
		if token := telegramToken(s, start, end); token.found() {
			return token
		}
	}
	if len(word) < minKey {
		return span{}
	}
	isJWT := len(word) >= minJWT && strings.HasPrefix(word, jwtStart)
	if isJWT || hasKeyPrefix(word) || isWebhook(s[:start], word) || isRandom(word) {
		return span{start, end}
	}
	return span{}
}

// startsDottedKey is true of the first part of the keys that have dots in them.
func startsDottedKey(word string) bool {
	switch word {
	case "SG", "ya29", "hvs", "hvb", "dp":
		return true
	}
	return strings.HasPrefix(word, jwtStart)
}

// dottedEnd extends a word over the parts joined to it by dots.
func dottedEnd(s string, end int) int {
	for end < len(s)-1 && s[end] == '.' && isWordByte(s[end+1]) {
		end = wordEnd(s, end+1)
	}
	return end
}

// telegramToken finds a Telegram token, NUMBER:KEY. end is the offset of the colon.
func telegramToken(s string, start, end int) span {
	const minNumber, minKey = 8, 30
	number := strings.TrimPrefix(s[start:end], "bot")
	key := span{end + 1, wordEnd(s, end+1)}
	if len(number) < minNumber || !onlyDigits(number) || key.end-key.start < minKey {
		return span{}
	}
	return span{start, key.end}
}

// hasKeyPrefix reports whether word is a key with a known prefix, and not a name like npm_config_registry.
func hasKeyPrefix(word string) bool {
	const maxSeparators = 3
	if !text.HasAnyPrefix(word, words().prefixes[word[0]]...) {
		return false
	}
	separators := strings.Count(word, "_") + strings.Count(word, "-")
	if strings.HasPrefix(word, "secret_") { // many ordinary names start this way too
		return len(word) >= minRandom && separators == 1
	}
	if hasDigit(word) || !isLower(word) {
		return true
	}
	return len(word) >= minLetterKey && separators <= maxSeparators
}

func isWebhook(before, word string) bool {
	const hostWithin = 200 // bytes before the key
	if len(word) < minWebhook || onlyDigits(word) || !strings.HasSuffix(before, "/") {
		return false
	}
	address := before[max(0, len(before)-hostWithin):]
	return text.ContainsAny(address[strings.LastIndexAny(address, " \n")+1:], words().webhooks...)
}

type byteClass int

const (
	otherByte byteClass = iota
	lowerCase
	upperCase
	digit
)

func classOf(c byte) byteClass {
	switch {
	case 'a' <= c && c <= 'z':
		return lowerCase
	case 'A' <= c && c <= 'Z':
		return upperCase
	case '0' <= c && c <= '9':
		return digit
	}
	return otherByte
}

// isRandom reports whether word is a generated key. Unlike a long identifier, a key switches often between upper case,
// lower case and digits.
func isRandom(word string) bool {
	const minLower, minUpper, minDigits = 5, 7, 2
	if len(word) < minRandom {
		return false
	}
	var seen [digit + 1]int
	switches := 0
	previous := otherByte
	for i := range len(word) {
		class := classOf(word[i])
		seen[class]++
		if class != previous {
			switches++
		}
		previous = class
	}
	isMixed := seen[lowerCase] >= minLower && seen[upperCase] >= minUpper && seen[digit] >= minDigits
	return isMixed && switches*2 >= len(word)
}
