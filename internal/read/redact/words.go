package redact

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed words.txt
var wordsFile string

// vocabulary holds the lists of words.txt, where each is explained.
type vocabulary struct {
	prefixes              [256][]string // by their first byte
	passwords             map[string]bool
	keys                  map[string]bool
	metadata              text.List
	notValues             text.List
	ordinary, switchVerbs text.List
	webhooks              []string
	commands              map[string]bool

	passwordFlags, joinedFlags, loginFlags text.List
	flagLetters                            [256]bool // the letters of the flags in those three lists

	triggers    endings // of the words that can introduce a secret
	secretWords endings // of the words in passwords and keys
}

var words = sync.OnceValue(func() *vocabulary {
	v := &vocabulary{
		passwords:     text.Section(wordsFile, "passwords").Set(),
		keys:          text.Section(wordsFile, "keys").Set(),
		metadata:      text.Section(wordsFile, "metadata"),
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
	}
	for prefix := range strings.FieldsSeq(string(text.Section(wordsFile, "prefixes"))) {
		v.prefixes[prefix[0]] = append(v.prefixes[prefix[0]], prefix)
	}
	v.triggers.add(triggerWords, bareNames, text.Section(wordsFile, "commands"))
	v.secretWords.add(text.Section(wordsFile, "passwords"), text.Section(wordsFile, "keys"))
	return v
})

const digits = "0123456789"

func hasDigit(s string) bool   { return strings.ContainsAny(s, digits) }
func onlyDigits(s string) bool { return strings.Trim(s, digits) == "" }
func isUpper(s string) bool    { return s == strings.ToUpper(s) }
func isLower(s string) bool    { return s == strings.ToLower(s) }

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
