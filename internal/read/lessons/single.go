package lessons

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// singleLesson reads a file that is one lesson, and reports whether it was.
func (p *parser) singleLesson(path string, f front, root *section) bool {
	name := strings.TrimSuffix(text.Fold(filepath.Base(path)), ".md")
	body := root
	if len(root.children) == 1 && root.children[0].level == 1 {
		body = root.children[0]
	}
	dateInName, _ := leadingDate(name, false)
	headingIsTitle := body != root && (inLessonFolder(path) || dateInName.found())
	if f.Title == "" && slices.ContainsFunc(body.children, isEntry) {
		return false
	}
	if !p.tellsOneLesson(path, body, f.Title != "" || headingIsTitle) {
		return false
	}
	said := p.gatherAll(body)
	h := readHeading(cmp.Or(f.Title, body.title))
	h.date = cmp.Or(cellDate(f.Date), h.date, dateInName)
	if len(said.byRole) == 0 && f.Title != "" {
		said.put(noRole, f.Title)
	}
	p.drafts, p.warnings = nil, nil // its tables illustrate the one lesson
	p.lessonFrom(1, h, said)
	return true
}

// isEntry is true of a heading that opens one of a log's many lessons.
func isEntry(s *section) bool {
	return strings.HasPrefix(s.title, "[") || readHeading(s.title).date.found()
}

// tellsOneLesson weighs the signs of one lesson against those of a log.
func (p *parser) tellsOneLesson(path string, body *section, titled bool) bool {
	name, _ := stemOf(path)
	isLog := logNames.Has(name) || name == "errors" || slices.ContainsFunc(p.tables, lessonTable.isDated)
	if body.isOneIncident() {
		return !isLog || len(p.tables) == 0
	}
	return titled && !isLog && (inLessonFolder(path) || !speaksOfMany(name))
}

// speaksOfMany is true of a name such as "lessons-learned".
func speaksOfMany(name string) bool {
	return name != "" && announcesLessons(heading{title: name})
}

// isOneIncident is true if the sub-headings tell what went wrong, once, and then what was done.
func (s *section) isOneIncident() bool {
	const mostProblems, fewest = 3, 3 // "Summary", "Problem" and "Symptoms" may all be there
	count := map[role]int{}
	titles := map[string]bool{}
	for _, child := range s.children {
		count[child.role]++
		if child.role == problem && titles[text.Key(child.title)] {
			return false
		}
		titles[text.Key(child.title)] = true
	}
	if count[problem] > mostProblems || count[problem]+count[cause] == 0 || count[fix]+count[rule] == 0 {
		return false
	}
	isPlain := s.hasChild(problem) && s.hasChild(fix)
	fields := len(s.children) - count[noRole] - count[meta]
	return isPlain || fields >= fewest && fields >= count[noRole]
}

func (s *section) hasChild(r role) bool {
	return slices.ContainsFunc(s.children, func(child *section) bool { return roleOf(child.title, 0) == r })
}

// memoryNote reads one of the notes that an agent keeps for itself, and reports whether the file was one.
// Only a note of feedback is a lesson. Its text is the rule, and "Why" tells what went wrong.
func (p *parser) memoryNote(f front, root *section) bool {
	kind := strings.ToLower(cmp.Or(f.Type, f.Metadata.Type))
	if kind != "feedback" && (f.Name == "" || kind != "user" && kind != "project" && kind != "reference") {
		return false
	}
	p.isMemory = true
	p.drafts, p.warnings = nil, nil
	if kind != "feedback" {
		return true
	}
	said := p.gatherAll(root)
	advice := cmp.Or(said.get(noRole), f.Description)
	p.add(draft{
		line:    1,
		problem: joinText(joinText(cmp.Or(f.Description, f.Name, advice), said.get(problem)), said.get(cause)),
		fix:     joinText(joinText(advice, said.get(fix)), said.get(rule)),
		written: cellDate(cmp.Or(f.Date, said.get(date))),
	})
	return true
}
