package hook

import (
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/failure"
	"jardim/internal/rules"
)

// beforeTool checks a call against the rules that block or rewrite, then the gates, and then the other rules.
func (h *handler) beforeTool() dialect.Answer {
	call := h.callToJudge()
	trimmed := h.keepAddedLines(call)
	judged, held := h.judgeCall(call)
	if held.Block != "" {
		return held
	}
	call, fired := judged.call, judged.fired
	client := h.client.Profile().Hook
	asks := h.withChanges(fired[protection.Ask], call)
	if client.CannotAsk && len(asks) > 0 {
		return h.holdForUser(asks, call)
	}
	runner := h.gateRunner()
	runner.Begin()
	if objection, held := runner.BeforeTool(h.event.Call.Command, h.event.Call.Description); held {
		return dialect.Answer{Block: h.logObjection(objection, call.Command)}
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
	h.noteTarget(runner, call)
	h.noteStep(runner)
	ask := h.announce(asks)
	advice := h.announce(fired[protection.Warn])
	return h.withRewrite(dialect.Answer{Ask: ask, Advice: joinLines(advice, reminder.Advice), Notice: advice}, judged)
}

// lateAdvice returns the advice that beforeTool withheld because the client drops advice given before a call.
func (h *handler) lateAdvice() dialect.Answer {
	call := h.event.Call
	if !h.client.Profile().Hook.AdvisesLate || !h.takesAdvice() {
		return dialect.Answer{}
	}
	judged := h.callToJudge()
	advising := slices.DeleteFunc(h.matching(judged), func(hit rules.Hit) bool {
		return hit.Stops() || h.matchedOnlyOldLines(hit)
	})
	fired := byAction(h.acting(advising, judged), judged.Cwd)
	warnings := h.announce(fired[protection.Warn])
	advice := warnings
	if call.Command == "" { // a command's reminders were given before it ran
		advice = joinLines(warnings, h.remindBefore(fired[protection.Remind]).Advice)
	}
	return dialect.Answer{Advice: joinLines(h.memory().Take(h.rewriteFact()), advice), Notice: warnings}
}

// afterTool records a finished call for the gates, and returns the advice that is due after it.
func (h *handler) afterTool() dialect.Answer {
	h.noteStep(h.gateRunner())
	h.addToJournal()
	late, onError := h.lateAdvice(), h.adviceOnError()
	return dialect.Answer{Advice: joinLines(h.pendingBrief(), late.Advice, onError.Advice),
		Notice: joinLines(late.Notice, onError.Notice)}
}

func (h *handler) adviceOnError() dialect.Answer {
	sent := h.event.Call
	if sent.Output == "" || (sent.Outcome == record.Worked && !mayHideFailure(sent)) {
		return dialect.Answer{}
	}
	call := h.callToJudge()
	call.Failure = text.NFC(text.StripEscapes(sent.Output))
	// The rules are matched first: they seldom match, and finding out whether the call failed may mean reading a log.
	fired := h.firedRules(call)
	if len(fired) == 0 || !h.failed() {
		return dialect.Answer{}
	}
	warnings := h.announce(fired[protection.Warn])
	reminders, _ := h.choose(fired[protection.Remind], h.memory())
	return dialect.Answer{Advice: joinLines(warnings, h.announce(reminders)), Notice: warnings}
}

func mayHideFailure(call dialect.Call) bool {
	return failure.CanMask(call.Command) && failure.MayShowFailure([]byte(call.Output))
}

// failed reports whether the call failed. A call that worked and only printed an error, say from a log, did not.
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
