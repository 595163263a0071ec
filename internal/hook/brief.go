package hook

import (
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/rules"
)

// maxBrief is the most lines in the brief, the rules that an agent is told at the start of a session.
const maxBrief = 5

// compacted records that a compaction removed the brief from the agent's context. The client accepts no answer at that
// moment, so the brief is sent with a later event.
var compacted = fact{"compacted"}

// atStart gives a session its brief. A resumed session gets only the lines that it has not had.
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

// pendingBrief returns the lines of the brief that a subagent, or a compacted session, has not had yet.
func (h *handler) pendingBrief() string {
	if !h.takesAdvice() || h.event.SubagentID == "" && !h.memory().Has(compacted) {
		return ""
	}
	return h.brief(true)
}

// brief returns the messages of the rules for the start of a session, and records that they were sent.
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

// briefRules returns the rules of the brief: the user's for this project, the user's others, and the repository's.
func (h *handler) briefRules() []*rules.Compiled {
	all, faults := rules.LoadBrief(h.dirs, h.event.Cwd)
	for _, fault := range faults {
		h.noteBroken(fault)
	}
	var own, others []*rules.Compiled
	for _, rule := range rulesIn(h.event.Cwd, all) {
		switch {
		case !rule.AtStart || rule.Off:
		case rule.Repository == "" && (len(rule.Projects) > 0 || rule.LearnedIn(h.event.Cwd)):
			own = append(own, rule)
		default:
			others = append(others, rule)
		}
	}
	chosen := slices.Concat(own, others)
	return chosen[:min(len(chosen), maxBrief)]
}
