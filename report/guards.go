package report

import (
	"fmt"
	"strings"

	"jardim/internal/model/snapshot"
)

var verdictKeys = map[snapshot.Verdict]string{
	snapshot.Leaking:  "verdict.leaking",
	snapshot.Holding:  "verdict.holding",
	snapshot.Idle:     "verdict.idle",
	snapshot.TooEarly: "verdict.early",
}

// guards lists the active rules, and what became of their mistakes.
func (p page) guards() section {
	var items []string
	for _, guard := range p.Guards {
		items = append(items, p.guard(guard))
	}
	return section{p.t("guards"), bullets(items)}
}

func (p page) guard(g snapshot.Guard) string {
	const placesShown = 4
	id := code(g.Rule.ID)
	if g.Verdict == snapshot.NoHook {
		return p.t("guard.uninstalled", id)
	}
	line := p.t("guard", id, p.t(verdictKeys[g.Verdict]), p.rate(g.Before), p.rate(g.After), g.Blocks, p.day(g.Since))
	if len(g.Uncovered) > 0 {
		line += ". " + p.t("guard.partly", escapeName(some(g.Uncovered, placesShown)))
	}
	var leaks []string
	for _, leak := range g.Leaks {
		leaks = append(leaks, p.evidence(leak.Record))
	}
	return line + indent(p.capped(leaks, evidenceShown))
}

func (p page) rate(perWeek float64) string {
	return strings.Replace(fmt.Sprintf("%.1f", perWeek), ".", p.Language.Pick(",", "."), 1)
}
