package lessons

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"jardim/internal/base/text"
)

// front is the part of YAML front matter that describes a lesson.
type front struct {
	Title string `yaml:"title"`
	Date  string `yaml:"date"`
}

// frontMatter reads it and marks its lines as quoted.
func (p *parser) frontMatter() (f front) {
	isRule := func(line string) bool { return strings.TrimSpace(line) == "---" }
	start := slices.IndexFunc(p.lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if start < 0 || !isRule(p.lines[start]) {
		return f
	}
	end := start + 1 + slices.IndexFunc(p.lines[start+1:min(len(p.lines), start+200)], isRule)
	if key, _, found := strings.Cut(p.lines[min(start+1, end)], ":"); end == start || !found || strings.ContainsAny(key, " |*") {
		return f
	}
	if yaml.Unmarshal([]byte(strings.Join(p.lines[start+1:end], "\n")), &f) != nil {
		// An unquoted colon in the title is the usual fault.
		for _, line := range p.lines[start+1 : end] {
			if value, found := strings.CutPrefix(line, "title:"); found {
				f.Title = strings.Trim(value, ` "'`)
			} else if value, found := strings.CutPrefix(line, "date:"); found {
				f.Date = value
			}
		}
	}
	for i := start; i <= end; i++ {
		p.quoted[i] = true
	}
	return f
}

// logNames are the files that hold many lessons, folded and without .md.
const logNames = text.List("falhas licoes lessons learnings mistakes gotchas")

// IsLessonFile reports whether a path is one by its name or its folder.
func IsLessonFile(path string) bool {
	name, isMarkdown := strings.CutSuffix(text.Fold(filepath.Base(path)), ".md")
	return isMarkdown && (logNames.Has(name) || name != "readme" && name != "index" && inLessonFolder(path))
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
	isLog := logNames.Has(name) || name == "errors" || slices.ContainsFunc(p.tables, func(t lessonTable) bool { return slices.Contains(t.columns, date) })
	hasFields := slices.ContainsFunc(body.children, func(s *section) bool { return roleOf(s.title, 0) == problem }) &&
		slices.ContainsFunc(body.children, func(s *section) bool { return roleOf(s.title, 0) == fix })
	entries := slices.ContainsFunc(body.children, func(s *section) bool { return strings.HasPrefix(s.title, "[") || readHeading(s.title).date.found() })
	named, _ := leadingDate(name, false)
	titled := f.Title != "" || body != root && (inLessonFolder(path) || named.found())
	if entries && f.Title == "" || !hasFields && (isLog || !titled) || hasFields && isLog && len(p.tables) > 0 {
		return false
	}
	fields, others := p.gather(body)
	for _, other := range others {
		p.readTree(&fields, other, noRole)
	}
	h := readHeading(cmp.Or(f.Title, body.title))
	h.date = cmp.Or(cellDate(f.Date), h.date, named)
	if len(fields.byRole) == 0 && f.Title != "" {
		fields.put(noRole, f.Title)
	}
	p.drafts, p.warnings = nil, nil // its tables illustrate the one lesson
	p.lessonFrom(1, h, fields)
	return true
}
