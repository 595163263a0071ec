package hook

import (
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/model/protection"
)

// beforeTool puts a call to the rules that stop it, then to the gates, and then says what the other rules have to say.
func (h *handler) beforeTool() dialect.Answer {
	call := h.callToJudge()
	trimmed := h.keepAddedLines(call)
	fired := h.firedRules(call)
	if len(fired[protection.Block]) > 0 {
		return dialect.Answer{Block: h.speak(fired[protection.Block])}
	}
	client := h.client.Profile().Hook
	if client.CannotAsk && len(fired[protection.Ask]) > 0 {
		return dialect.Answer{Block: h.speak(fired[protection.Ask]) + "\n" + h.language().T("rule.cannot-ask")}
	}
	keeper := h.keeper()
	keeper.Begin()
	if objection, held := keeper.BeforeTool(h.event.Call.Command, h.event.Call.Description); held {
		return dialect.Answer{Block: h.object(objection, call.Command)}
	}
	if trimmed {
		h.rememberAdvice(slices.Concat(fired[protection.Warn], fired[protection.Remind]))
	}
	if client.AdvisesLate {
		delete(fired, protection.Warn)
		if call.Command == "" {
			delete(fired, protection.Remind)
		}
	}
	reminder := h.remindBefore(fired[protection.Remind])
	if reminder.Block != "" {
		return reminder
	}
	h.aim(keeper, call)
	h.note(keeper)
	ask := h.speak(fired[protection.Ask])
	advice := h.speak(fired[protection.Warn])
	return dialect.Answer{Ask: ask, Advice: joinLines(advice, reminder.Advice), Notice: advice}
}

// lateAdvice is what beforeTool left unsaid for a client that would have dropped it.
func (h *handler) lateAdvice() dialect.Answer {
	call := h.event.Call
	if !h.client.Profile().Hook.AdvisesLate || !h.takesAdvice() {
		return dialect.Answer{}
	}
	fired := h.firedRules(h.callToJudge())
	for action := range fired {
		fired[action] = slices.DeleteFunc(fired[action], h.matchedOnlyOldLines)
	}
	warnings := h.speak(fired[protection.Warn])
	if call.Command != "" { // its reminders have held it
		return dialect.Answer{Advice: warnings, Notice: warnings}
	}
	return dialect.Answer{
		Advice: joinLines(warnings, h.remindBefore(fired[protection.Remind]).Advice),
		Notice: warnings,
	}
}
