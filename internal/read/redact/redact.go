// Package redact removes secrets from text before it is cut, stored or shown.
// It knows secrets by their shape or by the name beside them; a password with
// neither stays. Every command passes through it, so it is one scan, not a
// list of regular expressions.
package redact

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

// Mark stands where a secret was. It is one plain word to a shell.
const Mark = "[REDACTED]"

//go:embed words.txt
var wordsFile string

type vocabulary struct {
	prefixes                 []string
	passwords, keys          map[string]bool
	harmless, plain, shorter text.List
}

var words = sync.OnceValue(func() vocabulary {
	set := func(name string) map[string]bool {
		all := map[string]bool{}
		for _, word := range strings.Fields(string(text.Section(wordsFile, name))) {
			all[word] = true
		}
		return all
	}
	return vocabulary{
		prefixes:  strings.Fields(string(text.Section(wordsFile, "prefixes"))),
		passwords: set("passwords"), keys: set("keys"),
		harmless: text.Section(wordsFile, "harmless"), plain: text.Section(wordsFile, "not-values"),
		shorter: text.Section(wordsFile, "password-flags"),
	}
})

// span is the part of the text to replace. The zero span is "no secret".
type span struct{ start, end int }

// Text returns s with each secret replaced by Mark. Doing it twice changes nothing.
func Text(s string) string {
	s = PrivateKeys(s)
	var out strings.Builder
	copied := 0
	for i := 0; i < len(s); {
		if !isWordByte(s[i]) {
			i++
			continue
		}
		end := wordEnd(s, i)
		secret := secretAt(s, i, end)
		if secret.end <= secret.start || strings.HasPrefix(s[secret.start:], Mark) {
			i = end
			continue
		}
		out.WriteString(s[copied:secret.start])
		out.WriteString(Mark)
		copied, i = secret.end, secret.end
	}
	if copied == 0 {
		return s
	}
	return out.String() + s[copied:]
}

// PrivateKeys removes PEM blocks, the only secrets that span lines. After it,
// whole lines may be dropped before Text sees the rest.
func PrivateKeys(s string) string {
	const label = "PRIVATE KEY"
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
		if !strings.Contains(block[:min(len(block), 30)], label) {
			out.WriteString("-----BEGIN ")
			s = block
			continue
		}
		out.WriteString(Mark)
		_, footer, _ := strings.Cut(block, "-----END ")
		_, s, _ = strings.Cut(footer, "-----")
	}
}

func isWordByte(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' || c == '-'
}

func wordEnd(s string, i int) int {
	for i < len(s) && isWordByte(s[i]) {
		i++
	}
	return i
}

func secretAt(s string, start, end int) span {
	if found := byShape(s, start, end); found.end > 0 {
		return found
	}
	word, rest := s[start:end], s[end:]
	switch {
	case rest == "":
		return span{}
	case strings.HasPrefix(rest, "://"):
		return inURL(s, end+3)
	case len(word) == 6 && strings.EqualFold(word, "bearer"), word == "Basic":
		return value(s, skipBlanks(s, end), looksSecret)
	case word == "-u" || word == "--user" || word == "--proxy-user":
		return afterUser(s, end+1)
	case len(word) >= 2 && word[0] == '-' && strings.IndexByte("pPa", word[1]) >= 0:
		if found := afterShortFlag(s, start); found.end > 0 {
			return found
		}
	}
	return byName(s, start, end)
}

// byShape finds keys that need no name beside them.
func byShape(s string, start, end int) span {
	word := s[start:end]
	if word == "SG" || word == "ya29" || strings.HasPrefix(word, "eyJ") {
		for end < len(s)-1 && s[end] == '.' && isWordByte(s[end+1]) {
			end = wordEnd(s, end+1)
		}
		word = s[start:end]
	}
	if digits := strings.TrimPrefix(word, "bot"); len(digits) >= 8 && strings.HasPrefix(s[end:], ":AA") && strings.Trim(digits, "0123456789") == "" {
		if last := wordEnd(s, end+1); last-end > 30 {
			return span{start, last} // a Telegram bot token
		}
	}
	if len(word) < 16 {
		return span{}
	}
	marked := text.HasAnyPrefix(word, words().prefixes...) && (strings.ContainsAny(word, "0123456789") || word != strings.ToLower(word) || len(word) >= 30 && strings.Count(word, "_")+strings.Count(word, "-") < 4)
	webhook := len(word) >= 20 && strings.Contains(s[max(0, start-60):start], "hooks.slack.com/")
	if marked || webhook || strings.HasPrefix(word, "eyJ") && len(word) > 24 || isRandom(word) {
		return span{start, end}
	}
	return span{}
}

// isRandom tells a generated key from a long identifier by how often it
// switches between capitals, small letters and digits.
func isRandom(word string) bool {
	if len(word) < 32 {
		return false
	}
	var seen [4]int
	switches, previous := 0, 0
	for i := range len(word) {
		class := 0
		switch c := word[i]; {
		case 'a' <= c && c <= 'z':
			class = 1
		case 'A' <= c && c <= 'Z':
			class = 2
		case '0' <= c && c <= '9':
			class = 3
		}
		seen[class]++
		if class != previous {
			switches++
		}
		previous = class
	}
	return seen[1] >= 5 && seen[2] >= 7 && seen[3] >= 2 && switches*2 >= len(word)
}

func inURL(s string, start int) span {
	authority := s[start:]
	if end := strings.IndexAny(authority, " \t\n\"'`<>"); end >= 0 {
		authority = authority[:end]
	}
	host, _, _ := strings.Cut(authority, "/")
	at := strings.LastIndexByte(host, '@')
	user, password, hasPassword := strings.Cut(host, ":")
	if at < 0 && hasPassword && strings.Trim(password, "0123456789") != "" && !strings.HasPrefix(user, "[") {
		at = strings.IndexByte(authority, '@') // a password with a slash in it
	}
	switch {
	case hasPassword && len(user) < at && !isReference(password):
		return span{start + len(user) + 1, start + at}
	case at >= 20 && !hasPassword:
		return span{start, start + at}
	}
	return span{}
}

func afterUser(s string, start int) span {
	pair := value(s, start, func(string) bool { return true })
	user, password, found := strings.Cut(s[pair.start:pair.end], ":")
	if !found || isReference(password) || strings.HasPrefix(password, "//") || strings.Trim(password, "0123456789") == "" && strings.Trim(user, "0123456789") == "" {
		return span{}
	}
	return span{pair.start + len(user) + 1, pair.end}
}

// afterShortFlag finds mysql's -pPASSWORD and its kin; elsewhere -p is a port or a parent.
func afterShortFlag(s string, start int) span {
	before := s[max(0, start-200):start]
	if start == 0 || s[start-1] != ' ' {
		return span{}
	}
	for program := range strings.FieldsSeq(before[strings.LastIndexAny(before, ";|&\n")+1:]) {
		program = program[strings.LastIndexAny(program, "/`\"'")+1:]
		if !words().shorter.Has(program + ":" + s[start:start+2]) {
			continue
		}
		from := start + 2
		if !text.HasAnyPrefix(program, "mysql", "mariadb") {
			from = skipBlanks(s, from)
		}
		return value(s, from, anyValue)
	}
	return span{}
}
