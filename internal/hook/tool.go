package hook

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/record"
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

func (h *handler) beforeTool() int {
	fired := h.matching()
	reasons := func(action rules.Action) string {
		var lines []string
		for _, rule := range fired[action] {
			lines = append(lines, marked(rule.ID, Message(rule, h.language())))
			h.log(hooklog.Hits, rule.ID, string(action), cmp.Or(h.command, strings.Join(h.paths, " ")))
		}
		return strings.Join(lines, "\n")
	}
	refuse := func(reason string) int {
		fmt.Fprintln(h.stderr, reason)
		return blocked
	}
	if len(fired[rules.Block]) > 0 {
		return refuse(reasons(rules.Block))
	}
	if len(fired[rules.Ask]) > 0 && h.client == transcript.Codex {
		// Codex treats "ask" as a failed hook and runs the call.
		return refuse(reasons(rules.Ask) + "\n" + h.language().T("rule.ask-codex"))
	}
	keeper := h.keeper()
	keeper.Begin()
	if reason := keeper.BeforeCommand(h.command, h.description); reason != "" {
		h.log(hooklog.Hits, "portao:"+string(gate.Prediction), string(rules.Block), h.command)
		return refuse(marked(string(gate.Prediction), reason))
	}
	h.note(keeper)
	// Never "allow": that would skip the user's own permission prompt.
	if len(fired[rules.Ask])+len(fired[rules.Warn]) > 0 {
		tool := &toolAnswer{Event: h.name, Reason: reasons(rules.Ask), Context: reasons(rules.Warn)}
		if tool.Reason != "" {
			tool.Decision = "ask"
		}
		h.reply(answer{ToUser: tool.Context, Tool: tool})
	}
	return pass
}

func (h *handler) matching() map[rules.Action][]*rules.Rule {
	if h.command == "" && len(h.paths) == 0 {
		return nil
	}
	if shell.TooComplex(h.command) {
		h.fault(fmt.Errorf("a command over %d MB or %d levels of nesting was not judged", shell.MaxBytes>>20, shell.MaxNesting))
	}
	call := rules.NewCommand(h.command, h.cwd, h.settings.Wrappers)
	call.Tool = h.tool
	for _, path := range h.paths {
		call.Paths = append(call.Paths, strings.TrimPrefix(path, source.Removed))
	}
	all, faults := rules.LoadFor(h.dirs, call)
	for _, fault := range faults {
		h.fault(fault)
	}
	var fired map[rules.Action][]*rules.Rule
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
		if verdict.Result == rules.Matched || verdict.Result == rules.OutOfScope && h.inWorktreeOf(rule) {
			if fired == nil {
				fired = map[rules.Action][]*rules.Rule{}
			}
			fired[rule.Does()] = append(fired[rule.Does()], rule)
		}
	}
	return fired
}

func (h *handler) inWorktreeOf(rule *rules.Rule) bool {
	_, main := project.Repository(h.cwd, "")
	return main != "" && rule.InScope(main)
}

// note tells the gates of an edit or a command.
func (h *handler) note(keeper *gate.Keeper) {
	step := source.Step{CallID: h.callID, Cwd: h.cwd, Outcome: record.Unknown}
	switch {
	case h.background:
	case h.command != "":
		step.Kind, step.Text = source.Shell, h.command
		keeper.Note(step)
	case text.List("Write Edit MultiEdit NotebookEdit apply_patch").Has(h.tool) && h.name != "PostToolUseFailure":
		step.Kind, step.Text = source.Edit, strings.Join(h.paths, "\n")
		keeper.Note(step)
	}
}
