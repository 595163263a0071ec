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

// translation is one system message, in Portuguese and in English.
type translation struct {
	keyword string // the longest part of the Portuguese without accents
	pattern func() *regexp.Regexp
	english string
}

// fromPortuguese returns the translations in portuguese.txt.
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
	pieces := strings.FieldsFunc(portuguese, func(r rune) bool { return r > '~' })
	for i, piece := range pieces {
		if len(piece) > len(t.keyword) {
			t.keyword = piece
		}
		pieces[i] = regexp.QuoteMeta(piece)
	}
	t.pattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b` + strings.Join(pieces, `.{1,4}?`))
	})
	return t
}

// InEnglish translates Portuguese system messages, so that an error has the same signature in both languages. It keeps
// the number and order of the lines.
func InEnglish(output string) string {
	lower := text.LowerASCII(output)
	if !hasPhrase(lower, portugueseList) {
		return output
	}
	for _, t := range fromPortuguese() {
		if strings.Contains(lower, t.keyword) {
			output = t.pattern().ReplaceAllLiteralString(output, t.english)
		}
	}
	return output
}
