package lessons

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// section finds the lessons at and below s. The depth of a heading cannot tell
// a topic from a lesson, so its content does.
func (p *parser) section(s *section, inherited writtenDate) {
	if s.level > 1 && s.role == meta || p.isStatusNote(s) || p.isPlan(s) {
		return
	}
	h := readHeading(s.title)
	h.date = cmp.Or(h.date, inherited)
	namesTheFile := s.level == 1 && !h.numbered && h.date == inherited
	remaining := s.children
	if !h.numbered && markedParagraphsAsItems(s) {
		p.list(s, h.date, allItems)
	} else if s.level == 0 || namesTheFile || isGeneric(h.title) {
		p.underTitle(s, h)
	} else {
		remaining = p.underHeading(s, h)
	}
	for _, child := range remaining {
		p.section(child, h.date)
	}
}

// underTitle reads what stands under a heading that cannot be a lesson itself.
func (p *parser) underTitle(s *section, h heading) {
	if p.holdsTable(s) {
		p.list(s, h.date, datedItems)
		return
	}
	if p.fieldsOf(s.blocks...).problems > 1 && p.repeatedFields(s, h) {
		return
	}
	if len(p.tables) > 0 && s.level <= 1 {
		p.list(s, h.date, datedItems)
		return
	}
	p.list(s, h.date, allItems)
}

// underHeading reads a lesson or a topic, and returns the sub-headings that are still to read.
func (p *parser) underHeading(s *section, h heading) []*section {
	f, others := p.gather(s)
	hasFieldHeadings := len(others) < len(s.children)
	if p.holdsTable(s) {
		p.list(s, h.date, datedItems)
		return others
	}
	if f.problems > 1 && !hasFieldHeadings && p.repeatedFields(s, h) {
		return others
	}
	items := p.listItems(s)
	topic := len(items) > 0 && isTopic(h, s, items)
	switch {
	case f.tell() && (!topic || hasFieldHeadings || areFields(items)):
		p.dropIllustrations(s)
		p.lessonFrom(s.line, h, f)
		return slices.DeleteFunc(others, func(child *section) bool { return p.continuesLesson(h, child) })
	case onlyDescribes(h, s), isOnlyAHeading(s):
		return others
	case topic:
		p.list(s, h.date, allItems)
	case len(others) == 0 && f.get(noRole)+f.get(context) != "":
		p.lessonFrom(s.line, h, f)
	}
	return others
}

func (p *parser) listItems(s *section) []block {
	return slices.DeleteFunc(slices.Clone(s.blocks), func(b block) bool {
		return b.kind != listItem || p.inTable[b.line-1]
	})
}

// continuesLesson is true of a sub-heading with no number or problem of its own.
func (p *parser) continuesLesson(lesson heading, child *section) bool {
	if readHeading(child.title).numbered {
		return false
	}
	own, _ := p.gather(child)
	return lesson.numbered || own.problems == 0
}

// holdsTable reports whether a table of lessons stands right under the heading,
// and not as an illustration inside one lesson.
func (p *parser) holdsTable(s *section) bool {
	if s.level == 0 {
		return false
	}
	holds := slices.ContainsFunc(p.tables, func(t lessonTable) bool {
		return len(t.rows) > 0 && p.headingAbove(t.header) == s.line-1
	})
	return holds && !readHeading(s.title).numbered
}

// headingAbove returns the index of the nearest heading at or above a line, or that of the first line.
func (p *parser) headingAbove(i int) int {
	for i > 0 && (p.quoted[i] || !strings.HasPrefix(p.lines[i], "#")) {
		i--
	}
	return i
}

// dropIllustrations forgets the rows of undated tables inside a lesson.
func (p *parser) dropIllustrations(s *section) {
	for _, table := range p.tables {
		if table.isIn(s) && !table.isDated() {
			p.dropRows(table.header+1, table.last+1)
		}
	}
}

// repeatedFields splits a section where "Problem: … Fix: …" comes again and again,
// and reports whether it did.
func (p *parser) repeatedFields(s *section, h heading) bool {
	const titleLimit = 120
	groups := p.splitAtProblems(s.blocks)
	if len(groups) < 2 || h.numbered {
		return false
	}
	for _, group := range groups {
		f := p.fieldsOf(group...)
		own, title := takeDate(f.get(noRole))
		p.lessonFrom(group[0].line, heading{title: text.Cut(title, titleLimit), date: cmp.Or(own, h.date)}, f)
	}
	return true
}

// splitAtProblems starts a group at each problem that follows the last one's remedy.
func (p *parser) splitAtProblems(blocks []block) [][]block {
	var groups [][]block
	cured := true
	for _, b := range blocks {
		own := p.fieldsOf(b)
		if own.problems > 0 && cured {
			groups = append(groups, nil)
			cured = false
		}
		if last := len(groups) - 1; last >= 0 {
			groups[last] = append(groups[last], b)
		}
		cured = cured || own.hasRemedy()
	}
	return groups
}
