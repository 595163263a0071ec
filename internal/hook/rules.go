package hook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// rulesTimeout limits the time for all the rules together. pattern.TimeLimit limits each one.
const rulesTimeout = 2 * time.Second

// Message returns what a rule tells the agent.
func Message(rule *protection.Rule, language say.Language) string {
	if rule.File == "" && rule.Message == "" {
		return language.T("rule." + rule.ID)
	}
	return cmp.Or(rule.Message, language.T("rule.silent"))
}

// firedRules returns the rules that act on the call, by action. Reminders are sorted most specific first.
func (h *handler) firedRules(call *rules.Call) map[protection.Action][]rules.Hit {
	return byAction(h.acting(h.matching(call), call), call.Cwd)
}

func byAction(hits []rules.Hit, cwd string) map[protection.Action][]rules.Hit {
	fired := map[protection.Action][]rules.Hit{}
	for _, hit := range hits {
		fired[hit.Does()] = append(fired[hit.Does()], hit)
	}
	rules.SortBySpecificity(fired[protection.Remind], cwd)
	return fired
}

func (h *handler) matching(call *rules.Call) (matched []rules.Hit) {
	if call.Command == "" && len(call.Paths)+len(call.Arguments) == 0 && call.Failure == "" {
		return nil
	}
	all, faults := rules.LoadFor(h.dirs, call)
	for _, fault := range faults {
		h.noteBroken(fault)
	}
	start := time.Now()
	for _, rule := range all {
		// After a failure only the rules about errors apply. The others were checked before the call.
		if rule.Off || (call.Failure != "" && rule.Error == "") {
			continue
		}
		verdict, err := rule.Judge(call)
		if err != nil {
			h.noteBroken(rule.Warning(err))
			if time.Since(start) > rulesTimeout {
				break
			}
		}
		if verdict.Result == rules.Matched {
			matched = append(matched, rules.Hit{Compiled: rule, Text: verdict.Text})
		}
	}
	return matched
}

func (h *handler) callToJudge() *rules.Call {
	sent := h.event.Call
	cwd := h.event.Cwd
	if sent.Folder != "" {
		cwd = shell.Resolve(cwd, sent.Folder)
	}
	call := rules.NewCommandFor(sent.Tool, sent.Command, cwd, h.settings.Wrappers)
	if len(sent.Command) > shell.MaxNesting && len(call.Runs()) == 0 && shell.TooComplex(sent.Command) {
		const message = "a command over %d MB or %d levels of nesting was not judged"
		h.fault(fmt.Errorf(message, shell.MaxBytes>>20, shell.MaxNesting))
	}
	call.Tool, call.Input = sent.Tool, h.input
	for _, argument := range sent.Arguments {
		call.Arguments = append(call.Arguments, text.NFC(argument))
	}
	call.Written = sent.Written
	call.Files = sent.Files
	for _, path := range sent.Paths {
		call.Paths = append(call.Paths, strings.TrimPrefix(path, record.RemovedPath))
	}
	return call
}

// announce logs that the rules fired, and returns their messages, one per line.
func (h *handler) announce(fired []rules.Hit) string {
	var lines []string
	for _, rule := range fired {
		lines = append(lines, marked(rule.ID, h.messageOf(rule)))
		subject := cmp.Or(h.event.Call.Command, strings.Join(h.event.Call.Paths, " "), h.event.Call.Tool)
		h.log(hooklog.Hits, hooklog.Entry{Rule: rule.ID, Action: string(rule.Does()), Text: subject})
	}
	return strings.Join(lines, "\n")
}

// messageOf returns a rule's message, and after it what its conditions found.
func (h *handler) messageOf(hit rules.Hit) string {
	return text.Visible(joinLines(Message(&hit.Rule, h.language()), hit.Detail))
}

// block stops the call for some rules, and tells only the user how to lift them. more is added for the agent.
func (h *handler) block(fired []rules.Hit, more string) dialect.Answer {
	ids := make([]string, len(fired))
	for i, hit := range fired {
		ids[i] = hit.ID
	}
	notice := h.language().T("rule.lift", text.Line(shell.Join(ids...)))
	return dialect.Answer{Block: joinLines(h.announce(fired), more), Notice: notice}
}

// joinLines joins the parts that are not empty.
func joinLines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

// noteBroken logs an error in the user's rules or gates, and keeps it for withBrokenRules.
func (h *handler) noteBroken(err error) {
	if err != nil {
		h.fault(err)
		h.broken = append(h.broken, text.Line(err.Error()))
	}
}

// withBrokenRules adds a warning, once in a session, that a rule or gate is broken. It goes to the agent as well as the
// user, since not every client shows a notice.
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

// takesAdvice reports whether the client passes advice on to the agent at this event.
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
