package lessons

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed names.txt
var namesFile string

const digits = "0123456789"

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

// isContent reports whether the role is part of a lesson's text, as opposed to its metadata.
func (r role) isContent() bool { return r == problem || r == cause || r == fix || r == rule }

func names(section string) []string {
	list := string(text.Section(namesFile, section))
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '\n' })
}

// oneOf returns a function that reports whether a name is in a section of names.txt.
func oneOf(section string) func(name string) bool {
	set := sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for _, name := range names(section) {
			set[name] = true
		}
		return set
	})
	return func(name string) bool { return set()[name] }
}

var (
	isGenericName      = oneOf("generic")
	isAside            = oneOf("asides")
	isWrongWay         = oneOf("wrong-ways")
	isRightWay         = oneOf("right-ways")
	isPlaceholderName  = oneOf("placeholders")
	isExactBookkeeping = oneOf("exact-bookkeeping")
	isDoubtfulWord     = oneOf("doubtful-words")
	isLessonWord       = oneOf("lesson-words")
	isCourseWord       = oneOf("course-words")
	isOtherSubject     = oneOf("other-subjects")
	isFiller           = oneOf("fillers")
	isConnective       = oneOf("connectives")
	isStatusPhrase     = oneOf("status-notes")
	isAdviceWord       = oneOf("advice")

	usageWords  = names("usage")
	remedyStems = names("remedy-stems")
	monthNames  = names("months")
	roles       = sync.OnceValue(readRoles)
)

func readRoles() map[string]role {
	all := map[string]role{}
	for _, r := range []role{problem, context, cause, fix, rule, date, origin, count, bookkeeping, meta} {
		for _, name := range names(string(r)) {
			all[name] = r
		}
	}
	return all
}

// roleOf returns the role of a name that is a known name followed by at most extraWords other words.
func roleOf(name string, extraWords int) role {
	const maxName = 80
	if len(name) > maxName {
		return noRole
	}
	name, _, _ = strings.Cut(name, "(")
	words := text.Words(name)
	if isExactBookkeeping(strings.Join(words, " ")) {
		return bookkeeping
	}
	for end := len(words); end >= max(1, len(words)-extraWords); end-- {
		r := roles()[strings.Join(words[:end], " ")]
		if r == noRole {
			continue
		}
		if end < len(words) && strings.ContainsAny(words[end], digits) {
			return noRole // "Lesson 2" and "Falha 1" number a lesson
		}
		return r
	}
	return noRole
}

// labelRole is roleOf for a column or a label. It also recognises names for the fix that are not in names.txt.
func labelRole(name string, extraWords int) role {
	const longest = 7 // words
	r := roleOf(name, extraWords)
	words := text.Words(name)
	switch {
	case (r == fix || r == rule) && isMetadataLabel(words):
		return bookkeeping
	case r == problem && roleOf(name, 0) == noRole && asksWhatToDo(words):
		return fix
	case r == noRole && len(words) <= longest && looksLikeLabel(words) && mentionsFix(name):
		return fix
	case r == noRole && startsWithFixLabel(words):
		return fix
	}
	return r
}

// startsWithFixLabel is true for "Fix / rule from now on", and false for a sentence such as "Fix the cache first".
func startsWithFixLabel(words []string) bool {
	const objects = text.List("the a an your all every o os as um uma")
	if len(words) < 2 || objects.Has(words[1]) || strings.ContainsAny(words[1], digits) {
		return false
	}
	first := roles()[words[0]]
	return (first == fix || first == rule) && mentionsFix(words[0])
}

// asksWhatToDo is true for "O que devia ter sido feito", and false for "O que evitar".
func asksWhatToDo(words []string) bool {
	const verbs = text.List("fazer devia deveria resolveu resolve corrige corrigiu funcionou mudar")
	return len(words) > 2 && words[0] == "o" && words[1] == "que" && slices.ContainsFunc(words, verbs.Has)
}

// looksLikeLabel is true for "Recommended action" and "How to prevent", and false for a sentence such as "Avoid global
// state".
func looksLikeLabel(words []string) bool {
	const openers = text.List("what how o como para to next going da de from")
	if slices.Contains(words, "avoid") && words[0] == "what" {
		return false // "What to avoid" names the mistake, not the fix
	}
	return len(words) > 0 && (openers.Has(words[0]) ||
		len(words) <= 2 && !text.List("avoid evite evitar").Has(words[0]))
}

func mentionsFix(name string) bool {
	words := text.Words(name)
	spaced := " " + strings.Join(words, " ") + " "
	hasStem := slices.ContainsFunc(remedyStems, func(stem string) bool { return strings.Contains(spaced, " "+stem) })
	return hasStem && !isMetadataLabel(words)
}

// isMetadataLabel is true for labels such as "Fixed by" and "Fix commit", which say who, when or where.
func isMetadataLabel(words []string) bool {
	const (
		endings = text.List("by por in em at on date commit pr status owner id version time violated")
		leads   = text.List("data date status autor commit")
	)
	n := len(words)
	if n == 1 {
		return text.List("fixed resolved corrigido resolvido").Has(words[0])
	}
	return n > 1 && n <= 3 && (endings.Has(words[n-1]) && words[n-2] != "next" || leads.Has(words[0]))
}

// isGeneric reports whether a heading only introduces lessons, and has no subject of its own.
func isGeneric(title string) bool { return isGenericName(text.Key(title)) }

// isPlaceholder is true for "N/A", "(none yet)", "<what broke>" and the like.
func isPlaceholder(s string) bool {
	const maxBracketed, maxWords = 160, 24 // bytes
	s = strings.Trim(s, " *_")
	switch {
	case s == "":
		return true
	case len(s) > maxBracketed:
		return false
	case isBracketed(s):
		return true
	case len(s) > maxWords && !text.IsSeparator(rune(s[0])):
		return false
	}
	key := text.Key(s)
	return key == "" || isPlaceholderName(key)
}

func isBracketed(s string) bool {
	for _, pair := range [...]string{"[]", "<>", "()", "{}"} {
		if s[0] == pair[0] && strings.IndexByte(s, pair[1]) == len(strings.TrimRight(s, "."))-1 {
			return true
		}
	}
	return false
}

func explainsTheFile(s string) bool {
	key := " " + text.Key(s) + " "
	return slices.ContainsFunc(usageWords, func(words string) bool { return strings.Contains(key, " "+words+" ") })
}
