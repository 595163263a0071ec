package shell

import (
	"strings"

	"jardim/internal/base/text"
)

// table is a section of programs.txt with programs and their options on each line. Every call is looked up and few are
// found, so a bit filter rejects most of them first. A map would do the same, but the hook would have to build it.
type table struct {
	content string
	named   [8]uint64 // one bit for the hash of each word that is not an option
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
