package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/wording"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// maxBriefLines bounds the lines that are approved or proposed. A session is told at most five.
const maxBriefLines = 10

// addBrief gives the best candidates for which no trigger was found a line at the start of a session.
func (p Proposer) addBrief(ranked []*group.Group, found [][]approval.Proposal, past decided) {
	lines := 0
	for _, rule := range past.existing {
		if rule.AtStart && !rule.Off {
			lines++
		}
	}
	for i, g := range ranked {
		if lines >= maxBriefLines {
			return
		}
		if !g.Candidate || len(found[i]) > 0 || len(past.standing(g)) > 0 {
			continue
		}
		d, worded := p.briefLine(g)
		if !worded || past.has(d) || slices.ContainsFunc(p.drafts(g, false), past.has) {
			continue // there is nothing to say, or the user has had a say on this mistake
		}
		found[i] = []approval.Proposal{{Rule: *d.Prepared(), Replay: p.Replay(&d.Rule)}}
		lines++
	}
}

func (p Proposer) briefLine(g *group.Group) (d draft, worded bool) {
	d.Rule = rules.Rule{ID: "inicio-" + g.ID, Action: rules.Remind, AtStart: true, Group: g.ID}
	if lesson, _ := g.OwnFix(); lesson != nil {
		d.Message = p.lessonReminder(lesson)
	} else if remedy := wording.TrapRemedy(p.Language, g); remedy != "" {
		d.Message = p.reminder(g, remedy)
	}
	// A mistake of one project is no business of the others, in every session that they start.
	if len(g.Projects) == 1 {
		d.Projects = g.Projects
	}
	return d, d.Message != ""
}
