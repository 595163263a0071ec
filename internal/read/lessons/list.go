package lessons

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// itemFilter says which items of a list are lessons.
type itemFilter int

const (
	allItems   itemFilter = iota
	datedItems            // next to a table, undated items are only notes
)

// readList adds a lesson for each list item, and for each paragraph that starts with a date.
func (p *parser) readList(s *readSection, inherited writtenDate, wanted itemFilter) {
	explains := usageLists(s)
	for _, b := range s.blocks {
		if b.kind == code || p.inTable[b.line-1] {
			continue
		}
		written, said := takeItemDate(b)
		isLesson := wanted == allItems && !explains[b.list] && isPlainLesson(b, said)
		if written.found() {
			isLesson = b.kind == listItem || opensWith(b, written)
		}
		if !isLesson {
			continue
		}
		before := len(p.drafts)
		p.readItem(b, cmp.Or(written, inherited), said)
		if len(p.drafts) > before && !written.found() && isOneEntry(s, inherited) {
			p.drafts[before].entry = s.line
		}
	}
}

// isOneEntry reports whether a section's items were written on one occasion, and so count as one occurrence.
func isOneEntry(s *readSection, date writtenDate) bool {
	return date.found() || s.level > 1 && !isGeneric(s.title) && !isLessonSection(s)
}

// usageLists returns the lists at the top of a file that explain how to use the file.
func usageLists(s *readSection) map[int]bool {
	if s.level > 1 {
		return nil
	}
	explains := map[int]bool{}
	isPreface := len(s.children) > 0
	for i, b := range s.blocks {
		if b.kind != listItem {
			continue
		}
		if i > 0 && s.blocks[i-1].kind == paragraph {
			explains[b.list] = introducesUsage(joinLines(s.blocks[i-1].lines), isPreface)
		}
		if (isPreface || explains[b.list-1]) && explainsTheFile(joinLines(b.lines)) {
			explains[b.list] = true
		}
	}
	return explains
}

func introducesUsage(intro string, isPreface bool) bool {
	leadsIn := isPreface || strings.HasSuffix(intro, ":")
	return leadsIn && explainsTheFile(intro) || roleOf(intro, 1) == meta
}

// takeItemDate finds the date at either end of an item or of its first line, and returns the rest.
func takeItemDate(b block) (writtenDate, string) {
	first := strings.TrimPrefix(strings.TrimPrefix(b.lines[0].text, "[ ] "), "[x] ")
	below := joinLines(b.lines[1:])
	written, said := takeDate(strings.TrimSpace(first + " " + below))
	if written.found() || len(b.lines) == 1 {
		return written, said
	}
	if written, rest := takeDate(first); written.found() {
		return written, rest + " " + below
	}
	return written, said
}

// isPlainLesson reports whether an undated item is a lesson: it has several words, and is not a link or an option.
func isPlainLesson(b block, said string) bool {
	return b.kind == listItem && !isLink(said) && !isOption(said) && len(text.Words(said)) > 1
}

func opensWith(b block, written writtenDate) bool {
	return strings.HasPrefix(strings.TrimLeft(b.lines[0].text, decoration), written.source)
}

func (p *parser) readItem(b block, written writtenDate, said string) {
	if f := p.fieldsOf(b); len(b.lines) > 1 && f.hasFix() {
		_, title := takeDate(f.get(noRole))
		delete(f.byRole, noRole)
		p.addLesson(b.line, heading{title: strings.ReplaceAll(title, "**", ""), date: written}, f)
		return
	}
	if r, _ := splitField(said); r != bookkeeping && r != date {
		p.add(itemDraft(b.line, written, said))
	}
}

func isLink(s string) bool {
	return strings.HasPrefix(s, "[") && strings.Contains(s, "](") && strings.HasSuffix(s, ")")
}

// itemDraft reads "symptom → fix". An item with no arrow is both the problem and the fix.
func itemDraft(line int, written writtenDate, said string) draft {
	const minSymptom = 9 // bytes
	said = strings.ReplaceAll(said, "**", "")
	d := draft{line: line, written: written, problem: said, fix: said}
	for _, arrow := range [...]string{" → ", " -> ", " => ", " ⇒ ", " Fix: ", " Correção: "} {
		before, after, found := strings.Cut(said, arrow)
		if found && len(before) >= minSymptom && !hasUnclosed(before, "`") {
			d.problem, d.fix = before, after
			break
		}
	}
	return d
}

// markedParagraphsAsItems turns a section's paragraphs into list items if they all start with the same mark, such as
// "🚧 SIGN:", and each is long enough to be a lesson. One unmarked paragraph may come first. It reports whether it
// changed them.
func markedParagraphsAsItems(s *readSection) bool {
	const leastWords = 6
	var marked []*block
	mark := ""
	for i := range s.blocks {
		b := &s.blocks[i]
		own := markOf(b.lines[0].text)
		if b.kind == code || i == 0 && own == "" && b.kind == paragraph && !s.opensWithProblem() {
			continue
		}
		mark = cmp.Or(mark, own)
		if b.kind != paragraph || own == "" || own != mark || len(text.Words(joinLines(b.lines))) <= leastWords {
			return false
		}
		marked = append(marked, b)
	}
	if len(marked) < 2 || slices.ContainsFunc(s.children, isField) {
		return false
	}
	for _, b := range marked {
		b.kind = listItem
		b.lines[0].text = strings.TrimLeft(strings.TrimPrefix(b.lines[0].text, mark), "* ")
	}
	return true
}

// markOf returns the symbols that start a line, with the label after them. A label with no symbols counts only if it
// is in capitals.
func markOf(line string) string {
	const longestLabel = 2 // words
	rest := withoutEmoji(line)
	label, _, labelled := strings.Cut(rest, ":")
	symbols := line[:len(line)-len(rest)]
	words := len(text.Words(label))
	if labelled && words > 0 && words <= longestLabel && (symbols != "" || label == strings.ToUpper(label)) {
		return symbols + label + ":"
	}
	if strings.ContainsAny(symbols, "“‘—–") {
		return "" // a quotation, or a line of dialogue
	}
	return symbols
}
