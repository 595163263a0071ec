package shell

import (
	"strings"

	"jardim/internal/base/text"
)

// table is a section of programs.txt whose lines open with programs and go on with their options. Every call is
// looked up in each, and few are there. A map would say so as quickly, but the hook would have to build it.
type table struct {
	content string
	named   [8]uint64 // a bit for each word that is no option
}

func newTable(section string) *table {
	t := &table{content: string(text.Section(programsFile, section))}
	for word := range strings.FieldsSeq(t.content) {
		if !isOption(word) {
			t.named[bitOf(word)/64] |= 1 << (bitOf(word) % 64)
		}
	}
	return t
}

func bitOf(word string) uint64 { return text.Hash(word) % (64 * 8) }

// linesWith returns the lines that have a program among their words.
func (t *table) linesWith(program string) (lines []string) {
	if bit := bitOf(program); t.named[bit/64]&(1<<(bit%64)) == 0 {
		return nil
	}
	for line := range strings.Lines(t.content) {
		if text.List(line).Has(program) {
			lines = append(lines, line)
		}
	}
	return lines
}
