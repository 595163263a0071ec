package synth

import (
	"fmt"
	"strings"
	"time"
)

var knownTraps = []string{": porta já ocupada", ": `pkill -f` matou o shell", ": git add -A levou tudo", ": deu 429"}

// Lessons returns a FALHAS.md with this many rows. The first alike rows describe one mistake in nearly the same words.
func (m *Maker) Lessons(rows, alike int) string {
	var out strings.Builder
	out.WriteString("# FALHAS\n\n| data | o que quebrou | menor correção | prompt/infra |\n|---|---|---|---|\n")
	for row := range rows {
		problem, fix := m.lesson(row < alike)
		fmt.Fprintf(&out, "| %s | %s | %s | infra |\n", m.day().Format(time.DateOnly), problem, fix)
	}
	return out.String()
}

func (m *Maker) lesson(alike bool) (problem, fix string) {
	problem = m.phrase(m.between(10, 23))
	fix = m.phrase(m.between(6, 17))
	switch {
	case alike:
		const repeated = "a exportação do relatório mensal parou no lote %d com o cursor fechado em %s"
		problem = fmt.Sprintf(repeated, m.random.IntN(1e6), m.word())
		fix = "reabrir o cursor a cada lote e retomar da última chave"
	case m.oneIn(2):
		problem += fmt.Sprintf(" (`%s.py --%s`)", m.word(), m.word())
	case m.oneIn(20):
		problem += pick(m, knownTraps)
	}
	return problem, fix
}
