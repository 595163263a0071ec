package hook

import (
	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
)

// noteBroken logs a fault in the user's rules or gates, and keeps it to be told.
func (h *handler) noteBroken(err error) {
	if err != nil {
		h.fault(err)
		h.broken = append(h.broken, text.Line(err.Error()))
	}
}

// withBrokenRules says, once a session, that some protection is off. The agent is told too, since not every client
// shows a notice.
func (h *handler) withBrokenRules(answer dialect.Answer) dialect.Answer {
	if len(h.broken) == 0 || answer.Block != "" || !h.takesAdvice() {
		return answer
	}
	if first, _ := h.memory().Claim(fact{"broken", h.broken[0]}); first {
		message := marked("doctor", h.language().T("rule.broken", h.broken[0]))
		answer.Notice = joinLines(answer.Notice, message)
		answer.Advice = joinLines(answer.Advice, message)
	}
	return answer
}

// takesAdvice reports whether advice given now reaches the agent.
func (h *handler) takesAdvice() bool {
	late := h.client.Profile().Hook.AdvisesLate
	switch h.event.Moment {
	case dialect.SessionStart, dialect.SubagentStart, dialect.AfterTool:
		return true
	case dialect.BeforeTool:
		return !late
	case dialect.AfterFailedTool:
		return !late || h.event.Call.Output != ""
	default:
		return false
	}
}
