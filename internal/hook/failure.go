package hook

import (
	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/failure"
)

// afterTool tells the gates of a call, and advises on its error if it failed.
func (h *handler) afterTool() dialect.Answer {
	h.note(h.keeper())
	late, onError := h.lateAdvice(), h.adviceOnError()
	return dialect.Answer{Advice: joinLines(h.owedBrief(), late.Advice, onError.Advice),
		Notice: joinLines(late.Notice, onError.Notice)}
}

func (h *handler) adviceOnError() dialect.Answer {
	sent := h.event.Call
	if sent.Output == "" || (sent.Outcome == record.Worked && !mayHideFailure(sent)) {
		return dialect.Answer{}
	}
	call := h.callToJudge()
	call.Failure = text.NFC(text.StripEscapes(sent.Output))
	// The rules come first: they seldom match, and knowing whether the call failed may mean reading a log.
	fired := h.firedRules(call)
	if fired == nil || !h.failed() {
		return dialect.Answer{}
	}
	warnings := h.speak(fired[protection.Warn])
	reminders, _ := h.choose(fired[protection.Remind], h.memory())
	return dialect.Answer{Advice: joinLines(warnings, h.speak(reminders)), Notice: warnings}
}

func mayHideFailure(call dialect.Call) bool {
	return failure.CanMask(call.Command) && failure.MayProve([]byte(call.Output))
}

// failed is false of a call that worked and only quotes an error, as one that shows a log does.
func (h *handler) failed() bool {
	call := h.event.Call
	switch h.client.Outcome(h.event) {
	case record.Failed:
		return true
	case record.Worked:
		return mayHideFailure(call) && failure.Masked(call.Command, call.Output)
	case record.Unknown:
		return failure.Masked(call.Command, call.Output)
	default:
		return false
	}
}
