package hook

import (
	"jardim/internal/agent/dialect"
	"jardim/internal/rules"
)

// beforeTool puts a call to the rules that stop it, then to the gates, and then says what the other rules have to say.
func (h *handler) beforeTool() dialect.Answer {
	fired := h.firedRules(h.callToJudge())
	if len(fired[rules.Block]) > 0 {
		return dialect.Answer{Block: h.speak(fired[rules.Block])}
	}
	if cannotAsk := h.client.Profile().Hook.CannotAsk; cannotAsk != "" && len(fired[rules.Ask]) > 0 {
		return dialect.Answer{Block: h.speak(fired[rules.Ask]) + "\n" + h.language().T(cannotAsk)}
	}

	keeper := h.keeper()
	keeper.Begin()
	call := h.event.Call
	if objection, held := keeper.BeforeTool(call.Command, call.Description); held {
		return dialect.Answer{Block: h.object(objection, call.Command)}
	}
	reminder := h.remindBefore(fired[rules.Remind])
	if reminder.Block != "" {
		return reminder
	}
	h.note(keeper)

	ask := h.speak(fired[rules.Ask])
	advice := h.speak(fired[rules.Warn])
	return dialect.Answer{Ask: ask, Advice: joinLines(advice, reminder.Advice), Notice: advice}
}
