package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

//go:embed templates.tmpl
var templatesFile string

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Parse(templatesFile))
})

// blanks fill a template. Each is one line.
type blanks struct{ ID, Title, Fix, Places, Rung string }

// templates returns a text to paste for each top candidate that no rule stops.
func (p page) templates() section {
	var parts []string
	for i, g := range p.top() {
		if syntax, body := p.template(g); body != "" {
			parts = append(parts, fmt.Sprintf("**%d.** %s", i+1, p.title(g)), fence(syntax, body))
		}
	}
	return section{p.t("ready"), paragraphs(parts...)}
}

func (p page) template(g *group.Group) (syntax, body string) {
	if p.isStopped(g) {
		return "", ""
	}
	name, syntax := templateFor(g)
	fix := text.Line(group.TrapRemedy(p.Language, g))
	if _, own := g.OwnFix(); fix == "" {
		fix = group.Shorten(own, group.FixLimit)
	}
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, name+p.Language.Pick(".pt", ".en"), blanks{
		ID:     g.ID,
		Title:  text.Line(group.Title(p.Language, g)),
		Fix:    fix,
		Places: group.Places(p.Folders, g),
		Rung:   g.Target.String(),
	})
	if err != nil {
		panic(err) // the templates are embedded, and every one is tested
	}
	return syntax, out.String()
}

// isStopped is true of a group that a gate, a block or the client stops, or would once approved. A reminder does not.
func (p page) isStopped(g *group.Group) bool {
	ruleHolds := g.Shield.Rule != "" && !g.CameBack
	wouldStop := slices.ContainsFunc(p.ProposalsFor(g), func(proposal *protection.Proposal) bool {
		return !proposal.IsReminder()
	})
	return ruleHolds || wouldStop || g.Typical.Kind == record.Deviation || g.ByClient()
}

func templateFor(g *group.Group) (name, syntax string) {
	ownLesson := g.Trap == nil && g.Typical.Kind == record.Lesson
	switch {
	case g.Target <= record.Checklist:
		return "review", "text"
	case g.Target == record.Test:
		return "test", "text"
	case ownLesson && g.Target > g.Rung && g.Target != record.Hook:
		return "validator", "sh"
	}
	return "brief", "text"
}
