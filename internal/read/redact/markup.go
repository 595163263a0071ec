package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// This file finds secrets in SQL, XML, code and .netrc, where no "=" or ":" joins the name to the value.

// besideName finds the value that goes with the name s[start:end].
func besideName(s string, start, end int) span {
	before, name, rest := s[:start], s[start:end], s[end:]
	switch {
	case rest[0] == '>' && strings.HasSuffix(before, "<") && classify(name) != public:
		return inElement(s, name, end+1)
	case isQuote(rest[0]) && strings.HasSuffix(before, rest[:1]):
		return afterQuotedName(s, start, end)
	case rest[0] == '\n' && strings.HasSuffix(before, "name: ") && classify(name) != public: // a container's variable
		if next := skipBlanks(s, end+1); strings.HasPrefix(s[next:], "value: ") {
			return value(s, next+len("value: "), anyValue)
		}
	case strings.EqualFold(name, "identified"):
		return afterIdentified(s, end)
	case strings.EqualFold(name, "password"):
		return afterPassword(s, start, end)
	}
	return span{}
}

func isQuote(c byte) bool { return c == '"' || c == '\'' }

// inElement finds the text of <password>…</password>.
func inElement(s, name string, at int) span {
	end := at + indexOrEnd(s[at:], "<\n")
	accept := anyValue
	if isOrdinaryKey(name) {
		accept = looksSecret
	}
	if content := s[at:end]; !strings.HasPrefix(s[end:], "</") || isReference(content) || !accept(content) {
		return span{}
	}
	return span{at, end}
}

// afterQuotedName finds the value of define('NAME', 'value') and of key="Name" value="value".
func afterQuotedName(s string, start, end int) span {
	name := s[start:end]
	next := skipBlanks(s, end+1)
	if strings.HasPrefix(s[next:], "value=") && classify(name) != public {
		return value(s, next+len("value="), anyValue)
	}
	isFirstArgument := strings.HasSuffix(s[:start-1], "(") || strings.HasSuffix(s[:start-1], "( ")
	if !isFirstArgument || !strings.HasPrefix(s[next:], ",") || classify(name) == public {
		return span{}
	}
	return quotedValue(s, skipBlanks(s, next+1), func(v string) bool {
		return looksSecret(v) || isUpper(name) && !isUpper(v) && anyValue(v)
	})
}

func quotedValue(s string, at int, accept func(string) bool) span {
	if !text.HasAnyPrefix(s[at:], `"`, "'", `\"`) {
		return span{}
	}
	return value(s, at, accept)
}

// afterIdentified finds the password of SQL's IDENTIFIED [WITH plugin] BY.
func afterIdentified(s string, end int) span {
	const within = 50 // bytes
	by := strings.Index(text.LowerASCII(s[end:min(len(s), end+within)]), " by ")
	if by < 0 {
		return span{}
	}
	at := end + by + len(" by ")
	if strings.HasPrefix(s[end+by:], " BY ") {
		return value(s, at, anyValue)
	}
	return quotedValue(s, at, anyValue) // in lower case this may be prose, so require quotes
}

// afterPassword finds the password in SQL's PASSWORD 'x' and PASSWORD('x'), and in a .netrc.
func afterPassword(s string, start, end int) span {
	if s[end] != ' ' && s[end] != '\t' && s[end] != '(' {
		return span{}
	}
	at := skipBlanks(s, end+1)
	if secret := quotedValue(s, at, anyValue); secret.found() && !strings.HasSuffix(s[:start], "-") {
		return secret
	}
	if continuesNetrcEntry(s[max(0, start-commandWindow):start]) {
		return value(s, at, anyValue)
	}
	// An error's excerpt keeps single lines, so the rest of the entry may be gone.
	secret := value(s, at, func(v string) bool { return anyValue(v) && (hasDigit(v) || !isLower(v)) })
	before := strings.TrimRight(s[:start], " \t")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	if rest := s[secret.end:]; startsLine && s[start] == 'p' && (rest == "" || rest[0] == '\n' || rest[0] == '\r') {
		return secret
	}
	return span{}
}

// continuesNetrcEntry is true after "machine HOST" or "default", and any of an entry's other fields.
func continuesNetrcEntry(before string) bool {
	const fields = text.List("login user account port protocol")
	words := strings.Fields(strings.NewReplacer(`\n`, " ", `\t`, " ", `"`, " ", "'", " ").Replace(before))
	hasField := false
	for len(words) >= 2 && fields.Has(words[len(words)-2]) {
		words, hasField = words[:len(words)-2], true
	}
	n := len(words)
	if n >= 1 && words[n-1] == "default" {
		return hasField
	}
	return n >= 2 && words[n-2] == "machine" && (hasField || strings.Contains(words[n-1], ".") || n == 2)
}
