package redact

import (
	"strings"

	"jardim/internal/base/text"
)

// inURL finds the password of user:password@host, or the token of token@host.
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
	if !found && !strings.HasPrefix(user, "%") {
		user, password, found = strings.Cut(user, "%") // as Samba writes it
	}
	isURL := strings.HasPrefix(password, "//")
	isUserAndGroup := onlyDigits(user) && onlyDigits(password)
	if !found || isURL || isUserAndGroup || isReference(password) {
		return span{}
	}
	return span{pair.start + len(user) + 1, pair.end}
}

// networks are the words that start the address in a Go database driver's DSN.
const networks = text.List("tcp tcp4 tcp6 unix")

// beforeNetwork finds the password of user:password@tcp(host).
func beforeNetwork(s string, network int) span {
	before, isDSN := strings.CutSuffix(s[max(0, network-commandWindow):network], "@")
	login := before[strings.LastIndexAny(before, " \t\n\"'`")+1:]
	if _, afterScheme, hasScheme := strings.Cut(login, "://"); hasScheme {
		login = afterScheme
	}
	_, password, _ := strings.Cut(login, ":")
	if !isDSN || password == "" || isReference(password) {
		return span{}
	}
	return span{network - len("@") - len(password), network - len("@")}
}
