package propose

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// fromCatalogue offers what the catalogue has for the group's trap: its rule, and a reminder for each trigger.
func fromCatalogue(p Proposer, g *group.Group) []draft {
	if g.Trap == nil {
		return nil
	}
	return slices.Concat(p.trapRule(g), p.trapTriggers(g))
}

// scatteredTraps picks one group for each trap that was met more than once, by records too different to be grouped. The
// catalogue's rule is proposed for that group.
func scatteredTraps(ranked []*group.Group) map[*group.Group]bool {
	first := map[*group.Trap]*group.Group{}
	picked := map[*group.Group]bool{}
	for _, g := range ranked {
		switch {
		case !g.Named || g.Trap.Broad || g.Subject != "":
		case first[g.Trap] == nil:
			first[g.Trap] = g
		case first[g.Trap].Count < 2:
			picked[first[g.Trap]] = true
		}
	}
	return picked
}

func (p Proposer) trapRule(g *group.Group) []draft {
	if !g.Named || g.Trap.Rule == nil {
		return nil
	}
	known := g.Trap.Rule
	rule := protection.Rule{
		ID:       g.Trap.ID,
		Pattern:  known.Pattern,
		Except:   known.Except,
		Message:  group.Title(p.Language, g) + ". " + group.TrapRemedy(p.Language, g),
		Examples: protection.Examples{Match: known.Blocks, Pass: known.Passes},
	}
	return []draft{{Rule: rule, silent: known.Silent}}
}

func (p Proposer) trapTriggers(g *group.Group) []draft {
	var all []draft
	for i, trigger := range g.Trap.Triggers {
		speaksOfIt := func(r *record.Record) bool { return knowledge.SpeaksOf(trigger, r.Problem+"\n"+r.Fix) }
		// A broad trap covers several mistakes, and this trigger may be for another of them.
		isTheMistake := g.Named && (!g.Trap.Broad || len(g.Of(record.Error)) > 0)
		if !isTheMistake && !slices.ContainsFunc(g.Of(record.Lesson), speaksOfIt) {
			continue
		}
		rule := triggerRule(trigger)
		rule.ID = triggerID(g.Trap, i)
		own := p.Language.Pick(trigger.Reminder, cmp.Or(trigger.ReminderEN, trigger.Reminder))
		rule.Message = cmp.Or(own, trapMessage(g, p.trapAdvice(g)))
		all = append(all, draft{Rule: rule, silent: g.Trap.Rule != nil && g.Trap.Rule.Silent})
	}
	return all
}

func triggerID(trap *group.Trap, i int) string {
	if i == 0 {
		return cmp.Or(trap.Triggers[i].ID, trap.ID+"-antes")
	}
	return cmp.Or(trap.Triggers[i].ID, fmt.Sprintf("%s-antes-%d", trap.ID, i+1))
}

// triggerRule is the reminder that a trigger stands for, still without an id or a message.
func triggerRule(trigger group.Trigger) protection.Rule {
	return protection.Rule{
		Tool:     trigger.Tool,
		Pattern:  trigger.Pattern,
		Content:  trigger.Content,
		Except:   trigger.Except,
		Action:   protection.Remind,
		Examples: protection.Examples{Match: trigger.Matches, Pass: trigger.Misses},
	}
}

// fromTrapError reminds after the error that the catalogue knows for the group's trap.
func fromTrapError(p Proposer, g *group.Group) []draft {
	trap := g.Trap
	if trap == nil || trap.ByClient || trap.VagueError || trap.PlainError || trap.PerProgram || !sharesTrapError(g) {
		return nil
	}
	var seen []string
	for _, r := range g.Records {
		seen = append(seen, r.Problem)
	}
	match := knowledge.Match{Trap: trap, Subject: g.Subject}
	rule := protection.Rule{
		ID:      strings.TrimSuffix(trap.ID+"-"+exactName(g.Subject, text.ID(4, g.Subject)), "-") + "-erro",
		Error:   match.ErrorPattern(seen),
		Pattern: trap.Command,
		Action:  protection.Remind,
		Message: trapMessage(g, p.trapAdvice(g)),
	}
	if rule.Error == "" {
		return nil
	}
	rule.Examples.Match = errorExamples(rule, g)
	return []draft{{Rule: rule}}
}

// sharesTrapError reports whether the trap's error fits the group. For a broad trap, which covers several mistakes, the
// group must be a repeat or state that problem.
func sharesTrapError(g *group.Group) bool {
	if !g.Trap.Broad {
		return g.Named
	}
	return g.Count >= 2 || g.Typical.Kind == record.Lesson && knowledge.IsAbout(g.Trap, g.Typical.Problem)
}

// errorExamples returns the first failure that a rule matches, from the group or else from the trap's examples.
func errorExamples(rule protection.Rule, g *group.Group) []string {
	var examples []string
	for _, r := range g.Of(record.Error) {
		example := r.Problem
		if rule.Pattern != "" {
			example = "$ " + text.Line(cmp.Or(r.Culprit, r.Command)) + "\n" + example
		}
		examples = append(examples, example)
	}
	prepared := rules.Compile(rule)
	for _, example := range append(examples, g.Trap.Matches...) {
		prepared.Examples.Match = []string{example}
		if prepared.Check(nil) == nil {
			return prepared.Examples.Match
		}
	}
	return nil
}

// hasKnownRule is true of a trap whose rule is in the catalogue or built in.
func hasKnownRule(g *group.Group) bool {
	return g.Named && (g.Trap.Rule != nil || g.Trap.BuiltInRule != "")
}

// mayBlameCommand is false where the catalogue has the rule already, or knows that no rule would help.
func mayBlameCommand(g *group.Group) bool {
	return !g.Named || !hasKnownRule(g) && !g.Trap.Environment && g.Trap.Target == record.Hook
}
