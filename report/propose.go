package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

const (
	// A rule blocks only if this share of the commands that it matches had failed.
	blockingShare = 0.9
	warningShare  = 0.5
	// A rule that only lessons speak for may warn about this many commands that worked.
	maxLessonWarnings = 20
	samplesShown      = 2
)

// draft is a rule to try.
type draft struct {
	rules.Rule
	// silent harm does not show as a failure, so commands that "worked" only lower it to a warning.
	silent bool
	// strict allows no narrowing and no warning: a program that is sometimes found is not at fault.
	strict bool
	// word, if known, stands whole in every command that the rule matches.
	word string
}

// tolerance says, given the failures, how many commands that worked leave the draft beyond saving.
func (d draft) tolerance(g *group.Group) func(failed int) int {
	return func(failed int) int {
		switch {
		case d.silent && g.Named:
			return math.MaxInt
		case d.strict:
			return failed / 9
		}
		return max(failed, maxLessonWarnings)
	}
}

// Propose derives a rule for each candidate that a command causes, and keeps it
// only in a form that the stored commands show to be safe.
func Propose(o *snapshot.Snapshot, existing []*rules.Rule, rejected []approval.Rejection) []approval.Proposal {
	p := page{Snapshot: o}
	candidates := o.Candidates(false)
	found := make([]*approval.Proposal, len(candidates))
	parallel.Each(len(candidates), 1, func() func(int) {
		r := newReplayer(o)
		return func(i int) {
			g := candidates[i]
			drafts := p.drafts(g)
			// The user decided on the mistake, not on one wording of its rule.
			decided := slices.ContainsFunc(drafts, func(d draft) bool { d.Group = g.ID; return approval.IsDecided(&d.Rule, existing, rejected) })
			if g.Shield.Rule != "" || decided {
				return
			}
			if proposal, safe := r.safest(g, drafts); safe {
				proposal.Group, proposal.Title, proposal.Origin = g.ID, Title(o, g), fmt.Sprintf("%s (%dx)", p.places(g, 3), g.Count)
				found[i] = &proposal
			}
		}
	})
	var all []approval.Proposal
	for _, proposal := range found {
		if proposal != nil && !slices.ContainsFunc(all, func(other approval.Proposal) bool {
			return other.ID == proposal.ID || other.Pattern == proposal.Pattern
		}) {
			all = append(all, *proposal)
		}
	}
	return all
}

// safest takes the first draft that may block, anywhere or else in the group's
// own projects, and otherwise the first that may warn.
func (r replayer) safest(g *group.Group, drafts []draft) (warning approval.Proposal, found bool) {
	for _, narrow := range []bool{false, true} {
		for _, d := range drafts {
			if narrow {
				if d.strict || d.silent || len(g.Projects) > 2 {
					continue
				}
				d.Projects = slices.Sorted(slices.Values(g.Projects))
			}
			rule := d.Prepared()
			if rule.Check(r.Wrappers) != nil || !r.matchesEvidence(rule, g) {
				continue
			}
			replay, recovered := r.replay(rule, d.word, d.tolerance(g))
			proposal := approval.Proposal{Rule: *rule, Replay: replay}
			share := float64(replay.Failed) / float64(max(1, replay.Failed+replay.Worked))
			switch {
			case !replay.Proven && len(g.Of(record.Error)) == 0, share >= blockingShare && !recovered && (!narrow || replay.Failed >= 3):
				return proposal, true
			case !found && !narrow && !d.strict && replay.Proven && (share >= warningShare || d.silent && (g.Named || replay.Worked <= maxLessonWarnings)):
				proposal.Action = rules.Warn
				warning, found = proposal, true
			}
		}
	}
	return warning, found
}

// replayer runs rules over the stored commands with the hook's own engine.
type replayer struct {
	*snapshot.Snapshot
	holding map[string][]int // the commands that hold a word
	parsed  map[string]*rules.Call
}

func newReplayer(o *snapshot.Snapshot) replayer {
	return replayer{o, map[string][]int{}, map[string]*rules.Call{}}
}

// Replay counts what one rule would have stopped among the stored commands.
func Replay(o *snapshot.Snapshot, rule *rules.Rule) approval.Replay {
	replay, _ := newReplayer(o).replay(rule, "", func(int) int { return math.MaxInt })
	return replay
}

func (r replayer) call(command, cwd string) *rules.Call {
	if r.parsed[command] == nil {
		r.parsed[command] = rules.NewCommand(command, cwd, r.Wrappers)
	}
	r.parsed[command].Cwd = cwd
	return r.parsed[command]
}

func (r replayer) matchesEvidence(rule *rules.Rule, g *group.Group) bool {
	matched, all := 0, 0
	for _, failure := range g.Of(record.Error) {
		if all++; rule.Matches(r.call(failure.Command, r.Folders[failure.Project])) || rule.Matches(r.call(failure.Culprit, r.Folders[failure.Project])) {
			matched++
		}
	}
	// A script can hit the same error from inside, where no rule can see it.
	return matched*3 >= all*2
}

// suspects returns the commands worth parsing for a rule.
func (r replayer) suspects(rule *rules.Rule, word string) []int {
	hints := rule.Hints()
	if word != "" || hints == nil {
		hints = []string{word}
	}
	var all []int
	for _, hint := range hints {
		if _, known := r.holding[hint]; !known {
			r.holding[hint] = nil
			for i := range r.Commands {
				if strings.Contains(r.Commands[i].Text, hint) {
					r.holding[hint] = append(r.holding[hint], i)
				}
			}
		}
		all = append(all, r.holding[hint]...)
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(i int) bool { return word != "" && !standsWhole(r.Commands[i].Text, word) })
}

func standsWhole(command, word string) bool {
	for from := 0; ; {
		at := strings.Index(command[from:], word)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(word)
		const edges = " \t\r\n;&|()'\"`=\\"
		if (start == 0 || strings.IndexByte(edges, command[start-1]) >= 0 || strings.HasSuffix(command[:start], "bin/")) && (end == len(command) || strings.IndexByte(edges, command[end]) >= 0) {
			return true
		}
		from = start + 1
	}
}

// replay counts what a rule would have stopped, until more commands have worked
// than tolerance allows. recovered says that the command has worked since it last failed.
func (r replayer) replay(rule *rules.Rule, word string, tolerance func(failed int) int) (result approval.Replay, recovered bool) {
	suspects := r.suspects(rule, word)
	var lastFailure int64
	for _, failures := range []bool{true, false} {
		count, samples := &result.Worked, &result.WorkedSamples
		if failures {
			count, samples = &result.Failed, &result.FailedSamples
		}
		for _, i := range suspects {
			command := &r.Commands[i]
			if command.Outcome.IsFailure() != failures || !command.Outcome.Finished() && command.Outcome != record.Running || !rule.Matches(r.call(command.Text, command.Cwd)) {
				continue
			}
			if *count++; failures {
				lastFailure = max(lastFailure, command.Time)
			} else if command.Time > lastFailure+86400 {
				recovered = true
			}
			if len(*samples) < samplesShown {
				if shown := text.Cut(text.Line(command.Text), 120); !slices.Contains(*samples, shown) {
					*samples = append(*samples, shown)
				}
			}
			if result.Worked > tolerance(result.Failed) {
				break
			}
		}
	}
	result.Proven = result.Failed+result.Worked > 0
	return result, recovered
}
