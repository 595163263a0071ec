package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
)

// fromModel drafts a rule from the trigger that the user's model gave. It only reminds, since the model read untrusted
// text.
func fromModel(p Proposer, g *group.Group) []draft {
	if g.Card == nil {
		return nil
	}
	t := g.Card.Trigger
	if t.Pattern == "" || t.Match == "" || t.Pass == "" {
		return nil
	}
	rule := protection.Rule{
		ID:       newID("modelo-"+shortName(g.Card.Title), t.Pattern),
		Action:   protection.Remind,
		Message:  sentence(g.Card.Remedy, fixLimit),
		Examples: protection.Examples{Match: []string{t.Match}, Pass: []string{t.Pass}},
	}
	switch t.On {
	case group.OnCommand:
		rule.Pattern = t.Pattern
	case group.OnContent:
		rule.Content = t.Pattern
	case group.OnError:
		rule.Error = t.Pattern
	default:
		return nil
	}
	isOwn := func(project string) bool { return namesDetail(g.Card.Remedy, project, "") }
	if slices.ContainsFunc(g.Projects, isOwn) {
		rule.Projects = p.scopeOf(g.Projects...)
	}
	return []draft{{Rule: rule}}
}
