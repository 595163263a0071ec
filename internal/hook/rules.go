package hook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// rulesPatience bounds all the rules together, as pattern.TimeLimit bounds each.
const rulesPatience = 2 * time.Second

// Message returns what a rule tells the agent.
func Message(rule *protection.Rule, language say.Language) string {
	if rule.File == "" && rule.Message == "" {
		return language.T("rule." + rule.ID)
	}
	return cmp.Or(rule.Message, language.T("rule.silent"))
}

// firedRules returns the rules that match the call, by what they do. The most specific reminder is the first.
func (h *handler) firedRules(call *rules.Call) map[protection.Action][]*rules.Compiled {
	var fired map[protection.Action][]*rules.Compiled // the first map is slow to make, and most calls need none
	hits := h.matching(call)
	isReminder := func(hit rules.Hit) bool { return hit.Does() == protection.Remind }
	reminders := slices.DeleteFunc(slices.Clone(hits), func(hit rules.Hit) bool { return !isReminder(hit) })
	rules.SortBySpecificity(reminders, call.Cwd)
	for _, hit := range append(slices.DeleteFunc(hits, isReminder), reminders...) {
		if fired == nil {
			fired = map[protection.Action][]*rules.Compiled{}
		}
		fired[hit.Does()] = append(fired[hit.Does()], hit.Compiled)
	}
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
		// Once a call has failed, the rules that judge it beforehand have had their say.
		if rule.Off || (call.Failure != "" && rule.Error == "") {
			continue
		}
		verdict, err := rule.Judge(call)
		if err != nil {
			message := "rule " + rule.ID + ": " + err.Error()
			h.noteBroken(text.Warning{File: rule.File, Line: rule.Line, Message: message})
			if time.Since(start) > rulesPatience {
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
	call.Tool = sent.Tool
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

// speak logs that the rules fired, and returns their messages, one to a line.
func (h *handler) speak(fired []*rules.Compiled) string {
	var lines []string
	for _, rule := range fired {
		lines = append(lines, marked(rule.ID, text.Visible(Message(&rule.Rule, h.language()))))
		subject := cmp.Or(h.event.Call.Command, strings.Join(h.event.Call.Paths, " "), h.event.Call.Tool)
		h.log(hooklog.Hits, hooklog.Entry{Rule: rule.ID, Action: string(rule.Does()), Text: subject})
	}
	return strings.Join(lines, "\n")
}

// joinLines leaves out the parts that are empty.
func joinLines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
