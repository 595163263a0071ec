package hook

import (
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// keepAddedLines is for clients that send an edit as the whole new file. It removes from call.Written the lines that
// the file already has, and reports whether it compared the two.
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

// rememberAdvice records which rules match the added lines. Their advice is given after the call, when the file's old
// content can no longer be read.
func (h *handler) rememberAdvice(due []rules.Hit) {
	_, err := h.memory().Claim(h.editFact(""))
	h.fault(err)
	for _, rule := range due {
		_, err := h.memory().Claim(h.editFact(rule.ID))
		h.fault(err)
	}
}

func (h *handler) matchedOnlyOldLines(rule rules.Hit) bool {
	memory := h.memory()
	return memory.Has(h.editFact("")) && !memory.Has(h.editFact(rule.ID))
}

func (h *handler) editFact(ruleID string) fact {
	return append(fact{"edit", ruleID, h.event.Call.ID, h.event.Call.Written}, h.event.Call.Paths...)
}
