package hook

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/source"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
	"jardim/internal/setup/project"
)

// rulesPatience bounds all the rules together, as pattern.TimeLimit bounds each.
const rulesPatience = 2 * time.Second

// Message returns what a rule tells the agent.
func Message(rule *rules.Rule, language say.Language) string {
	if rule.File == "" && rule.Message == "" {
		return language.T("rule." + rule.ID)
	}
	return cmp.Or(rule.Message, language.T("rule.silent"))
}

// firedRules returns the rules that match the call, by what they do.
func (h *handler) firedRules() map[rules.Action][]*rules.Rule {
	var fired map[rules.Action][]*rules.Rule // the first map is slow to make, and most calls need none
	for _, rule := range h.matching() {
		if fired == nil {
			fired = map[rules.Action][]*rules.Rule{}
		}
		fired[rule.Does()] = append(fired[rule.Does()], rule)
	}
	return fired
}

func (h *handler) matching() (matched []*rules.Rule) {
	if h.event.Call.Command == "" && len(h.event.Call.Paths) == 0 {
		return nil
	}
	call := h.callToJudge()
	all, faults := rules.LoadFor(h.dirs, call)
	for _, fault := range faults {
		h.fault(fault)
	}
	start := time.Now()
	for _, rule := range all {
		if rule.Off {
			continue
		}
		verdict, err := rule.Judge(call)
		if err != nil {
			h.fault(text.Warning{File: rule.File, Line: rule.Line, Message: "rule " + rule.ID + ": " + err.Error()})
			if time.Since(start) > rulesPatience {
				break
			}
		}
		if verdict.Result == rules.Matched || (verdict.Result == rules.OutOfScope && h.inWorktreeOf(rule)) {
			matched = append(matched, rule)
		}
	}
	return matched
}

func (h *handler) callToJudge() *rules.Call {
	sent := h.event.Call
	if shell.TooComplex(sent.Command) {
		const message = "a command over %d MB or %d levels of nesting was not judged"
		h.fault(fmt.Errorf(message, shell.MaxBytes>>20, shell.MaxNesting))
	}
	call := rules.NewCommand(sent.Command, h.event.Cwd, h.settings.Wrappers)
	call.Tool = sent.Tool
	for _, path := range sent.Paths {
		call.Paths = append(call.Paths, strings.TrimPrefix(path, source.Removed))
	}
	return call
}

func (h *handler) inWorktreeOf(rule *rules.Rule) bool {
	_, main := project.Repository(h.event.Cwd, "")
	return main != "" && rule.InScope(main)
}

// speak logs that the rules fired, and returns their messages, one to a line.
func (h *handler) speak(fired []*rules.Rule) string {
	var lines []string
	for _, rule := range fired {
		lines = append(lines, marked(rule.ID, Message(rule, h.language())))
		subject := cmp.Or(h.event.Call.Command, strings.Join(h.event.Call.Paths, " "))
		h.log(hooklog.Hits, hooklog.Entry{Rule: rule.ID, Action: string(rule.Does()), Text: subject})
	}
	return strings.Join(lines, "\n")
}
