package lessons

import (
	"slices"

	"jardim/internal/base/text"
)

// prune drops the sections that are next to a section of lessons and are about something else. announced means that a
// title above says that the file holds lessons. Then an unknown heading is kept as a topic of lessons. Otherwise only
// the section of lessons is kept.
func (p *parser) prune(s *readSection, announced bool) {
	if slices.ContainsFunc(s.children, isField) {
		return // the sub-headings are the fields of one lesson
	}
	hasLessons := slices.ContainsFunc(s.children, func(child *readSection) bool {
		return isLessonSection(child) || !announced && child.level > 1 && holdsLessonSection(child)
	})
	p.hasLessonSection = p.hasLessonSection || hasLessons
	s.children = slices.DeleteFunc(s.children, func(child *readSection) bool {
		isOther := hasLessons && !holdsLessonSection(child) && p.isAboutSomethingElse(child, announced)
		if isOther {
			p.dropRows(child.line, child.end)
		}
		return isOther
	})
	for _, child := range s.children {
		p.prune(child, announced || mentionsLessons(text.Words(child.title)))
	}
	if hasLessons && !announced && !readHeading(s.title).numbered {
		s.blocks = slices.DeleteFunc(s.blocks, func(b block) bool { return b.kind == listItem && !isDatedItem(b) })
	}
}

func isField(s *readSection) bool { return s.role == problem && !isLessonSection(s) || s.role == cause }

func isDatedItem(b block) bool {
	written, _ := takeItemDate(b)
	return written.found()
}

// isLessonSection is true for "Gotchas" and "Common pitfalls", and false for a topic such as "Docker gotchas".
func isLessonSection(s *readSection) bool {
	words := text.Words(readHeading(s.title).title)
	announces := mentionsLessons(words) || slices.Contains(words, "erros") || slices.Contains(words, "errors")
	return announces && !slices.ContainsFunc(words, func(word string) bool {
		return !isLessonWord(word) && !isFiller(word)
	})
}

func holdsLessonSection(s *readSection) bool {
	return isLessonSection(s) || slices.ContainsFunc(s.children, holdsLessonSection)
}

func (p *parser) isAboutSomethingElse(s *readSection, announced bool) bool {
	words := text.Words(s.title)
	if mentionsLessons(words) || p.describesMistake(s) {
		return false
	}
	const longest = 3 // words
	isKnown := len(words) <= longest && slices.ContainsFunc(words, isOtherSubject)
	return isKnown || !announced
}

// describesMistake reports whether a section or any below it has a problem with a fix, or a dated table of lessons.
func (p *parser) describesMistake(s *readSection) bool {
	f, _ := p.sectionFields(s)
	hasTable := slices.ContainsFunc(p.tables, func(t lessonTable) bool {
		return t.isIn(s) && t.isDated() && slices.Contains(t.columns, fix)
	})
	return hasTable || f.get(problem)+f.get(cause) != "" && f.hasFix() ||
		slices.ContainsFunc(s.children, p.describesMistake)
}

// dropRows removes the lessons from line first to line last, inclusive.
func (p *parser) dropRows(first, last int) {
	p.drafts = slices.DeleteFunc(p.drafts, func(d draft) bool { return first <= d.line && d.line <= last })
}
