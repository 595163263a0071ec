package lessons

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// readSingleLesson reads the file if it is one lesson, and reports whether it was.
func (p *parser) readSingleLesson(path string, f frontMatter, root *readSection) bool {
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
	if !p.isSingleLesson(path, body, f.Title != "" || headingIsTitle) {
		return false
	}
	said := p.allFields(body)
	h := readHeading(cmp.Or(f.Title, body.title))
	h.date = cmp.Or(cellDate(f.Date), h.date, dateInName)
	if len(said.byRole) == 0 && f.Title != "" {
		said.put(noRole, f.Title)
	}
	p.drafts, p.warnings = nil, nil // the file's tables are part of its one lesson
	p.addLesson(1, h, said)
	return true
}

// isEntry reports whether a heading starts one of the many lessons of a log.
func isEntry(s *readSection) bool {
	return strings.HasPrefix(s.title, "[") || readHeading(s.title).date.found()
}

// isSingleLesson reports whether a file is one lesson, and not a log of many.
func (p *parser) isSingleLesson(path string, body *readSection, titled bool) bool {
	name, _ := stemOf(path)
	isLog := logNames.Has(name) || name == "errors" || slices.ContainsFunc(p.tables, lessonTable.isDated)
	if body.isOneIncident() {
		return !isLog || len(p.tables) == 0
	}
	return titled && !isLog && (inLessonFolder(path) || !isPluralName(name))
}

// isPluralName is true for a name such as "lessons-learned".
func isPluralName(name string) bool {
	return name != "" && announcesLessons(heading{title: name})
}

// isOneIncident reports whether the sub-headings describe one problem and its fix.
func (s *readSection) isOneIncident() bool {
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

func (s *readSection) hasChild(r role) bool {
	return slices.ContainsFunc(s.children, func(child *readSection) bool { return roleOf(child.title, 0) == r })
}

// readMemoryNote reads the file if it is one of the notes that an agent keeps for itself, and reports whether it was.
// Only a note of type feedback is a lesson. Its text is the fix, and its "Why" is what went wrong.
func (p *parser) readMemoryNote(f frontMatter, root *readSection) bool {
	kind := strings.ToLower(cmp.Or(f.Type, f.Metadata.Type))
	if kind != "feedback" && (f.Name == "" || kind != "user" && kind != "project" && kind != "reference") {
		return false
	}
	p.isMemory = true
	p.drafts, p.warnings = nil, nil
	if kind != "feedback" {
		return true
	}
	said := p.allFields(root)
	advice := cmp.Or(said.get(noRole), f.Description)
	p.add(draft{
		line:    1,
		problem: joinText(joinText(cmp.Or(f.Description, f.Name, advice), said.get(problem)), said.get(cause)),
		fix:     joinText(joinText(advice, said.get(fix)), said.get(rule)),
		written: cellDate(cmp.Or(f.Date, said.get(date))),
	})
	return true
}
