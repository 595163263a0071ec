package hook

import (
	"slices"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
)

const changeShown = 200 // characters of a command, in what the agent is told

// judged is a call as it will run, with the rules that act on it.
type judged struct {
	call  *rules.Call
	fired map[protection.Action][]rules.Hit

	sent     string      // the command as the agent sent it
	rewrites []rules.Hit // the rules that changed it
}

// judgeCall applies each rule that rewrites the call, once, and judges the result by the other rules. A rule that
// blocks the call as it was sent still blocks it, and one that asks still asks.
func (h *handler) judgeCall(call *rules.Call) (j judged, held dialect.Answer) {
	j = judged{call: call, fired: h.firedRules(call), sent: h.event.Call.Command}
	for {
		if blocks := j.fired[protection.Block]; len(blocks) > 0 {
			h.event.Call.Command = j.sent
			return j, h.block(blocks, "")
		}
		at := slices.IndexFunc(j.fired[protection.Rewrite], func(hit rules.Hit) bool {
			return !isAmong(hit, j.rewrites) && hit.Mended != j.call.Command
		})
		if at < 0 {
			break
		}
		hit := j.fired[protection.Rewrite][at]
		j.rewrites = append(j.rewrites, hit)
		if hit.Mended == "" {
			return j, h.holdRewrite(j, "")
		}
		h.event.Call.Command = hit.Mended
		asked := j.fired[protection.Ask]
		j.call = h.callToJudge()
		j.fired = h.firedRules(j.call)
		j.fired[protection.Ask] = append(asked, slices.DeleteFunc(j.fired[protection.Ask], func(hit rules.Hit) bool {
			return isAmong(hit, asked)
		})...)
	}
	if j.rewrites != nil && (!h.canRewrite() || call.Destroys() || j.call.Destroys()) {
		return j, h.holdRewrite(j, h.language().T("rule.send-this", j.call.Command))
	}
	return j, dialect.Answer{}
}

func isAmong(hit rules.Hit, hits []rules.Hit) bool {
	return slices.ContainsFunc(hits, func(other rules.Hit) bool { return other.ID == hit.ID })
}

// canRewrite is false through another client's entry, which has no way to answer with a new command.
func (h *handler) canRewrite() bool {
	return !h.client.Profile().Hook.CannotRewrite && !h.event.Borrowed && h.input.Get("command").IsString()
}

// holdRewrite blocks a call that cannot be changed safely.
func (h *handler) holdRewrite(j judged, correction string) dialect.Answer {
	h.event.Call.Command = j.sent
	blocks := slices.Clone(j.rewrites)
	for i, hit := range blocks {
		blocks[i].Compiled = new(*hit.Compiled)
		blocks[i].Action = protection.Block
	}
	return h.block(blocks, correction)
}

// withRewrite adds the new command to the answer for a call that goes on, and tells the agent what changed.
func (h *handler) withRewrite(answer dialect.Answer, j judged) dialect.Answer {
	if j.rewrites == nil {
		return answer
	}
	var lines []string
	for _, hit := range j.rewrites {
		lines = append(lines, marked(hit.ID, h.messageOf(hit)))
		h.log(hooklog.Hits, hooklog.Entry{Rule: hit.ID, Action: string(protection.Rewrite), Text: j.sent})
	}
	was, is := text.Changed(j.sent, j.call.Command, changeShown)
	told := joinLines(append(lines, h.language().T("rule.rewrote", was, is))...)
	answer.Input = dialect.WithCommand(h.input, j.call.Command)
	if h.client.Profile().Hook.AdvisesLate {
		h.fault(h.memory().Keep(h.rewriteFact(), redact.Text(told)))
	} else {
		answer.Advice = joinLines(told, answer.Advice)
	}
	return answer
}

// rewriteFact holds what the agent is told of a rewrite, until the call has ended.
func (h *handler) rewriteFact() fact { return fact{"rewrote", h.event.Call.ID} }
