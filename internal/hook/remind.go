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

// MaxReminders is the most reminders for one call, counting those before it and those after it. Standing rules
// do not count: their step may not come again in the session.
const MaxReminders = 2

// remindBefore returns the reminders for a call that has not run yet. A command is blocked once, because advice would
// reach the agent only after the command ran. An edit is not blocked.
func (h *handler) remindBefore(due []rules.Hit) dialect.Answer {
	if len(due) == 0 {
		return dialect.Answer{}
	}
	command := h.event.Call.Command
	memory := h.memory()
	held := fact{"held", strings.TrimSpace(command)}
	if command != "" && memory.Has(held) {
		return dialect.Answer{} // the agent was told that a retry would pass
	}
	chosen, recorded := h.choose(due, memory)
	message := h.announce(chosen)
	if message == "" || command == "" || !recorded {
		return dialect.Answer{Advice: message}
	}
	if _, err := memory.Claim(held); err != nil {
		h.fault(err)
		return dialect.Answer{Advice: message}
	}
	return dialect.Answer{Block: message + "\n" + h.language().T("reminder.held")}
}

// memory returns this session's memory. A subagent has its own, since it has not seen what its parent was told.
func (h *handler) memory() sessionMemory {
	session := cmp.Or(h.event.Session, h.event.SessionLog)
	if session == "" {
		session = h.event.Cwd + " " + time.Now().Format(time.DateOnly)
	}
	return memoryOf(h.dirs, session, h.event.SubagentID)
}

// choose claims the first reminders that the session has not had, up to MaxReminders for the call. recorded is false if
// a claim could not be saved, in which case the reminder will be chosen again.
func (h *handler) choose(due []rules.Hit, memory sessionMemory) (chosen []rules.Hit, recorded bool) {
	recorded = true
	counted := 0
	for _, rule := range due {
		if counted == MaxReminders && !rule.Standing {
			continue
		}
		saysTheSame := func(other rules.Hit) bool { return other.Message == rule.Message }
		if slices.ContainsFunc(chosen, saysTheSame) {
			_, _ = memory.Claim(told(rule)) // or it would block the next call with the same message
			continue
		}
		won, err := h.claim(rule, memory)
		if err != nil {
			h.fault(fmt.Errorf("cannot record that reminder %s spoke: %w", rule.ID, err))
			recorded = false
		}
		if !won && err == nil {
			continue
		}
		chosen = append(chosen, rule)
		if !rule.Standing {
			counted++
		}
	}
	return chosen, recorded
}

func told(rule rules.Hit) fact { return fact{"told", rule.ID + rule.Repository} }

// claim takes one of the call's MaxReminders slots, and then the reminder. It reports whether it got both.
func (h *handler) claim(rule rules.Hit, memory sessionMemory) (won bool, err error) {
	call := h.event.Call
	if memory.Has(told(rule)) {
		return false, nil
	}
	if rule.Standing || call.ID == "" { // with no id, the events before and after the call cannot share slots
		return memory.Claim(told(rule))
	}
	for n := range MaxReminders {
		slot := append(fact{"turn", strconv.Itoa(n), call.ID, call.Command}, call.Paths...)
		free, err := memory.Claim(slot)
		if err != nil {
			return false, err
		}
		if !free {
			continue
		}
		won, err = memory.Claim(told(rule))
		if !won {
			memory.Release(slot)
		}
		return won, err
	}
	return false, nil
}
