package lessons

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// markedParagraphsAsItems makes list items of a section's paragraphs if they all open with one mark, such as
// "🚧 SIGN:", and each says enough to be a lesson. One paragraph may introduce them. It reports whether it did.
func markedParagraphsAsItems(s *section) bool {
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

// markOf returns the symbols that open a line, with the label after them. Without symbols, a label counts only in
// capitals.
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
