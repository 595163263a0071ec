package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

const (
	// A rule blocks, or warns, only if this share of the commands that it matches had failed.
	blockingShare = 0.9
	warningShare  = 0.5
	// A rule that only lessons speak for may warn about this many commands that worked.
	maxLessonWarnings = 20
	// A rule is narrowed to its own projects only if they are few and it failed often there.
	maxNarrowProjects = 2
	minNarrowFailures = 3
)

// safest takes the first draft that may block, anywhere or else in the group's
// own projects, and otherwise the first that may warn. It may be nil.
func (r replayer) safest(g *group.Group, drafts []draft) *approval.Proposal {
	var warning *approval.Proposal
	for _, d := range drafts {
		t, sound := r.try(g, d)
		if sound && t.mayBlock() {
			return t.proposal(t.draft.Action)
		}
		if sound && warning == nil && t.mayWarn() {
			warning = t.proposal(rules.Warn)
		}
	}
	for _, d := range narrowed(g, drafts) {
		t, sound := r.try(g, d)
		if sound && t.mayBlock() {
			return t.proposal(t.draft.Action)
		}
	}
	return warning
}

func narrowed(g *group.Group, drafts []draft) []draft {
	if len(g.Projects) > maxNarrowProjects {
		return nil
	}
	var all []draft
	for _, d := range drafts {
		if !d.strict && !d.silent {
			d.Projects = slices.Sorted(slices.Values(g.Projects))
			all = append(all, d)
		}
	}
	return all
}

// trial is what the stored commands say of a draft.
type trial struct {
	replay
	draft draft
	group *group.Group
}

// try replays a draft, unless it is broken or misses the group's own failures.
func (r replayer) try(g *group.Group, d draft) (t trial, sound bool) {
	d.Rule = *d.Prepared()
	if d.Check(r.Wrappers) != nil || !r.matchesEvidence(&d.Rule, g) {
		return trial{}, false
	}
	return trial{replay: r.replay(&d.Rule, d.word, d.tolerance(g)), draft: d, group: g}, true
}

func (r replayer) matchesEvidence(rule *rules.Rule, g *group.Group) bool {
	failures, matched := g.Of(record.Error), 0
	for _, failure := range failures {
		folder := r.Folders[failure.Project]
		if r.matches(rule, failure.Command, folder) || r.matches(rule, failure.Culprit, folder) {
			matched++
		}
	}
	// Two in three will do: a script can hit the same error from inside, where no rule can see it.
	return matched*3 >= len(failures)*2
}

// tolerance ends a replay as soon as the draft is beyond saving.
func (d draft) tolerance(g *group.Group) tolerance {
	switch {
	case d.silent && g.Named:
		return unlimited
	case d.strict:
		return func(failed int) int { return failed / 9 } // any more, and it is under blockingShare
	}
	return func(failed int) int { return max(failed, maxLessonWarnings) }
}

func (t trial) failedShare() float64 {
	return float64(t.Failed) / float64(max(1, t.Failed+t.Worked))
}

func (t trial) mayBlock() bool {
	if t.draft.certain {
		return true
	}
	if !t.Proven && len(t.group.Of(record.Error)) == 0 {
		return true // only lessons speak of it, and no stored command speaks against it
	}
	if len(t.draft.Projects) > 0 && t.Failed < minNarrowFailures {
		return false
	}
	return t.failedShare() >= blockingShare && !t.recovered
}

func (t trial) mayWarn() bool {
	if t.draft.strict || !t.Proven {
		return false
	}
	harmsSilently := t.draft.silent && (t.group.Named || t.Worked <= maxLessonWarnings)
	return harmsSilently || t.failedShare() >= warningShare
}

func (t trial) proposal(action rules.Action) *approval.Proposal {
	proposal := &approval.Proposal{Rule: t.draft.Rule, Replay: t.Replay}
	proposal.Action = action
	return proposal
}
