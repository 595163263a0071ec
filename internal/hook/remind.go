package hook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"jardim/internal/agent/dialect"
	"jardim/internal/rules"
)

// MaxReminders is how many reminders one call gets, before and after it together.
const MaxReminders = 2

// remindBefore holds a command once, since advice would come only after it has run. An edit goes through.
func (h *handler) remindBefore(due []*rules.Compiled) dialect.Answer {
	if len(due) == 0 {
		return dialect.Answer{}
	}
	command := h.event.Call.Command
	memory := h.memory()
	held := fact{"held", strings.TrimSpace(command)}
	if command != "" && memory.Has(held) {
		return dialect.Answer{} // it was promised that it would pass
	}
	chosen, recorded := h.choose(due, memory)
	message := h.speak(chosen)
	if message == "" || command == "" || !recorded {
		return dialect.Answer{Advice: message}
	}
	if _, err := memory.Claim(held); err != nil {
		h.fault(err)
		return dialect.Answer{Advice: message}
	}
	return dialect.Answer{Block: message + "\n" + h.language().T("reminder.held")}
}

// memory gives a subagent one of its own, since it has not read what its parent was told.
func (h *handler) memory() toldLog {
	session := cmp.Or(h.event.Session, h.event.SessionLog)
	if session == "" {
		session = h.event.Cwd + " " + time.Now().Format(time.DateOnly)
	}
	return toldLogOf(h.dirs, session, h.event.SubagentID)
}

// choose claims the first reminders that the session has not had, as far as the call has room. recorded is false if
// the memory failed, and they will be chosen again.
func (h *handler) choose(due []*rules.Compiled, memory toldLog) (chosen []*rules.Compiled, recorded bool) {
	recorded = true
	for _, rule := range due {
		if len(chosen) == MaxReminders {
			break
		}
		saysTheSame := func(other *rules.Compiled) bool { return other.Message == rule.Message }
		if slices.ContainsFunc(chosen, saysTheSame) {
			_, _ = memory.Claim(told(rule)) // or it would hold the next call, to say nothing new
			continue
		}
		won, err := h.claim(rule, memory)
		if err != nil {
			h.fault(fmt.Errorf("cannot record that reminder %s spoke: %w", rule.ID, err))
			recorded = false
		}
		if won || err != nil {
			chosen = append(chosen, rule)
		}
	}
	return chosen, recorded
}

func told(rule *rules.Compiled) fact { return fact{"told", rule.ID} }

// claim takes one of the call's turns to speak, and then the reminder.
func (h *handler) claim(rule *rules.Compiled, memory toldLog) (won bool, err error) {
	call := h.event.Call
	if memory.Has(told(rule)) {
		return false, nil
	}
	if call.ID == "" {
		return memory.Claim(told(rule)) // nothing ties this event to the call's other one
	}
	for n := range MaxReminders {
		turn := append(fact{"turn", strconv.Itoa(n), call.ID, call.Command}, call.Paths...)
		free, err := memory.Claim(turn)
		if err != nil {
			return false, err
		}
		if !free {
			continue
		}
		won, err = memory.Claim(told(rule))
		if !won {
			memory.Release(turn)
		}
		return won, err
	}
	return false, nil
}
