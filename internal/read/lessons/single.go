package lessons

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// logNames are the files that hold many lessons, folded and without .md.
const logNames = text.List("falhas licoes lessons learnings mistakes gotchas")

// IsLessonFile reports whether a path is one by its name or its folder.
func IsLessonFile(path string) bool {
	name, isMarkdown := strings.CutSuffix(text.Fold(filepath.Base(path)), ".md")
	if !isMarkdown || name == "readme" || name == "index" {
		return false
	}
	return logNames.Has(name) || inLessonFolder(path)
}

func inLessonFolder(path string) bool {
	dir := strings.ToLower(filepath.ToSlash(filepath.Dir(path))) + "/"
	return strings.HasSuffix(dir, ".learnings/") || strings.Contains("/"+dir, "/docs/solutions/")
}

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
	if !p.tellsOneLesson(name, body, f.Title != "" || headingIsTitle) {
		return false
	}
	said, others := p.gather(body)
	for _, other := range others {
		p.readTree(&said, other, noRole)
	}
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
func (p *parser) tellsOneLesson(name string, body *section, titled bool) bool {
	isLog := logNames.Has(name) || name == "errors" || slices.ContainsFunc(p.tables, lessonTable.isDated)
	if body.hasChild(problem) && body.hasChild(fix) {
		return !isLog || len(p.tables) == 0
	}
	return titled && !isLog
}

func (s *section) hasChild(r role) bool {
	return slices.ContainsFunc(s.children, func(child *section) bool { return roleOf(child.title, 0) == r })
}
