package propose

import (
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/instructions"
)

// fromCorrections takes a rule that the user had to say again: "I told you not to push". It
// only reminds, in the projects where it was said, since what is said in a session may be meant for that day.
func fromCorrections(p Proposer, g *group.Group) []draft {
	said, bans := restatedIn(g)
	if said == nil || said.Broke != nil { // the written line has a rule of its own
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

// restatedIn returns the latest correction that forbids something again, by its own
// word or after another session's, with what it forbids.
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
