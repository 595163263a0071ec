package lessons

import (
	"regexp"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

// headingID matches the id that opens a title.
var headingID = sync.OnceValue(func() *regexp.Regexp {
	const (
		bracketed  = `\[[A-Z]*-?\d[\w-]*\]`                                            // [ERR-001]
		coded      = `(?-i:[A-Z]{1,4})-?\d[\d-]*`                                      // L1
		named      = `(?:lesson|learning|mistake|gotcha|li[cç][aã]o|falha|erro) #?\d+` // Lesson 1
		punctuated = `(?:` + coded + `|` + named + `|#\d+)(?: ?[:·.—–)]| -)`
		hyphenated = `(?-i:[A-Z]{1,4})-\d+ `      // L-1 needs no punctuation
		outlined   = `\d+(?:\.\d+)+\.? |\d+[.)] ` // 1.2 and 1)
	)
	id := strings.Join([]string{bracketed, punctuated, hyphenated, outlined}, "|")
	return regexp.MustCompile(`(?i)^(?:` + id + `)[ :·—–-]*`)
})

// heading is a title without its id and date.
type heading struct {
	title    string
	date     writtenDate
	numbered bool
}

func readHeading(title string) heading {
	var h heading
	title = withoutEmoji(title)
	h.date, title = takeDate(title)
	if id := headingID().FindString(title); id != "" {
		h.numbered = true
		title = title[len(id):]
		if !h.date.found() {
			h.date, title = takeDate(title)
		}
	}
	h.title = strings.Trim(strings.ReplaceAll(title, "**", ""), " :")
	return h
}

// sectionRole is the field that a sub-heading such as "### Root cause" names.
func sectionRole(s *section) role {
	if strings.Contains(strings.TrimSuffix(s.title, ":"), ":") {
		return noRole
	}
	r := roleOf(s.title, 2)
	if r == date || r == origin || r == count {
		return noRole
	}
	// Only "Como usar este arquivo" and its kin may go on for two more words.
	if r == meta && roleOf(s.title, 1) != meta && !strings.Contains(text.Key(s.title), "como") {
		return noRole
	}
	return r
}
