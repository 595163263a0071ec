package failure

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed portuguese.txt
var portugueseFile string

// translation is one message of the system's.
type translation struct {
	keyword string // its longest stretch without accents
	pattern func() *regexp.Regexp
	english string
}

// fromPortuguese is portuguese.txt.
var fromPortuguese = sync.OnceValue(func() (all []translation) {
	for line := range strings.Lines(portugueseFile) {
		portuguese, english, found := strings.Cut(strings.TrimSpace(line), " = ")
		if found && line[0] != '#' {
			all = append(all, newTranslation(portuguese, english))
		}
	}
	return all
})

func newTranslation(portuguese, english string) translation {
	t := translation{english: english}
	stretches := strings.FieldsFunc(portuguese, func(r rune) bool { return r > '~' })
	for i, stretch := range stretches {
		if len(stretch) > len(t.keyword) {
			t.keyword = stretch
		}
		stretches[i] = regexp.QuoteMeta(stretch)
	}
	t.pattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b` + strings.Join(stretches, `.{1,4}?`))
	})
	return t
}

// InEnglish rewrites the system's own messages, so that an error is the same one in either language.
// Its lines stay where they are.
func InEnglish(output string) string {
	lower := text.LowerASCII(output)
	if !shows(lower, portugueseSign) {
		return output
	}
	for _, t := range fromPortuguese() {
		if strings.Contains(lower, t.keyword) {
			output = t.pattern().ReplaceAllLiteralString(output, t.english)
		}
	}
	return output
}
