package propose

import (
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/wording"
	"jardim/internal/rules"
)

// fromCatalogue offers the rule that the catalogue has for the group's trap.
func fromCatalogue(p Proposer, g *group.Group) []draft {
	if !g.Named || g.Trap.Rule == nil {
		return nil
	}
	known := g.Trap.Rule
	rule := rules.Rule{
		ID:       g.Trap.ID,
		Pattern:  known.Pattern,
		Except:   known.Except,
		Message:  wording.Title(p.Language, g) + ". " + wording.TrapRemedy(p.Language, g),
		Examples: rules.Examples{Match: known.Blocks, Pass: known.Passes},
	}
	return []draft{{Rule: rule, silent: known.Silent}}
}

// hasKnownRule is true of a trap whose rule is in the catalogue or built in.
func hasKnownRule(g *group.Group) bool {
	return g.Named && (g.Trap.Rule != nil || g.Trap.BuiltInRule != "")
}

// mayBlameCommand is false where the catalogue has the rule already, or knows that no rule would help.
func mayBlameCommand(g *group.Group) bool {
	return !g.Named || !hasKnownRule(g) && !g.Trap.Environment && g.Trap.Target == record.Hook
}
