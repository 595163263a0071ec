package report

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/shell"
)

// Remedy says what to do about a group, as plain text on one line.
func Remedy(s *snapshot.Snapshot, g *group.Group) string {
	p := page{Snapshot: s}
	if commands := p.gateCommands(g); len(commands) > 0 {
		return p.t("remedy.gates") + " `" + strings.Join(commands, "`; `") + "`"
	}
	proposals := p.shownProposals(g)
	if len(proposals) == 0 {
		return p.advice(g)
	}
	key := map[snapshot.Mechanism]string{snapshot.Reminding: "remedy.remind", snapshot.Nothing: "remedy.line"}
	adopt := cmp.Or(key[s.Mechanism(g)], "remedy.approve")
	return p.advice(g) + " " + p.t(adopt, idsOf(proposals))
}

// advice is the remedy, less the proposals.
func (p page) advice(g *group.Group) string {
	advice := group.TrapRemedy(p.Language, g)
	switch lesson, fix := g.OwnFix(); {
	case advice != "" && lesson != nil:
		advice += " " + p.t("remedy.own", lesson.Project, group.Shorten(fix, group.FixLimit))
	case advice != "":
	case p.Gated[g.ID] != "":
		advice = p.t("remedy.gates-on")
	case g.Typical.Kind == record.Deviation:
		advice = p.t(cmp.Or(deviationAdvice[g.Typical.Signature], "remedy.written-rule"))
	case g.Why.Skipped != "":
		advice = p.t(cmp.Or(deviationAdvice[g.Why.Skipped], "remedy.no-check"))
	case g.Instruction() != nil && g.Said == 0:
		advice = p.t("remedy.written-rule")
	case g.Card != nil:
		advice = p.t("remedy.model", g.Card.Remedy)
	default:
		advice = p.ownRemedy(g)
	}
	if g.Shield.Rule != "" && !g.Shield.Installed && len(p.ProposalsFor(g)) == 0 {
		return advice + " " + p.t("remedy.install", g.Shield.Rule)
	}
	return advice
}

// deviationAdvice is the advice for a deviation whose gate is neither on nor proposed, or that broke a written rule.
var deviationAdvice = map[string]string{
	record.NeverRun:            "remedy.no-run",
	record.LeftRed:             "remedy.no-check",
	record.SkippedRun:          "remedy.no-run",
	record.SkippedReproduction: "remedy.reproduce",
}

// ownRemedy builds on the user's best fix, if there is one.
func (p page) ownRemedy(g *group.Group) string {
	const projectsShown = 3
	advice := p.t("remedy." + g.Target.String())
	lesson, fix := g.OwnFix()
	if lesson == nil {
		return advice
	}
	fix = group.Shorten(fix, group.FixLimit)
	strong := max(g.Target, record.Test)
	switch {
	case lesson.Rung >= strong && len(g.Projects) > 1:
		others := slices.DeleteFunc(slices.Clone(g.Projects), func(name string) bool { return name == lesson.Project })
		return p.t("remedy.share", lesson.Project, some(others, projectsShown), len(others), fix)
	case g.Rung >= strong:
		return p.t("remedy.redo", fix)
	}
	return advice + " " + p.t("remedy.fix", fix)
}

// gateCommands would turn on the gates that are offered for a group.
func (p page) gateCommands(g *group.Group) []string {
	var commands []string
	for _, offer := range first(p.GatesFor(g), mechanismsShown) {
		words := []string{"jardim", "portao", "ligar", string(offer.Kind), "--projeto", offer.Project}
		if offer.Command != "" {
			words = append(words, "--comando", offer.Command)
		}
		commands = append(commands, text.Line(shell.Join(words...)))
	}
	return commands
}
