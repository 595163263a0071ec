package propose

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

const (
	// A rule that the user asked for may forbid one call in stoppedAmong, and match one in matchedAmong.
	stoppedAmong, matchedAmong = 20, 5
	// With fewer calls than this in a rule's projects, the history says little of how work is done there.
	enoughCalls = 100
)

// proveStanding tries a draft of what the user asked for. The history is full of calls that broke such a rule and
// worked, so it shows only whether the rule acts at a real step, and not at every step.
func (p Proposer) proveStanding(s Subject, proposal *protection.Proposal) *Fault {
	var own map[string]bool
	if s.Group != nil {
		own = sessionsOf(s.Group)
	}
	t := p.replay(draft{Rule: proposal.Rule}, own, unlimited)
	proposal.Replay = t.Replay
	proposal.Action = standingAction(&proposal.Rule, p.isWaived(s), t)

	scope := rules.Compile(protection.Rule{Projects: proposal.Projects})
	commands, edits := callsIn(scope, p.Commands), callsIn(scope, p.edits)
	among := matchedAmong
	if proposal.Stops() && forbids(&proposal.Rule) && len(t.Unjudged) == 0 {
		among = stoppedAmong
	}
	if fault := t.tooWide(among, len(commands), len(edits), proposal.Stops()); fault != nil {
		return fault
	}
	if s.Line != nil || len(commands) < enoughCalls { // a written rule may never have been followed
		return nil
	}
	return p.missedStep(&proposal.Rule, edits)
}

// tooWide fails a rule that matches more than one in some number of its projects' commands, or stops as many edits.
func (t outcome) tooWide(among, commands, edits int, stops bool) *Fault {
	if t.matched*among <= max(commands, enoughCalls) && (!stops || t.Written*among <= max(edits, enoughCalls)) {
		return nil
	}
	fault := faultOf("it is too wide: it matches %d commands and %d edits", t.matched, t.Written)
	fault.Met = t.met
	return fault
}

// standingAction asks, and does not block, where the person has made exceptions. So does a ban whose call went through
// in a session where the person said nothing of it.
func standingAction(rule *protection.Rule, isWaived bool, t outcome) protection.Action {
	if rule.AtEnd() && (isWaived || rule.If.IsZero()) {
		return protection.Remind
	}
	if rule.Action == protection.Block && (isWaived || forbids(rule) && t.needless > 0) {
		return protection.Ask
	}
	return rule.Action
}

// forbids is false of a rule with a condition that the agent can meet, and then send the same call again.
func forbids(rule *protection.Rule) bool {
	mayBeMet := func(c protection.Condition) bool { return c.Key != protection.OnBranch }
	return !slices.ContainsFunc(rule.If.List(), mayBeMet)
}

func (p Proposer) isWaived(s Subject) bool {
	return s.Group != nil && slices.ContainsFunc(s.Group.Records, func(r *record.Record) bool {
		return p.waived[r.StandingRule()]
	})
}

func callsIn(scope *rules.Compiled, calls []record.Command) (within []*record.Command) {
	verdicts := map[string]bool{}
	for i := range calls {
		cwd := calls[i].Cwd
		if _, judged := verdicts[cwd]; !judged {
			verdicts[cwd] = scope.InScope(cwd)
		}
		if verdicts[cwd] {
			within = append(within, &calls[i])
		}
	}
	return within
}

// missedStep fails a rule that waits for a command or a file which its projects do not have.
func (p Proposer) missedStep(rule *protection.Rule, edits []*record.Command) *Fault {
	isOnCommand := rule.Pattern != "" && rule.ToolOrDefault() == protection.ShellTool
	if isOnCommand && !rule.Stops() && rule.If.IsZero() && !p.hasPassed(rule.Pattern, rule.Projects) {
		return faultOf("padrao matches no command that was ever run here, so it would never speak")
	}
	if rule.If.NotPassed != "" && !p.hasPassed(rule.If.NotPassed, rule.Projects) {
		return faultOf("sem_passar matches no command that has ever passed here")
	}
	for _, globs := range [][]string{rule.If.Changed, rule.If.Unchanged} {
		wasEdited := func(edit *record.Command) bool { return anyMatches(globs, edit.Text) }
		if len(globs) > 0 && len(edits) >= enoughCalls && !slices.ContainsFunc(edits, wasEdited) {
			return faultOf("no file that was ever edited here matches %q", globs)
		}
	}
	return nil
}

// hasPassed reports whether a command that a pattern matches has run in some projects, and not failed. It goes by the
// command's project, since its folder may be a worktree that is gone.
func (p Proposer) hasPassed(pattern string, folders []string) bool {
	for c := range p.history.Commands(rules.CompileForReplay(protection.Rule{Pattern: pattern}), "") {
		if !c.Outcome.IsFailure() && (len(folders) == 0 || slices.Contains(folders, p.Folders[c.Project])) {
			return true
		}
	}
	return false
}

// anyMatches tries the globs at any depth, since a worktree has another root than its project.
func anyMatches(globs []string, paths string) bool {
	for path := range strings.SplitSeq(paths, "\n") {
		matches := func(glob string) bool { return doublestar.MatchUnvalidated("**/"+glob, path) }
		if slices.ContainsFunc(globs, matches) {
			return true
		}
	}
	return false
}
