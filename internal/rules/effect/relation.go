package effect

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/propose"
)

// relation is how far a rule is about a group.
type relation int

const (
	unrelated relation = iota
	partial
	// whole is a rule that matches every command that the group had when the rule began.
	whole
)

// matcher tries one rule on the commands of records.
type matcher struct {
	rule     *rules.Compiled
	hints    []string
	folders  map[string]string
	wrappers []string
}

func newMatcher(rule *rules.Compiled, folders map[string]string, wrappers []string) matcher {
	return matcher{rule: rule, hints: rule.Hints(), folders: folders, wrappers: wrappers}
}

func (m matcher) mayMatch(s string) bool { return m.hints == nil || text.ContainsAny(s, m.hints...) }

func (m matcher) matches(command, project string) bool {
	return m.mayMatch(command) && m.rule.Matches(rules.NewCommand(command, m.folders[project], m.wrappers))
}

func (m matcher) relationTo(g *group.Group, since string) relation {
	if !m.rule.If.IsZero() {
		return m.conditionalRelationTo(g)
	}
	failures := m.tryFailures(g, since)
	matchesMost := failures.matched > 0 && failures.matched*2 >= failures.all
	if !matchesMost && !m.wasMadeFor(g) && !slices.ContainsFunc(g.Records, m.isQuotedBy) {
		return unrelated
	}
	if failures.missedBefore || failures.matched == 0 && failures.all > 0 {
		return partial
	}
	return whole
}

// conditionalRelationTo goes by names, since a failure that matches the trigger may not have met the conditions. A
// check of the disk is proposed under any group that has its failure, so only its own trap counts.
func (m matcher) conditionalRelationTo(g *group.Group) relation {
	if g.Named && g.Trap.ID == m.rule.ID || m.rule.If.Disk == "" && m.rule.Group != "" && g.Is(m.rule.Group) {
		return whole
	}
	return unrelated
}

// wasMadeFor is true of a rule that names the group or its trap, and of the user's own rule for a known trap.
func (m matcher) wasMadeFor(g *group.Group) bool {
	if m.rule.Group != "" && g.Is(m.rule.Group) {
		return true
	}
	if !g.Named {
		return false
	}
	if g.Trap.ID == m.rule.ID || g.Trap.BuiltInRule == m.rule.ID {
		return true
	}
	known := g.Trap.Rule
	return known != nil && len(known.Blocks) > 0 && m.matches(known.Blocks[0], g.Projects[0])
}

// isQuotedBy is true of a lesson that blames a command which the rule matches.
func (m matcher) isQuotedBy(r *record.Record) bool {
	if r.Kind != record.Lesson || !strings.Contains(r.Problem, "`") || !m.mayMatch(r.Problem) {
		return false
	}
	return slices.ContainsFunc(propose.QuotedCommands(r), func(command string) bool {
		return m.matches(command, r.Project)
	})
}

// failureTally is how a rule does on a group's failed commands.
type failureTally struct {
	all, matched int
	missedBefore bool // it misses a failure from before it began
}

func (m matcher) tryFailures(g *group.Group, since string) failureTally {
	var tally failureTally
	for _, r := range g.Records {
		if r.Kind != record.Error || r.Command == "" || r.Class == record.Noise {
			continue
		}
		tally.all++
		if m.matches(r.Command, r.Project) {
			tally.matched++
		} else if r.Date <= since {
			tally.missedBefore = true
		}
	}
	return tally
}
