package hook

import (
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// keepAddedLines takes the lines that a file already has out of a call, if the client sends each edit as the whole
// file. It reports whether there were any.
func (h *handler) keepAddedLines(call *rules.Call) (trimmed bool) {
	if !h.client.Profile().Hook.SendsWholeFile || call.Tool != dialect.Write || len(call.Paths) != 1 {
		return false
	}
	old, err := fsx.Read(shell.Resolve(call.Cwd, call.Paths[0]))
	if err != nil {
		return false
	}
	had := map[string]int{}
	for line := range strings.Lines(text.Characters(old)) {
		had[strings.TrimSpace(line)]++
	}
	var added strings.Builder
	for line := range strings.Lines(call.Written) {
		key := strings.TrimSpace(line)
		if had[key] > 0 {
			had[key]--
		} else {
			added.WriteString(line)
		}
	}
	call.Written = added.String()
	return true
}

// rememberAdvice records which rules match the added lines. They speak after the call, when the old lines are gone.
func (h *handler) rememberAdvice(due []*rules.Compiled) {
	_, err := h.memory().Claim(h.editFact(""))
	h.fault(err)
	for _, rule := range due {
		_, err := h.memory().Claim(h.editFact(rule.ID))
		h.fault(err)
	}
}

func (h *handler) matchedOnlyOldLines(rule *rules.Compiled) bool {
	memory := h.memory()
	return memory.Has(h.editFact("")) && !memory.Has(h.editFact(rule.ID))
}

func (h *handler) editFact(ruleID string) fact {
	return append(fact{"edit", ruleID, h.event.Call.ID, h.event.Call.Written}, h.event.Call.Paths...)
}
