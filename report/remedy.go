package report

import (
	"cmp"
	"slices"
	"strings"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

const fixLimit = 200

// bestFix returns the lesson with the strongest fix, the typical or else the latest on a tie.
func bestFix(g *group.Group) *record.Record {
	var best *record.Record
	for _, r := range g.Records {
		if r.Fix != "" && (best == nil || r.Rung > best.Rung || r.Rung == best.Rung && best != g.Typical) {
			best = r
		}
	}
	return best
}

func retried(g *group.Group) *record.Record {
	for _, r := range slices.Backward(g.Records) {
		if r.Retry != "" {
			return r
		}
	}
	return nil
}

func (p page) trapRemedy(g *group.Group) string {
	if g.Trap == nil {
		return ""
	}
	return strings.ReplaceAll(p.Language.Pick(g.Trap.Remedy, g.Trap.RemedyEN), "{}", g.Subject)
}

// Remedy says what to do about a group, as plain text on one line.
func Remedy(o *snapshot.Snapshot, g *group.Group) string {
	p := page{Snapshot: o}
	fix := bestFix(g)
	remedy := p.trapRemedy(g)
	switch {
	case remedy != "":
	case g.Typical.Kind == record.Deviation:
		if commands := p.gateCommands(g); len(commands) > 0 {
			return p.t("remedy.gates") + " `" + strings.Join(commands, "`; `") + "`"
		}
		return p.t("remedy.gates-on")
	case fix != nil && fix.Rung >= max(g.Target, record.Test) && len(g.Projects) > 1:
		others := slices.DeleteFunc(slices.Clone(g.Projects), func(name string) bool { return name == fix.Project })
		remedy = p.t("remedy.share", fix.Project, some(others, 3), len(others), shorten(fix.Fix, fixLimit))
	case fix != nil && g.Rung >= max(g.Target, record.Test):
		remedy = p.t("remedy.redo", shorten(fix.Fix, fixLimit))
	case fix != nil:
		remedy = p.t("remedy."+g.Target.String()) + " " + p.t("remedy.fix", shorten(fix.Fix, fixLimit))
	default:
		remedy = p.t("remedy." + g.Target.String())
	}
	if proposal := p.Proposal(g); proposal != nil {
		remedy += " " + p.t("remedy.approve", proposal.ID)
	} else if g.Shield.Rule != "" && !g.Shield.Installed {
		remedy += " " + p.t("remedy.install", g.Shield.Rule)
	}
	return remedy
}

// template returns the next best thing to a rule, ready to paste, or "".
func (p page) template(g *group.Group) (language, body string) {
	if g.Typical.Kind == record.Deviation || p.Proposal(g) != nil || g.Shield.Rule != "" && !g.CameBack || g.ByClient() {
		return "", ""
	}
	remedy := deploy.Remedy{
		Template: "brief", Language: p.Language.Pick("pt", "en"), ID: g.ID, Rung: g.Target.String(),
		Title: text.Line(Title(p.Snapshot, g)), Places: p.places(g, 3), Fix: text.Line(p.trapRemedy(g)),
	}
	if fix := bestFix(g); fix != nil && remedy.Fix == "" {
		remedy.Fix = shorten(fix.Fix, fixLimit)
	}
	language = "text"
	switch {
	case g.Target <= record.Checklist:
		remedy.Template = "review"
	case g.Target == record.Test:
		remedy.Template = "test"
	case g.Trap == nil && g.Target > g.Rung && g.Target != record.Hook && g.Typical.Kind == record.Lesson:
		remedy.Template, language = "validator", "sh"
	}
	return language, remedy.String()
}

// gateCommands turns on the gate that matches a deviation, in each project where it recurs.
func (p page) gateCommands(g *group.Group) []string {
	if g.Typical.Kind != record.Deviation {
		return nil
	}
	var commands []string
	for _, name := range g.Projects {
		kind, folder := gate.Execution, cmp.Or(p.Folders[name], name)
		if g.Typical.Signature == record.LeftRed {
			kind = gate.Test
		}
		if g.TimesIn(name) < 2 || len(commands) == listShown || slices.ContainsFunc(p.Gates, func(on gate.Gate) bool { return on.Kind == kind && on.Project == fsx.Real(folder) }) {
			continue
		}
		words := []string{"jardim", "portao", "ligar", string(kind), "--projeto", folder}
		if kind == gate.Test {
			words = append(words, "--comando", p.usualCheck(name, g))
		}
		commands = append(commands, text.Line(shell.Join(words...)))
	}
	return commands
}

// usualCheck is the check that the project's sessions ran most: tests before lints, and the shortest on a tie.
func (p page) usualCheck(project string, g *group.Group) string {
	type tally struct {
		role  conduct.Role
		times int
	}
	tallies, parsed := map[string]tally{}, 0
	count := func(command string) {
		for _, call := range shell.Parse(command).Calls() {
			if action := conduct.Classify(call); action.Checks() {
				check := shell.Join(call.Argv()...)
				tallies[check] = tally{action.Role, tallies[check].times + 1}
			}
		}
	}
	for _, r := range g.Records {
		if r.Project == project {
			count(r.Command)
		}
	}
	const enough = 60
	for i := len(p.Commands) - 1; i >= 0 && parsed < enough; i-- {
		if command := &p.Commands[i]; command.Project == project && command.Outcome.Finished() && text.ContainsAny(command.Text, "test", "check", "spec", "lint", "build") {
			parsed++
			count(command.Text)
		}
	}
	best := ""
	for check, t := range tallies {
		if top := tallies[best]; cmp.Or(int(t.role-top.role), t.times-top.times, len(best)-len(check), strings.Compare(best, check)) > 0 {
			best = check
		}
	}
	return cmp.Or(best, "make test")
}
