package propose

import (
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/instructions"
)

// fromCorrections drafts a rule from a ban that the user repeated: "I told you not to push". It only reminds, in the
// projects where that was said, since the ban may have been meant for that day.
func fromCorrections(p Proposer, g *group.Group) []draft {
	said, bans := restatedIn(g)
	if said == nil || said.Broke != nil { // the instruction line gets its own rule
		return nil
	}
	rule := banRule(bans, "")
	rule.ID = newID(shortName(bans[0].Text), g.ID)
	rule.Action = protection.Remind
	rule.Message = p.Language.T("instruction.said", sentence(said.Problem, fixLimit))
	rule.Projects = p.scopeOf(g.Projects...)
	if said.Confined || namesDetail(said.Problem, said.Project, "") {
		rule.Projects = p.scopeOf(said.Project)
	}
	return []draft{{Rule: rule, certain: true}}
}

// restatedIn returns the latest correction that repeats a ban, and what it bans. It repeats one if it says so, or if
// another session had the same ban.
func restatedIn(g *group.Group) (*record.Record, []record.Ban) {
	var latest *record.Record
	var restated []record.Ban
	firstSaidIn := map[string]string{}
	for _, r := range g.Of(record.Correction) {
		if !r.StatesRule() {
			continue
		}
		bans, again := instructions.Said(r.Problem)
		var repeated []record.Ban
		for _, b := range bans {
			session, known := firstSaidIn[b.Text]
			if !known {
				firstSaidIn[b.Text] = r.Session
			}
			if again || known && session != r.Session {
				repeated = append(repeated, b)
			}
		}
		if repeated != nil {
			latest, restated = r, alike(repeated)[0]
		}
	}
	return latest, restated
}
