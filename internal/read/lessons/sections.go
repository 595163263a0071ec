package lessons

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// section finds the lessons in s and below it. A heading's level does not show whether it is a topic or a lesson, so
// its content decides.
func (p *parser) section(s *readSection, inherited writtenDate) {
	if s.level > 1 && s.role == meta || p.isStatusNote(s) || p.isPlan(s) {
		return
	}
	h := readHeading(s.title)
	h.date = cmp.Or(h.date, inherited)
	namesTheFile := s.level == 1 && !h.numbered && h.date == inherited
	remaining := s.children
	if !h.numbered && markedParagraphsAsItems(s) {
		p.readList(s, h.date, allItems)
	} else if s.level == 0 || namesTheFile || isGeneric(h.title) {
		p.underTitle(s, h)
	} else {
		remaining = p.underHeading(s, h)
	}
	for _, child := range remaining {
		p.section(child, h.date)
	}
}

// underTitle reads the content of a heading that cannot itself be a lesson.
func (p *parser) underTitle(s *readSection, h heading) {
	if p.holdsTable(s) {
		p.readList(s, h.date, datedItems)
		return
	}
	if p.fieldsOf(s.blocks...).problems > 1 && p.readRepeatedFields(s, h) {
		return
	}
	if len(p.tables) > 0 && s.level <= 1 {
		p.readList(s, h.date, datedItems)
		return
	}
	p.readList(s, h.date, allItems)
}

// underHeading reads a lesson or a topic, and returns the sub-headings that remain to be read.
func (p *parser) underHeading(s *readSection, h heading) []*readSection {
	f, others := p.sectionFields(s)
	hasFieldHeadings := len(others) < len(s.children)
	if p.holdsTable(s) {
		p.readList(s, h.date, datedItems)
		return others
	}
	if f.problems > 1 && !hasFieldHeadings && p.readRepeatedFields(s, h) {
		return others
	}
	items := p.listItems(s)
	topic := len(items) > 0 && isTopic(h, s, items)
	switch {
	case f.hasContent() && (!topic || hasFieldHeadings || areFields(items)):
		p.dropExampleRows(s)
		p.addLesson(s.line, h, f)
		return slices.DeleteFunc(others, func(child *readSection) bool { return p.continuesLesson(h, child) })
	case onlyDescribes(h, s), isEmptySection(s):
		return others
	case topic:
		p.readList(s, h.date, allItems)
	case len(others) == 0 && f.get(noRole)+f.get(context) != "":
		p.addLesson(s.line, h, f)
	}
	return others
}

func (p *parser) listItems(s *readSection) []block {
	return slices.DeleteFunc(slices.Clone(s.blocks), func(b block) bool {
		return b.kind != listItem || p.inTable[b.line-1]
	})
}

// continuesLesson reports whether a sub-heading is part of the lesson above it, and not a new lesson.
func (p *parser) continuesLesson(lesson heading, child *readSection) bool {
	if readHeading(child.title).numbered {
		return false
	}
	own, _ := p.sectionFields(child)
	return lesson.numbered || own.problems == 0
}

// holdsTable reports whether a table of lessons is directly under the heading. A table in a numbered lesson is only
// an example, and does not count.
func (p *parser) holdsTable(s *readSection) bool {
	if s.level == 0 {
		return false
	}
	holds := slices.ContainsFunc(p.tables, func(t lessonTable) bool {
		return len(t.rows) > 0 && p.headingAbove(t.header) == s.line-1
	})
	return holds && !readHeading(s.title).numbered
}

// headingAbove returns the index of the nearest heading at or above a line, or 0.
func (p *parser) headingAbove(i int) int {
	for i > 0 && (p.skipped[i] || !strings.HasPrefix(p.lines[i], "#")) {
		i--
	}
	return i
}

// dropExampleRows removes the rows of the undated tables inside a lesson.
func (p *parser) dropExampleRows(s *readSection) {
	for _, table := range p.tables {
		if table.isIn(s) && !table.isDated() {
			p.dropRows(table.header+1, table.last+1)
		}
	}
}

// readRepeatedFields adds a lesson for each "Problem: … Fix: …" in a section that has several, and reports whether it
// did.
func (p *parser) readRepeatedFields(s *readSection, h heading) bool {
	const titleLimit = 120
	groups := p.splitAtProblems(s.blocks)
	if len(groups) < 2 || h.numbered {
		return false
	}
	for _, group := range groups {
		f := p.fieldsOf(group...)
		own, title := takeDate(f.get(noRole))
		p.addLesson(group[0].line, heading{title: text.Cut(title, titleLimit), date: cmp.Or(own, h.date)}, f)
	}
	return true
}

// splitAtProblems starts a new group of blocks at each problem that comes after the previous problem's fix.
func (p *parser) splitAtProblems(blocks []block) [][]block {
	var groups [][]block
	hasFix := true
	for _, b := range blocks {
		own := p.fieldsOf(b)
		if own.problems > 0 && hasFix {
			groups = append(groups, nil)
			hasFix = false
		}
		if last := len(groups) - 1; last >= 0 {
			groups[last] = append(groups[last], b)
		}
		hasFix = hasFix || own.hasFix()
	}
	return groups
}
