package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// inURL finds the password of user:password@host, or a token in the user's place.
func inURL(s string, start int) span {
	const minToken = 20
	address := s[start : start+indexOrEnd(s[start:], " \t\n\"'`<>")]
	authority, _, _ := strings.Cut(address, "/")
	at := strings.LastIndexByte(authority, '@')
	user, password, hasPassword := strings.Cut(authority, ":")
	if !hasPassword {
		if at < minToken {
			return span{}
		}
		return span{start, start + at}
	}
	isHostAndPort := onlyDigits(password) || strings.HasPrefix(user, "[")
	if at < 0 && !isHostAndPort {
		at = strings.IndexByte(address, '@') // a password with a slash in it
	}
	if at <= len(user) || isReference(password) {
		return span{}
	}
	return span{start + len(user) + 1, start + at}
}

// afterUser finds the password of curl's -u user:password.
func afterUser(s string, start int) span {
	pair := value(s, start, func(string) bool { return true })
	user, password, found := strings.Cut(s[pair.start:pair.end], ":")
	isURL := strings.HasPrefix(password, "//")
	isUserAndGroup := onlyDigits(user) && onlyDigits(password)
	if !found || isURL || isUserAndGroup || isReference(password) {
		return span{}
	}
	return span{pair.start + len(user) + 1, pair.end}
}

// afterShortFlag finds mysql's -pPASSWORD and its kin; elsewhere -p is a port or a parent.
func afterShortFlag(s string, start int) span {
	const programWithin = 200 // bytes before the flag
	if start == 0 || s[start-1] != ' ' {
		return span{}
	}
	end := start + len("-p")
	before := s[max(0, start-programWithin):start]
	command := before[strings.LastIndexAny(before, ";|&\n")+1:]
	for word := range strings.FieldsSeq(command) {
		program := word[strings.LastIndexAny(word, "/`\"'")+1:]
		if !words().passwordFlags.Has(program + ":" + s[start:end]) {
			continue
		}
		if text.HasAnyPrefix(program, "mysql", "mariadb") {
			return value(s, end, anyValue) // after a blank comes the database
		}
		return value(s, skipBlanks(s, end), anyValue)
	}
	return span{}
}
