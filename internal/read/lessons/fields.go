package lessons

import (
	"cmp"
	"strings"

	"jardim/internal/base/text"
)

// fields holds the text of a section or an item, by role. Unlabelled text has the role noRole.
type fields struct {
	byRole   map[role]string
	problems int // the number of problem fields
	empty    int // the number of fields that hold only a placeholder
}

func (f *fields) put(r role, value string) {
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

func (f *fields) hasContent() bool {
	for r := range f.byRole {
		if r.isContent() {
			return true
		}
	}
	return false
}

func (f *fields) hasFix() bool { return f.get(fix) != "" || f.get(rule) != "" }

// withoutEmoji drops the symbols that decorate the start of a line.
func withoutEmoji(line string) string {
	const lastLetter = 0x2000
	return strings.TrimLeftFunc(line, func(r rune) bool { return r > lastLetter || r == ' ' })
}

// splitField reads "**Name:** value", "**Name**: value" and "Name: value".
func splitField(line string) (role, string) {
	line = withoutEmoji(line)
	if inner, bold := strings.CutPrefix(line, "**"); bold {
		name, value, closed := strings.Cut(inner, "**")
		if label, rest, found := strings.Cut(name, ":"); found && strings.TrimSpace(rest) != "" {
			return roleOf(label, 0), rest + value
		}
		if closed && (strings.HasSuffix(name, ":") || strings.HasPrefix(value, ":")) {
			return cmp.Or(labelRole(name, 2), unknownLabel), strings.TrimLeft(value, ": ")
		}
		return roleOf(name, 0), strings.TrimLeft(value, " —-")
	}
	if name, value, found := strings.Cut(line, ":"); found {
		return roleOf(name, 1), strings.TrimSpace(value)
	}
	return noRole, line
}

// unknownLabel is the role of a bold label that is not in names.txt. It ends the previous field.
const unknownLabel role = "unnamed"

// fieldReader adds each line's text to the field of the latest label.
type fieldReader struct {
	*fields
	base    role // the field for text that comes before any label
	current role
}

// read adds the text of blocks to the fields.
func (p *parser) read(f *fields, blocks []block, base role) {
	r := fieldReader{fields: f, base: base, current: base}
	for _, b := range blocks {
		if b.kind == code {
			r.readCode(b)
			continue
		}
		for i, line := range b.lines {
			if !p.inTable[line.index] {
				r.readLine(line.text, i == 0)
			}
		}
	}
}

// fieldsOf returns the fields of some blocks.
func (p *parser) fieldsOf(blocks ...block) fields {
	f := fields{byRole: map[role]string{}}
	p.read(&f, blocks, noRole)
	return f
}

// readCode adds one line of a code block to the current field, if that field is still short.
func (r *fieldReader) readCode(b block) {
	const little = 200
	if !r.current.isContent() || len(r.byRole[r.current]) >= little {
		return
	}
	if r.current == fix || r.current == rule {
		r.put(r.current, advisedCode(b))
	} else {
		r.put(r.current, b.lines[0].text)
	}
}

// advisedCode returns the first line of code that is not a comment, and that no comment marks as wrong.
func advisedCode(b block) string {
	isWrong := false
	for _, line := range b.lines {
		code := strings.TrimSpace(line.text)
		switch {
		case text.HasAnyPrefix(code, "# ", "#!", "//", "-- ", "/*", "* ", "*/", "<!--"):
			isWrong = isWrong && !isMarked(code, "✅✓✔", isRightWay) || isMarked(code, "❌✗✘", isWrongWay)
		case code != "" && !isWrong:
			return code
		}
	}
	return ""
}

// isMarked reports whether a comment contains one of the symbols, or starts with a label that isLabel accepts.
func isMarked(comment, symbols string, isLabel func(string) bool) bool {
	heading := comment
	for _, end := range [...]string{":", "(", " - ", " — "} {
		heading, _, _ = strings.Cut(heading, end)
	}
	return strings.ContainsAny(comment, symbols) || isLabel(text.Key(heading))
}

func (r *fieldReader) readLine(line string, opensBlock bool) {
	named, value := splitField(line)
	switch {
	case named == unknownLabel && r.base.isContent() && isOnlyADate(value):
		return // a date about the entry itself, as in "**Resolved**: 2026-01-02"
	case named == unknownLabel && r.base.isContent() && isAside(text.Key(strings.TrimSuffix(line, value))):
		r.current = r.base
	case r.isProseLabel(named):
		r.current = r.base
		value = line
	case named == context && strings.HasPrefix(value, "#"):
		r.current = bookkeeping // a ticket number
	case named == noRole:
		if opensBlock && !r.current.isContent() && r.current != context {
			r.current = r.base
		}
		value = line
	default:
		r.startField(named, value)
	}
	r.put(r.current, value)
}

// isProseLabel reports whether a label is part of the text, and does not start a field.
func (r *fieldReader) isProseLabel(named role) bool {
	if named != unknownLabel {
		return named == meta
	}
	return r.base.isContent() || r.base == noRole && !r.current.isContent()
}

func (r *fieldReader) startField(named role, value string) {
	r.current = named
	if named == problem {
		r.problems++
	}
	if named.isContent() && value != "" && isPlaceholder(value) {
		r.empty++
	}
}

// sectionFields returns the fields of a section, including its sub-headings that name a field. It also returns
// the other sub-headings.
func (p *parser) sectionFields(s *readSection) (f fields, others []*readSection) {
	f = p.fieldsOf(s.blocks...)
	for _, child := range s.children {
		if r := child.role; r == noRole || r == meta {
			others = append(others, child)
		} else {
			f.put(r, "")
			p.readTree(&f, child, r)
		}
	}
	return f, others
}

// allFields reads a section and everything below it as one lesson.
func (p *parser) allFields(s *readSection) fields {
	f, others := p.sectionFields(s)
	for _, other := range others {
		p.readTree(&f, other, noRole)
	}
	return f
}

func (p *parser) readTree(f *fields, s *readSection, r role) {
	p.read(f, s.blocks, r)
	for _, child := range s.children {
		f.put(r, child.title+":")
		p.readTree(f, child, r)
	}
}

// addLesson adds the lesson in a heading and its fields, if there is one.
func (p *parser) addLesson(line int, h heading, f fields) {
	remedy := joinText(f.get(fix), f.get(rule))
	if remedy == "" && f.empty > 0 {
		return // a template that was not filled in
	}
	prose, isProse := f.get(noRole), false
	symptom := cmp.Or(f.get(problem), f.get(context))
	switch {
	case symptom != "" || remedy != "":
		symptom = cmp.Or(symptom, prose)
	case prose == "" && f.get(cause) == "":
		return
	default:
		remedy = prose
		isProse = true
	}
	if isGeneric(h.title) {
		h.title = ""
	}
	p.add(draft{
		line:    line,
		problem: cmp.Or(joinText(joinText(h.title, symptom), f.get(cause)), remedy),
		fix:     remedy,
		isProse: isProse,
		origin:  f.get(origin),
		repeats: leadingNumber(f.get(count)),
		written: cmp.Or(cellDate(f.get(date)), h.date),
	})
}
