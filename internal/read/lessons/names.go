package lessons

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed names.txt
var namesFile string

// role is what a field, a column or a section holds.
type role string

const (
	noRole      role = ""
	problem     role = "problem"
	context     role = "context"
	cause       role = "cause"
	fix         role = "fix"
	rule        role = "rule"
	date        role = "date"
	origin      role = "origin"
	count       role = "count"
	bookkeeping role = "bookkeeping"
	meta        role = "meta"
)

// tells reports whether the role is part of what a lesson says.
func (r role) tells() bool { return r == problem || r == cause || r == fix || r == rule }

func names(section string) []string {
	return strings.FieldsFunc(string(text.Section(namesFile, section)), func(r rune) bool { return r == ',' || r == '\n' })
}

func nameSet(section string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, name := range names(section) {
			set[name] = true
		}
		return set
	})
}

var (
	genericNames = nameSet("generic")
	placeholders = nameSet("placeholders")
	usageWords   = sync.OnceValue(func() []string { return names("usage") })
	roles        = sync.OnceValue(func() map[string]role {
		all := map[string]role{}
		for _, r := range []role{problem, context, cause, fix, rule, date, origin, count, bookkeeping, meta} {
			for _, name := range names(string(r)) {
				all[name] = r
			}
		}
		return all
	})
)

// roleOf reads a name that may have up to spare words after a known one.
func roleOf(name string, spare int) role {
	if len(name) > 80 {
		return noRole
	}
	name, _, _ = strings.Cut(name, "(")
	words := text.Words(name)
	for end := len(words); end > 0 && end >= len(words)-spare; end-- {
		if r := roles()[strings.Join(words[:end], " ")]; r != noRole {
			if end < len(words) && strings.ContainsAny(words[end], "0123456789") {
				return noRole // "Lesson 2" and "Falha 1" number a lesson
			}
			return r
		}
	}
	return noRole
}

// isPlaceholder is true of "N/A", "(none yet)", "<what broke>" and the like.
func isPlaceholder(s string) bool {
	s = strings.Trim(s, " *_")
	if len(s) > 160 || s == "" {
		return s == ""
	}
	for _, pair := range [...]string{"[]", "<>", "()", "{}"} {
		if s[0] == pair[0] && strings.IndexByte(s, pair[1]) == len(strings.TrimRight(s, "."))-1 {
			return true
		}
	}
	if len(s) > 24 && !text.IsSeparator(rune(s[0])) {
		return false
	}
	key := text.Key(s)
	return key == "" || placeholders()[key]
}

func explainsTheFile(s string) bool {
	key := " " + text.Key(s) + " "
	for _, words := range usageWords() {
		if strings.Contains(key, " "+words+" ") {
			return true
		}
	}
	return false
}
