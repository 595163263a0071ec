// Package synth makes up lesson files and transcripts from a seed, for tests
// and benchmarks. The mix follows real logs: most bytes are file contents and
// bookkeeping, with about 60 shell commands and 6 failures in each megabyte.
package synth

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// Maker is a seeded source of made-up data.
type Maker struct {
	random *rand.Rand
	zipf   *rand.Zipf
	words  []string
	code   string
}

const vocabularySize = 30000

var common = strings.Fields(`servidor arquivo teste porta imagem legenda página rota banco cache fila token build deploy script pasta
	vazio duplicado lento travou sumiu cortado antigo errado antes depois config saída entrada limite retry timeout tabela índice`)

// New returns a maker; the same seed gives the same data.
func New(seed uint64) *Maker {
	m := &Maker{random: rand.New(rand.NewPCG(seed, 1))}
	m.zipf = rand.NewZipf(m.random, 1.1, 12, vocabularySize-1)
	syllables := strings.Fields("ba ca da fe ge li mo nu pa re si to va xo zu bra cle dri flo gru ção mento dor vel")
	for m.words = append(m.words, common...); len(m.words) < vocabularySize; {
		word := ""
		for range 2 + m.random.IntN(3) {
			word += pick(m, syllables)
		}
		m.words = append(m.words, word)
	}
	var code strings.Builder
	for line := 1; code.Len() < 1<<20; line++ {
		fmt.Fprintf(&code, pick(m, []string{
			"%5d\t\tif err := %s(ctx, \"%s\"); err != nil {\n", "%5d\t// %s checks the %s before it is used by the caller.\n",
			"%5d\t\t\treturn %s.Wrap(%s)\n", "%5d\t\t%s = append(%s, items[i])\n", "%5d\tfunc %s(%s *Options) (int, bool) {\n",
		}), line, m.word(), m.word())
	}
	m.code = code.String()
	return m
}

func pick[T any](m *Maker, from []T) T { return from[m.random.IntN(len(from))] }

func (m *Maker) word() string { return m.words[m.zipf.Uint64()] }

func (m *Maker) phrase(words int) string {
	parts := make([]string, words)
	for i := range parts {
		if parts[i] = m.word(); i%3 == 1 {
			parts[i] = pick(m, []string{"de", "no", "com", "a", "sem", "para"})
		}
	}
	return strings.Join(parts, " ")
}

// source returns about size bytes of code, in whole lines.
func (m *Maker) source(size int) string {
	start := m.random.IntN(len(m.code) - size - 200)
	start += strings.IndexByte(m.code[start:], '\n') + 1
	return m.code[start : start+size+strings.IndexByte(m.code[start+size:], '\n')+1]
}

var yearStart = time.Date(2026, 1, 5, 12, 0, 0, 0, time.UTC)

// Lessons returns a FALHAS.md. The first alike rows are one mistake in nearly the same words.
func (m *Maker) Lessons(rows, alike int) string {
	var out strings.Builder
	out.WriteString("# FALHAS\n\n| data | o que quebrou | menor correção | prompt/infra |\n|---|---|---|---|\n")
	for row := range rows {
		problem, fix := m.phrase(10+m.random.IntN(14)), m.phrase(6+m.random.IntN(12))
		switch {
		case row < alike:
			problem = fmt.Sprintf("a exportação do relatório mensal parou no lote %d com o cursor fechado em %s", m.random.IntN(1e6), m.word())
			fix = "reabrir o cursor a cada lote e retomar da última chave"
		case m.random.IntN(2) == 0:
			problem += fmt.Sprintf(" (`%s.py --%s`)", m.word(), m.word())
		case m.random.IntN(20) == 0:
			problem += pick(m, []string{": porta já ocupada", ": `pkill -f` matou o shell", ": git add -A levou tudo", ": deu 429"})
		}
		fmt.Fprintf(&out, "| %s | %s | %s | infra |\n", yearStart.AddDate(0, 0, m.random.IntN(350)).Format(time.DateOnly), problem, fix)
	}
	return out.String()
}
