package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules/approval"
)

// maxBriefLines bounds the lines that are approved or proposed. A session is told at most five.
const maxBriefLines = 10

// addBrief gives the best candidates for which no trigger was found a line at the start of a session.
func (p Proposer) addBrief(ranked []*group.Group, found [][]protection.Proposal, decided approval.Decided) {
	lines := 0
	for _, rule := range decided.Rules {
		if rule.AtStart && !rule.Off {
			lines++
		}
	}
	for i, g := range ranked {
		if lines >= maxBriefLines {
			return
		}
		if !g.Candidate || len(found[i]) > 0 || len(rulesFor(g, decided)) > 0 {
			continue
		}
		d, worded := p.briefLine(g)
		if !worded || decided.Has(&d.Rule) || anyDecided(p.drafts(g, false), decided) {
			continue // there is no advice, or the user has already decided on this mistake
		}
		found[i] = []protection.Proposal{*newProposal(d.Rule, p.Replay(d.Rule))}
		lines++
	}
}

// briefLine drafts a line of the brief, for the projects that had the mistake only.
func (p Proposer) briefLine(g *group.Group) (d draft, worded bool) {
	var said advice
	if g.Said > 0 {
		said.message = sentence(group.Title(p.Language, g), fixLimit)
	} else if lesson, fix := g.OwnFix(); !group.IsDescription(fix) && group.Gist(fix, fixLimit) != "" {
		said = p.briefAdvice(g, lesson)
	} else if g.Named {
		said.message = group.TrapRemedy(p.Language, g)
	}
	if said.isEmpty() {
		return d, false
	}
	d.Rule = said.on(protection.Rule{ID: "inicio-" + g.ID, Action: protection.Remind, AtStart: true, Group: g.ID})
	d = p.inOwnProjects(p.confined(d, g), g)
	open := p.scopeOf(g.OpenProjects()...)
	d.Projects = slices.DeleteFunc(d.Projects, func(folder string) bool { return !slices.Contains(open, folder) })
	if len(d.Projects) == 0 {
		return d, false
	}
	return p.withoutParents(d)
}

// briefAdvice puts the problem before the fix, since at a session's start no call shows the problem.
func (p Proposer) briefAdvice(g *group.Group, lesson *record.Record) advice {
	if len(g.Projects) == 1 || !fitsOtherProjects(lesson, "") || namesDetail(lesson.Problem, lesson.Project, "") {
		return p.ownAdvice(g, lesson)
	}
	fix, problem := sentence(group.FixIn(lesson), fixLimit), sentence(lesson.Problem, problemLimit)
	return advice{message: p.Language.T("message.against", fix, problem)}
}
