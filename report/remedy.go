package report

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/wording"
	"jardim/internal/read/shell"
)

// Remedy says what to do about a group, as plain text on one line.
func Remedy(s *snapshot.Snapshot, g *group.Group) string {
	p := page{Snapshot: s}
	remedy := wording.TrapRemedy(s.Language, g)
	if remedy == "" && g.Typical.Kind == record.Deviation {
		return p.gateRemedy(g)
	}
	if remedy == "" {
		remedy = p.ownRemedy(g)
	}
	if proposal := s.Proposal(g); proposal != nil {
		return remedy + " " + p.t("remedy.approve", proposal.ID)
	}
	if g.Shield.Rule != "" && !g.Shield.Installed {
		return remedy + " " + p.t("remedy.install", g.Shield.Rule)
	}
	return remedy
}

// ownRemedy builds on the user's best fix, if there is one.
func (p page) ownRemedy(g *group.Group) string {
	const projectsShown = 3
	advice := p.t("remedy." + g.Target.String())
	lesson := g.BestFix()
	if lesson == nil {
		return advice
	}
	fix := wording.Shorten(lesson.Fix, wording.FixLimit)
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

func (p page) gateRemedy(g *group.Group) string {
	commands := p.gateCommands(g)
	if len(commands) == 0 {
		return p.t("remedy.gates-on")
	}
	return p.t("remedy.gates") + " `" + strings.Join(commands, "`; `") + "`"
}

// gateCommands would turn on the gates that are offered for a group.
func (p page) gateCommands(g *group.Group) []string {
	var commands []string
	for _, offer := range p.GateOffers[g.ID] {
		words := []string{"jardim", "portao", "ligar", string(offer.Kind), "--projeto", offer.Project}
		if offer.Command != "" {
			words = append(words, "--comando", offer.Command)
		}
		commands = append(commands, text.Line(shell.Join(words...)))
	}
	return commands
}
