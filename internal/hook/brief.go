package hook

import (
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

// maxBrief is how many lines a session starts with.
const maxBrief = 5

// compacted marks a context that lost its brief at a moment when the client takes no answer.
var compacted = fact{"compacted"}

// atStart gives a session its brief. One that is resumed gets only the lines that it does not have.
func (h *handler) atStart() dialect.Answer {
	if h.event.Emptied {
		h.fault(h.memory().Forget())
	}
	return dialect.Answer{Advice: h.brief(h.event.Resumed)}
}

// afterCompaction makes the reminders and the brief due again.
func (h *handler) afterCompaction() {
	memory := h.memory()
	h.fault(memory.Forget())
	_, err := memory.Claim(compacted)
	h.fault(err)
}

// owedBrief is the brief for a subagent, or after a compaction, if that context has not had it yet.
func (h *handler) owedBrief() string {
	if !h.takesAdvice() || h.event.SubagentID == "" && !h.memory().Has(compacted) {
		return ""
	}
	return h.brief(true)
}

// brief returns the approved lines that have no trigger, and records that they were told.
func (h *handler) brief(onlyNew bool) string {
	var lines []string
	for _, rule := range h.briefRules() {
		isNew, _ := h.memory().Claim(fact{"brief", rule.ID, rule.Message})
		if isNew || !onlyNew {
			lines = append(lines, marked(rule.ID, text.Line(rule.Message)))
			h.log(hooklog.Hits, hooklog.Entry{Rule: rule.ID, Action: string(protection.Remind)})
		}
	}
	return joinLines(lines...)
}

// briefRules puts this project's lines first.
func (h *handler) briefRules() []*rules.Compiled {
	all, faults := rules.LoadBrief(h.dirs)
	for _, fault := range faults {
		h.noteBroken(fault)
	}
	var own, others []*rules.Compiled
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
	return chosen[:min(len(chosen), maxBrief)]
}
