package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// The shortest that each kind of key can be.
const (
	minKey       = 16
	minWebhook   = 20
	minJWT       = 25
	minLetterKey = 30 // an issuer's prefix, then only small letters
	minRandom    = 32
)

const jwtStart = "eyJ" // {" in base 64

// byShape finds keys that need no name beside them.
func byShape(s string, start, end int) span {
	word := s[start:end]
	if strings.HasPrefix(s[end:], ".") && opensDottedKey(word) {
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
	if isJWT || isMarkedByIssuer(word) || isWebhook(s[:start], word) || isRandom(word) {
		return span{start, end}
	}
	return span{}
}

// opensDottedKey is true of the first part of the keys that have dots in them.
func opensDottedKey(word string) bool {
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

// telegramToken finds a bot's number, then the key after the colon at end.
func telegramToken(s string, start, end int) span {
	const minNumber, minKey = 8, 30
	number := strings.TrimPrefix(s[start:end], "bot")
	key := span{end + 1, wordEnd(s, end+1)}
	if len(number) < minNumber || !onlyDigits(number) || key.end-key.start < minKey {
		return span{}
	}
	return span{start, key.end}
}

// isMarkedByIssuer tells a key with a known prefix from a name like npm_config_registry.
func isMarkedByIssuer(word string) bool {
	const maxJoints = 3
	if !text.HasAnyPrefix(word, words().prefixes[word[0]]...) {
		return false
	}
	joints := strings.Count(word, "_") + strings.Count(word, "-")
	if strings.HasPrefix(word, "secret_") { // it also opens many names
		return len(word) >= minRandom && joints == 1
	}
	if hasDigit(word) || !isLower(word) {
		return true
	}
	return len(word) >= minLetterKey && joints <= maxJoints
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
	joint byteClass = iota
	small
	capital
	digit
)

func classOf(c byte) byteClass {
	switch {
	case 'a' <= c && c <= 'z':
		return small
	case 'A' <= c && c <= 'Z':
		return capital
	case '0' <= c && c <= '9':
		return digit
	}
	return joint
}

// isRandom tells a generated key from a long identifier by how often it
// switches between capitals, small letters and digits.
func isRandom(word string) bool {
	const minSmall, minCapitals, minDigits = 5, 7, 2
	if len(word) < minRandom {
		return false
	}
	var seen [digit + 1]int
	switches := 0
	previous := joint
	for i := range len(word) {
		class := classOf(word[i])
		seen[class]++
		if class != previous {
			switches++
		}
		previous = class
	}
	isMixed := seen[small] >= minSmall && seen[capital] >= minCapitals && seen[digit] >= minDigits
	return isMixed && switches*2 >= len(word)
}
