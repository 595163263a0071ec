// Package synth makes up lesson files and transcripts from a seed, for tests
// and benchmarks. The mix follows real logs: most bytes are file contents and
// bookkeeping, with about 60 shell commands and 6 failures in each megabyte.
//
// Measurements are comparable only on the same bytes. Those depend on the order of the random draws, so even an unused
// draw must stay.
package synth

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
)

// Maker is a seeded source of made-up data.
type Maker struct {
	random *rand.Rand
	zipf   *rand.Zipf
	words  []string // the commonest first
	code   string   // file contents and outputs are slices of this
}

const (
	vocabularySize = 30000
	zipfExponent   = 1.1
	zipfOffset     = 12
	codeSize       = 1 << 20
	longestLine    = 200 // an upper bound on a line of that code
)

var (
	commonWords = strings.Fields(`servidor arquivo teste porta imagem legenda página rota banco cache fila token
		build deploy script pasta vazio duplicado lento travou sumiu cortado antigo errado antes depois config
		saída entrada limite retry timeout tabela índice`)
	syllables = strings.Fields("ba ca da fe ge li mo nu pa re si to va xo zu bra cle dri flo gru ção mento dor vel")
	linkWords = []string{"de", "no", "com", "a", "sem", "para"}
	codeLines = []string{
		"%5d\t\tif err := %s(ctx, \"%s\"); err != nil {\n",
		"%5d\t// %s checks the %s before it is used by the caller.\n",
		"%5d\t\t\treturn %s.Wrap(%s)\n",
		"%5d\t\t%s = append(%s, items[i])\n",
		"%5d\tfunc %s(%s *Options) (int, bool) {\n",
	}
)

// New returns a maker; the same seed gives the same data.
func New(seed uint64) *Maker {
	m := &Maker{random: rand.New(rand.NewPCG(seed, 1))}
	m.zipf = rand.NewZipf(m.random, zipfExponent, zipfOffset, vocabularySize-1)
	m.words = m.inventWords()
	m.code = m.inventCode()
	return m
}

func (m *Maker) inventWords() []string {
	words := slices.Clone(commonWords)
	for len(words) < vocabularySize {
		word := ""
		for range m.between(2, 4) {
			word += pick(m, syllables)
		}
		words = append(words, word)
	}
	return words
}

func (m *Maker) inventCode() string {
	var code strings.Builder
	for line := 1; code.Len() < codeSize; line++ {
		fmt.Fprintf(&code, pick(m, codeLines), line, m.word(), m.word())
	}
	return code.String()
}

func pick[T any](m *Maker, from []T) T { return from[m.random.IntN(len(from))] }

// between returns a random number from low to high, inclusive.
func (m *Maker) between(low, high int) int { return low + m.random.IntN(high-low+1) }

func (m *Maker) oneIn(n int) bool { return m.random.IntN(n) == 0 }

func (m *Maker) word() string { return m.words[m.zipf.Uint64()] }

func (m *Maker) phrase(words int) string {
	parts := make([]string, words)
	for i := range parts {
		parts[i] = m.word()
		if i%3 == 1 {
			parts[i] = pick(m, linkWords)
		}
	}
	return strings.Join(parts, " ")
}

// source returns about size bytes of code, in whole lines.
func (m *Maker) source(size int) string {
	start := m.nextLine(m.random.IntN(len(m.code) - size - longestLine))
	return m.code[start:m.nextLine(start+size)]
}

func (m *Maker) nextLine(offset int) int {
	return offset + strings.IndexByte(m.code[offset:], '\n') + 1
}

// day returns noon on some day of one year.
func (m *Maker) day() time.Time {
	const days = 350
	return time.Date(2026, 1, 5, 12, 0, 0, 0, time.UTC).AddDate(0, 0, m.random.IntN(days))
}

func (m *Maker) uuid() string {
	r := m.random
	const layout = "%08x-%04x-4%03x-a%03x-%012x"
	return fmt.Sprintf(layout, r.Uint32(), r.IntN(1<<16), r.IntN(1<<12), r.IntN(1<<12), r.Uint64()>>16)
}
