package lessons

import (
	"cmp"
	"strings"

	"jardim/internal/base/text"
)

// fields is what a section or an item says, by role; noRole holds its free prose.
type fields struct {
	byRole   map[role]string
	problems int // how many fields named a problem
	empty    int // fields that are only a placeholder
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

func (f *fields) tell() bool {
	for r := range f.byRole {
		if r.tells() {
			return true
		}
	}
	return false
}

func (f *fields) hasRemedy() bool { return f.get(fix) != "" || f.get(rule) != "" }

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
			return cmp.Or(labelRole(name, 2), unnamed), strings.TrimLeft(value, ": ")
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

// fieldReader sends each line's text to the last field named.
type fieldReader struct {
	*fields
	base    role // where text goes until a field is named
	current role
}

// read adds blocks to the fields.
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

// fieldsOf returns what some blocks say.
func (p *parser) fieldsOf(blocks ...block) fields {
	f := fields{byRole: map[role]string{}}
	p.read(&f, blocks, noRole)
	return f
}

// readCode lets a first line of code complete a field that says little.
func (r *fieldReader) readCode(b block) {
	const little = 200
	if !r.current.tells() || len(r.byRole[r.current]) >= little {
		return
	}
	if r.current == fix || r.current == rule {
		r.put(r.current, advisedCode(b))
	} else {
		r.put(r.current, b.lines[0].text)
	}
}

// advisedCode returns the first line that is no comment, and that none gives as the wrong way.
func advisedCode(b block) string {
	isWrong := false
	for _, line := range b.lines {
		code := strings.TrimSpace(line.text)
		switch {
		case text.HasAnyPrefix(code, "# ", "#!", "//", "-- ", "/*", "* ", "*/", "<!--"):
			isWrong = isWrong && !marks(code, "✅✓✔", isRightWay) || marks(code, "❌✗✘", isWrongWay)
		case code != "" && !isWrong:
			return code
		}
	}
	return ""
}

// marks reports whether a comment has one of some symbols, or is headed by one of some words.
func marks(comment, symbols string, isLabel func(string) bool) bool {
	heading := comment
	for _, end := range [...]string{":", "(", " - ", " — "} {
		heading, _, _ = strings.Cut(heading, end)
	}
	return strings.ContainsAny(comment, symbols) || isLabel(text.Key(heading))
}

func (r *fieldReader) readLine(line string, opensBlock bool) {
	named, value := splitField(line)
	switch {
	case named == unnamed && r.base.tells() && isOnlyADate(value):
		return // of the entry, as in "**Resolved**: 2026-01-02"
	case named == unnamed && r.base.tells() && isAside(text.Key(strings.TrimSuffix(line, value))):
		r.current = r.base
	case r.isProseLabel(named):
		r.current = r.base
		value = line
	case named == context && strings.HasPrefix(value, "#"):
		r.current = bookkeeping // a ticket number
	case named == noRole:
		if opensBlock && !r.current.tells() && r.current != context {
			r.current = r.base
		}
		value = line
	default:
		r.open(named, value)
	}
	r.put(r.current, value)
}

// isProseLabel is true of a label that is part of the text, and opens no field.
func (r *fieldReader) isProseLabel(named role) bool {
	if named != unnamed {
		return named == meta
	}
	return r.base.tells() || r.base == noRole && !r.current.tells()
}

func (r *fieldReader) open(named role, value string) {
	r.current = named
	if named == problem {
		r.problems++
	}
	if named.tells() && value != "" && isPlaceholder(value) {
		r.empty++
	}
}

// gather reads a section with the sub-headings that are its fields, and returns the others.
func (p *parser) gather(s *section) (f fields, others []*section) {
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

// gatherAll reads a section and everything below it as one lesson.
func (p *parser) gatherAll(s *section) fields {
	f, others := p.gather(s)
	for _, other := range others {
		p.readTree(&f, other, noRole)
	}
	return f
}

func (p *parser) readTree(f *fields, s *section, r role) {
	p.read(f, s.blocks, r)
	for _, child := range s.children {
		f.put(r, child.title+":")
		p.readTree(f, child, r)
	}
}

// lessonFrom adds the lesson that a heading and its fields tell, if they tell one.
func (p *parser) lessonFrom(line int, h heading, f fields) {
	remedy := joinText(f.get(fix), f.get(rule))
	if remedy == "" && f.empty > 0 {
		return // a template with its blanks still there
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
