package lessons

import (
	"slices"

	"jardim/internal/base/text"
)

// prune drops the sections that stand beside one of lessons and are about something else. Under a title that
// announces lessons, an unknown heading is taken for their topic; under any other, only the section of lessons counts.
func (p *parser) prune(s *section, announced bool) {
	if slices.ContainsFunc(s.children, isField) {
		return // the parts of one lesson
	}
	hasLessons := slices.ContainsFunc(s.children, func(child *section) bool {
		return isLessonSection(child) || !announced && child.level > 1 && holdsLessonSection(child)
	})
	p.hasLessonSection = p.hasLessonSection || hasLessons
	s.children = slices.DeleteFunc(s.children, func(child *section) bool {
		isOther := hasLessons && !holdsLessonSection(child) && p.isAboutSomethingElse(child, announced)
		if isOther {
			p.dropRows(child.line, child.end)
		}
		return isOther
	})
	for _, child := range s.children {
		p.prune(child, announced || speaksOfLessons(text.Words(child.title)))
	}
	if hasLessons && !announced && !readHeading(s.title).numbered {
		s.blocks = slices.DeleteFunc(s.blocks, func(b block) bool { return b.kind == listItem && !isDatedItem(b) })
	}
}

func isField(s *section) bool { return s.role == problem && !isLessonSection(s) || s.role == cause }

func isDatedItem(b block) bool {
	written, _ := takeItemDate(b)
	return written.found()
}

// isLessonSection is true of "Gotchas" and "Common pitfalls", and not of a topic such as "Docker gotchas".
func isLessonSection(s *section) bool {
	words := text.Words(readHeading(s.title).title)
	announces := speaksOfLessons(words) || slices.Contains(words, "erros") || slices.Contains(words, "errors")
	return announces && !slices.ContainsFunc(words, func(word string) bool {
		return !isLessonWord(word) && !isFiller(word)
	})
}

func holdsLessonSection(s *section) bool {
	return isLessonSection(s) || slices.ContainsFunc(s.children, holdsLessonSection)
}

func (p *parser) isAboutSomethingElse(s *section, announced bool) bool {
	words := text.Words(s.title)
	if speaksOfLessons(words) || p.tellsOfAMistake(s) {
		return false
	}
	const longest = 3 // words
	isKnown := len(words) <= longest && slices.ContainsFunc(words, isOtherSubject)
	return isKnown || !announced
}

// tellsOfAMistake is true of a section in which something names a problem, or a dated table of them stands.
func (p *parser) tellsOfAMistake(s *section) bool {
	f, _ := p.gather(s)
	hasTable := slices.ContainsFunc(p.tables, func(t lessonTable) bool {
		return t.isIn(s) && t.isDated() && slices.Contains(t.columns, fix)
	})
	return hasTable || f.get(problem)+f.get(cause) != "" && f.hasRemedy() ||
		slices.ContainsFunc(s.children, p.tellsOfAMistake)
}

// dropRows forgets the table rows between two lines.
func (p *parser) dropRows(first, last int) {
	p.drafts = slices.DeleteFunc(p.drafts, func(d draft) bool { return first <= d.line && d.line <= last })
}
