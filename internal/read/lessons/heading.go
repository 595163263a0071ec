package lessons

import (
	"regexp"
	"slices"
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

// assignRoles sets the role of every section below s. Next to a problem or a cause, any heading that mentions a fix
// gets the role rule, whatever its other words.
func (s *readSection) assignRoles() {
	for _, child := range s.children {
		child.role = sectionRole(child.title)
		child.assignRoles()
	}
	if !slices.ContainsFunc(s.children, isField) && !s.opensWithProblem() {
		return
	}
	for _, child := range s.children {
		h := readHeading(child.title)
		label, advice, _ := strings.Cut(h.title, ":")
		isEntry := h.date.found() || slices.ContainsFunc(child.children, isField) || child.opensWithProblem()
		if child.role != noRole || isEntry || !mentionsFix(label) {
			continue
		}
		child.role = rule
		if advice := strings.TrimSpace(advice); advice != "" {
			inTitle := block{line: child.line, lines: []sourceLine{{index: child.line - 1, text: advice}}}
			child.blocks = slices.Insert(child.blocks, 0, inTitle)
		}
	}
}

func (s *readSection) opensWithProblem() bool {
	return slices.ContainsFunc(s.blocks, func(b block) bool {
		r, _ := splitField(b.lines[0].text)
		return r == problem || r == cause
	})
}

// sectionRole returns the role that a sub-heading such as "### Root cause" names.
func sectionRole(title string) role {
	if strings.Contains(strings.TrimSuffix(title, ":"), ":") {
		return noRole
	}
	r := roleOf(title, 2)
	if unnumbered := strings.TrimLeft(title, digits+".) "); r == noRole && unnumbered != title {
		r = roleOf(unnumbered, 0) // with extra words, a numbered heading is a lesson's title
	}
	if r == date || r == origin || r == count {
		return noRole
	}
	// A meta heading may have two extra words only if it has "como", as in "Como usar este arquivo".
	if r == meta && roleOf(title, 1) != meta && !strings.Contains(text.Key(title), "como") {
		return noRole
	}
	return r
}
