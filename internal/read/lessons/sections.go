package lessons

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

// fields is what a section or an item says, by role; noRole holds its free prose.
type fields struct {
	byRole   map[role]string
	problems int // how many fields named a problem
	empty    int // fields that are only a placeholder
}

func (f *fields) put(r role, value string) {
	if f.byRole == nil {
		f.byRole = map[role]string{}
	}
	if len(f.byRole[r]) < textLimit {
		f.byRole[r] = strings.TrimSpace(f.byRole[r] + " " + value)
	}
}

func (f *fields) get(r role) string {
	if isPlaceholder(f.byRole[r]) {
		return ""
	}
	return f.byRole[r]
}

func (f *fields) tell() bool {
	for r := range f.byRole {
		if r.tells() {
			return true
		}
	}
	return false
}

// splitField reads "**Name:** value", "**Name**: value" and "Name: value".
func splitField(line string) (role, string) {
	line = strings.TrimLeftFunc(line, func(r rune) bool { return r > 0x2000 || r == ' ' }) // an emoji
	if inner, bold := strings.CutPrefix(line, "**"); bold {
		name, value, closed := strings.Cut(inner, "**")
		if label, rest, found := strings.Cut(name, ":"); found && strings.TrimSpace(rest) != "" {
			return roleOf(label, 0), rest + value
		}
		if closed && (strings.HasSuffix(name, ":") || strings.HasPrefix(value, ":")) {
			return cmp.Or(roleOf(name, 2), unnamed), strings.TrimLeft(value, ": ")
		}
		return roleOf(name, 0), strings.TrimLeft(value, " —-")
	}
	if name, value, found := strings.Cut(line, ":"); found {
		return roleOf(name, 1), strings.TrimSpace(value)
	}
	return noRole, line
}

// unnamed is a bold label that jardim does not know. It ends the field before it.
const unnamed role = "unnamed"

// read adds blocks to the fields; text goes to the last field named, at first to current.
func (p *parser) read(f *fields, blocks []block, current role) {
	base := current
	for _, b := range blocks {
		if b.kind == code {
			if current.tells() && len(f.byRole[current]) < 200 {
				f.put(current, b.lines[0].text)
			}
			continue
		}
		for i, line := range b.lines {
			if p.inTable[line.index] {
				continue
			}
			r, value := splitField(line.text)
			switch {
			case r == unnamed && base == noRole && !current.tells(), r == unnamed && base.tells(), r == meta:
				current, value = base, line.text
			case r == context && strings.HasPrefix(value, "#"):
				current = bookkeeping // a ticket number
			case r == noRole:
				if value = line.text; i == 0 && !current.tells() && current != context {
					current = base
				}
			default:
				if current = r; r == problem {
					f.problems++
				}
				if r.tells() && value != "" && isPlaceholder(value) {
					f.empty++
				}
			}
			f.put(current, value)
		}
	}
}

var headingID = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:\[[A-Z]*-?\d[\w-]*\]|(?:(?-i:[A-Z]{1,4})-?\d[\d-]*|(?:lesson|learning|mistake|gotcha|li[cç][aã]o|falha|erro) #?\d+|#\d+)(?: ?[:·.—–)]| -)|(?-i:[A-Z]{1,4})-\d+ |\d+(?:\.\d+)+\.? |\d+[.)] )[ :·—–-]*`)
})

// heading is a title without its id and date.
type heading struct {
	title    string
	date     writtenDate
	numbered bool
}

func readHeading(title string) heading {
	var h heading
	title = strings.TrimLeftFunc(title, func(r rune) bool { return r > 0x2000 || r == ' ' })
	h.date, title = takeDate(title)
	if id := headingID().FindString(title); id != "" {
		h.numbered, title = true, title[len(id):]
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
	if r == date || r == origin || r == count || r == meta && roleOf(s.title, 1) != meta && !strings.Contains(text.Key(s.title), "como") {
		return noRole
	}
	return r
}

// gather reads a section with the sub-headings that are its fields, and returns the others.
func (p *parser) gather(s *section) (f fields, others []*section) {
	p.read(&f, s.blocks, noRole)
	for _, child := range s.children {
		if r := sectionRole(child); r == noRole || r == meta {
			others = append(others, child)
		} else {
			f.put(r, "")
			p.readTree(&f, child, r)
		}
	}
	return f, others
}

func (p *parser) readTree(f *fields, s *section, r role) {
	p.read(f, s.blocks, r)
	for _, child := range s.children {
		f.put(r, child.title+":")
		p.readTree(f, child, r)
	}
}

// section finds the lessons at and below s. The depth of a heading cannot tell
// a topic from a lesson, so its content does.
func (p *parser) section(s *section, inherited writtenDate) {
	if s.level > 1 && sectionRole(s) == meta {
		return
	}
	h := readHeading(s.title)
	if !h.date.found() {
		h.date = inherited
	}
	isTitle := s.level == 0 || genericNames()[text.Key(h.title)] || s.level == 1 && !h.numbered && h.date == inherited
	var f fields
	others := s.children
	if isTitle {
		p.read(&f, s.blocks, noRole)
	} else {
		f, others = p.gather(s)
	}
	items := slices.DeleteFunc(slices.Clone(s.blocks), func(b block) bool { return b.kind != listItem || p.inTable[b.line-1] })
	switch {
	case p.holdsTable(s):
		p.list(s, h.date, true)
	case f.problems > 1 && len(others) == len(s.children) && p.repeatedFields(s, h):
	case isTitle:
		p.list(s, h.date, len(p.tables) > 0 && s.level <= 1)
	case f.tell() && (len(items) == 0 || !isTopic(h, s, items) || fieldItems(items) || len(others) < len(s.children)):
		p.dropIllustrations(s)
		p.lessonFrom(s.line, h, f)
		// Sub-headings with no fields of their own only continue this lesson.
		others = slices.DeleteFunc(slices.Clone(others), func(child *section) bool {
			own, _ := p.gather(child)
			return h.numbered && !readHeading(child.title).numbered || own.problems == 0 && !readHeading(child.title).numbered
		})
	case len(items) > 0 && isTopic(h, s, items):
		p.list(s, h.date, false)
	case len(others) == 0 && f.get(noRole)+f.get(context) != "":
		p.lessonFrom(s.line, h, f)
	}
	for _, child := range others {
		p.section(child, h.date)
	}
}

// holdsTable reports whether a table of lessons stands right under the heading,
// and not as an illustration inside one lesson.
func (p *parser) holdsTable(s *section) bool {
	for _, table := range p.tables {
		end := table.header
		for end > 0 && (p.quoted[end] || !strings.HasPrefix(p.lines[end], "#")) {
			end--
		}
		if end+1 == s.line && s.level > 0 && len(table.rows) > 0 && !readHeading(s.title).numbered {
			return true
		}
	}
	return false
}

// dropIllustrations forgets the rows of undated tables inside a lesson.
func (p *parser) dropIllustrations(s *section) {
	for _, table := range p.tables {
		if table.header >= s.line && table.header < s.end && !slices.Contains(table.columns, date) {
			p.drafts = slices.DeleteFunc(p.drafts, func(d draft) bool { return d.line > table.header && d.line <= table.last+1 })
		}
	}
}

// isTopic tells "## Caching" over a list of lessons from a lesson told in bullets.
func isTopic(h heading, s *section, items []block) bool {
	if own, _ := takeDate(items[0].lines[0].text); own.found() || h.title == "" || !h.numbered && slices.ContainsFunc(text.Words(h.title), text.List("lessons learnings gotchas licoes").Has) {
		return true
	}
	if h.numbered && strings.Contains(s.title[:min(len(s.title), 12)], "-") || len(text.Words(h.title)) > 5 || readHeading(s.title).date.found() && len(items) < len(s.blocks) {
		return false
	}
	long := 0
	for _, item := range items {
		if len(joinLines(item.lines)) >= 60 {
			long++
		}
	}
	return s.level <= 2 && (len(items) == len(s.blocks) || long*2 >= len(items)) || len(items) == len(s.blocks) && long == len(items) && len(text.Words(h.title)) <= 3
}

func fieldItems(items []block) bool {
	named := 0
	for _, item := range items {
		if r, _ := splitField(item.lines[0].text); r != noRole && r != unnamed {
			named++
		}
	}
	return named*2 >= len(items)
}

// repeatedFields splits a section where "Problem: … Fix: …" comes again and again.
func (p *parser) repeatedFields(s *section, h heading) bool {
	var groups [][]block
	cured := true
	for _, b := range s.blocks {
		var own fields
		p.read(&own, []block{b}, noRole)
		if own.problems > 0 && cured {
			groups, cured = append(groups, nil), false
		}
		if len(groups) > 0 {
			groups[len(groups)-1] = append(groups[len(groups)-1], b)
		}
		cured = cured || own.get(fix)+own.get(rule) != ""
	}
	if len(groups) < 2 || h.numbered {
		return false
	}
	for _, group := range groups {
		var f fields
		p.read(&f, group, noRole)
		own, title := takeDate(f.get(noRole))
		if !own.found() {
			own = h.date
		}
		p.lessonFrom(group[0].line, heading{title: text.Cut(title, 120), date: own}, f)
	}
	return true
}

func (p *parser) lessonFrom(line int, h heading, f fields) {
	d := draft{line: line, written: h.date, origin: f.get(origin), repeats: leadingNumber(f.get(count))}
	if own := cellDate(f.get(date)); own.found() {
		d.written = own
	}
	prose := f.get(noRole)
	if d.fix = joinText(f.get(fix), f.get(rule)); d.fix == "" && f.empty > 0 {
		return // a template with its blanks still there
	}
	symptom := cmp.Or(f.get(problem), f.get(context))
	switch {
	case symptom != "" || d.fix != "":
		symptom = cmp.Or(symptom, prose)
	case prose == "" && f.get(cause) == "":
		return
	default:
		d.fix = prose
	}
	if genericNames()[text.Key(h.title)] {
		h.title = ""
	}
	d.problem = cmp.Or(joinText(joinText(h.title, symptom), f.get(cause)), d.fix)
	p.add(d)
}

// list makes a lesson of each item. Beside a table, only dated items are lessons.
func (p *parser) list(s *section, inherited writtenDate, onlyDated bool) {
	explains := map[int]bool{}
	for i, b := range s.blocks {
		if b.kind == listItem && s.level <= 1 && i > 0 && s.blocks[i-1].kind == paragraph {
			intro := joinLines(s.blocks[i-1].lines)
			explains[b.list] = explainsTheFile(intro) && (strings.HasSuffix(intro, ":") || len(s.children) > 0) || roleOf(intro, 1) == meta
		}
		if b.kind == listItem && s.level <= 1 && (len(s.children) > 0 || explains[b.list-1]) && explainsTheFile(joinLines(b.lines)) {
			explains[b.list] = true
		}
	}
	for _, b := range s.blocks {
		if b.kind == code || p.inTable[b.line-1] {
			continue
		}
		first := strings.TrimPrefix(strings.TrimPrefix(b.lines[0].text, "[ ] "), "[x] ")
		written, said := takeDate(strings.TrimSpace(first + " " + joinLines(b.lines[1:])))
		if !written.found() && len(b.lines) > 1 {
			if written, first = takeDate(first); written.found() {
				said = first + " " + joinLines(b.lines[1:])
			}
		}
		if !written.found() && (b.kind != listItem || onlyDated || explains[b.list] || isLink(said) || len(text.Words(said)) < 2) ||
			b.kind == paragraph && written.found() && !strings.HasPrefix(strings.TrimLeft(b.lines[0].text, decoration), written.source) {
			continue
		}
		if !written.found() {
			written = inherited
		}
		var f fields
		if p.read(&f, []block{b}, noRole); len(b.lines) > 1 && f.get(fix)+f.get(rule) != "" {
			_, title := takeDate(f.get(noRole))
			delete(f.byRole, noRole)
			p.lessonFrom(b.line, heading{title: strings.ReplaceAll(title, "**", ""), date: written}, f)
		} else if r, _ := splitField(said); r != bookkeeping && r != date {
			p.add(itemDraft(b.line, written, said))
		}
	}
}

func isLink(s string) bool {
	return strings.HasPrefix(s, "[") && strings.Contains(s, "](") && strings.HasSuffix(s, ")")
}

// itemDraft reads "symptom → fix". A bare rule is both the problem and its fix.
func itemDraft(line int, written writtenDate, said string) draft {
	said = strings.ReplaceAll(said, "**", "")
	d := draft{line: line, written: written, problem: said, fix: said}
	for _, arrow := range [...]string{" → ", " -> ", " => ", " ⇒ ", " Fix: ", " Correção: "} {
		if before, after, found := strings.Cut(said, arrow); found && strings.Count(before, "`")%2 == 0 && len(before) > 8 {
			d.problem, d.fix = before, after
			break
		}
	}
	return d
}
