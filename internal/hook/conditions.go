package hook

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"jardim/internal/agent"
	"jardim/internal/agent/dialect"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/condition"
)

// acting returns the matching rules that the user has not lifted, and whose conditions hold.
func (h *handler) acting(matched []rules.Hit, call *rules.Call) (acting []rules.Hit) {
	if len(matched) == 0 {
		return nil
	}
	lifts, err := rules.ReadLifts(h.dirs)
	h.fault(err)
	for _, hit := range matched {
		isOriginal := func(own rules.Hit) bool { return hit.IsCopyOf(&own.Rule) }
		if lifts.Has(hit.ID) || slices.ContainsFunc(acting, isOriginal) || !h.hasSoundConditions(hit.Compiled) {
			continue
		}
		if result := h.now().Judge(hit, call); h.acts(result) {
			acting = append(acting, result.Hit)
		}
	}
	return acting
}

func (h *handler) hasSoundConditions(rule *rules.Compiled) bool {
	err := rule.CheckConditions()
	if err != nil {
		h.noteBroken(rule.Warning(err))
	}
	return err == nil
}

// acts logs, for doctor, why a condition could not be judged.
func (h *handler) acts(result condition.Result) bool {
	for _, finding := range result.Findings {
		if finding.Fault != nil {
			h.fault(fmt.Errorf("rule %s: %s could not be judged: %w", result.ID, finding.Key, finding.Fault))
		}
	}
	return result.Acts
}

// now returns what this event's conditions are judged against.
func (h *handler) now() *condition.Situation {
	if h.situation == nil {
		limit := condition.ProbeTime
		if h.event.Moment == dialect.Stop {
			limit = condition.ProbeTimeAtEnd
		}
		h.situation = &condition.Situation{
			Wrappers:  h.settings.Wrappers,
			Past:      []iter.Seq[record.Step]{h.journal().Steps(), condition.TranscriptSteps(h.event.OwnLog)},
			ProbesEnd: time.Now().Add(limit),
		}
	}
	return h.situation
}

// journal holds the steps of the whole session, its subagents' too.
func (h *handler) journal() condition.Journal {
	return condition.JournalOf(h.dirs, cmp.Or(h.event.Session, h.event.SessionLog, h.event.Cwd))
}

// addToJournal records a call that has ended, if some rule depends on what the session does.
func (h *handler) addToJournal() {
	folders := func() []string { return append(h.callToJudge().Folders(), h.event.Cwd) }
	following, _ := rules.LoadFollowing(h.dirs, folders) // faults were reported before the call
	if len(following) == 0 {
		return
	}
	call := h.event.Call
	step := record.Step{Kind: record.OtherTool, Tool: call.Tool, Cwd: h.event.Cwd, Outcome: call.Outcome}
	switch {
	case call.Command != "":
		step.Kind, step.Text, step.Cwd = record.ShellCall, call.Command, rules.Resolve(step.Cwd, call.Folder)
		step.Outcome = h.outcomeFor(following)
	case agent.IsEditor(call.Tool):
		step.Kind, step.Text = record.EditCall, strings.Join(call.Paths, "\n")
	case mayWriteAnywhere(call):
		step.Kind = record.Helper
	}
	h.fault(h.journal().Add(step))
}

// outcomeFor finds out whether a command failed only if some rule waits for it to pass, since that may read a log.
func (h *handler) outcomeFor(following []*rules.Compiled) record.Outcome {
	call := h.event.Call
	awaits := func(rule *rules.Compiled) bool { return rule.If.NotPassed != "" && rule.MayPass(call.Command) }
	switch {
	case call.Background:
		return record.Running
	case slices.ContainsFunc(following, awaits) && h.failed():
		return record.Failed
	}
	return call.Outcome
}

func mayWriteAnywhere(call dialect.Call) bool {
	return call.Delegates || strings.HasPrefix(strings.ToLower(call.Tool), "mcp")
}
