package hook

import (
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/rules"
)

// maxBrief is how many lines a session starts with.
const maxBrief = 5

// brief gives a new session the approved lines that have no trigger, this project's first.
func (h *handler) brief() dialect.Answer {
	all, faults := rules.LoadBrief(h.dirs)
	h.faults(faults)
	var own, others []*rules.Rule
	for _, rule := range all {
		switch {
		case !rule.AtStart || rule.Off || !rule.InScope(h.event.Cwd):
		case len(rule.Projects) > 0 || rule.LearnedIn(h.event.Cwd):
			own = append(own, rule)
		default:
			others = append(others, rule)
		}
	}
	chosen := slices.Concat(own, others)
	var lines []string
	for _, rule := range chosen[:min(len(chosen), maxBrief)] {
		lines = append(lines, marked(rule.ID, text.Line(rule.Message)))
		h.log(hooklog.Hits, hooklog.Entry{Rule: rule.ID, Action: string(rules.Remind)})
	}
	return dialect.Answer{Advice: joinLines(lines...)}
}
