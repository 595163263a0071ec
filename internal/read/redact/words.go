package redact

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed words.txt
var wordsFile string

// vocabulary is words.txt, which explains each list.
type vocabulary struct {
	prefixes              [256][]string // by their first byte
	passwords             map[string]bool
	keys                  map[string]bool
	harmless              text.List
	notValues             text.List
	ordinary, switchVerbs text.List
	webhooks              []string
	commands              map[string]bool

	passwordFlags, joinedFlags, loginFlags text.List
	flagLetters                            [256]bool // of all those flags
	flagTakers                             endings   // their programs

	announcing endings
	telling    endings // of passwords and keys
}

var words = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{
		passwords:     text.Section(wordsFile, "passwords").Set(),
		keys:          text.Section(wordsFile, "keys").Set(),
		harmless:      text.Section(wordsFile, "harmless"),
		notValues:     text.Section(wordsFile, "not-values"),
		passwordFlags: text.Section(wordsFile, "password-flags"),
		joinedFlags:   text.Section(wordsFile, "joined-flags"),
		loginFlags:    text.Section(wordsFile, "login-flags"),
		ordinary:      text.Section(wordsFile, "ordinary"),
		switchVerbs:   text.Section(wordsFile, "switch-verbs"),
		webhooks:      strings.Fields(string(text.Section(wordsFile, "webhooks"))),
		commands:      text.Section(wordsFile, "commands").Set(),
	}
	for entry := range strings.FieldsSeq(string(v.passwordFlags + " " + v.joinedFlags + " " + v.loginFlags)) {
		v.flagLetters[entry[len(entry)-1]] = true
		v.flagTakers.add(text.List(entry[:len(entry)-len(":-p")]))
	}
	for prefix := range strings.FieldsSeq(string(text.Section(wordsFile, "prefixes"))) {
		v.prefixes[prefix[0]] = append(v.prefixes[prefix[0]], prefix)
	}
	v.announcing.add(announcers, bareNames, text.Section(wordsFile, "commands"))
	v.telling.add(text.Section(wordsFile, "passwords"), text.Section(wordsFile, "keys"))
	return v
})

const digits = "0123456789"

func hasDigit(s string) bool   { return strings.ContainsAny(s, digits) }
func onlyDigits(s string) bool { return strings.Trim(s, digits) == "" }
func isUpper(s string) bool    { return s == strings.ToUpper(s) }
func isLower(s string) bool    { return s == strings.ToLower(s) }

// isWord compares in either case.
func isWord(s, word string) bool { return len(s) == len(word) && strings.EqualFold(s, word) }

func isWordByte(c byte) bool { return byteRoles[c] == inWord }

func wordEnd(s string, i int) int {
	for i < len(s) && isWordByte(s[i]) {
		i++
	}
	return i
}

func skipBlanks(s string, i int) int {
	for i < len(s) && (s[i] == ' ' || s[i] == '\t') {
		i++
	}
	return i
}

func indexOrEnd(s, stops string) int {
	if at := strings.IndexAny(s, stops); at >= 0 {
		return at
	}
	return len(s)
}
