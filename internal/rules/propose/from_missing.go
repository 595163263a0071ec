package propose

import (
	"cmp"
	"regexp"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const missingProgram = "programa-ausente"

func isMissingProgram(g *group.Group) bool { return g.Named && g.Trap.ID == missingProgram }

// fromMissingProgram stops calls to a program that this machine does not have.
func fromMissingProgram(p Proposer, g *group.Group) []draft {
	if !isMissingProgram(g) || hasKnownRule(g) || len(g.Of(record.Error)) == 0 {
		return nil
	}
	program := form{head: []string{g.Subject}}
	d := program.draft(cmp.Or(p.fixOnRecord(g), p.Language.T("message.missing", program)))
	// Whoever sets the PATH, or gives the program's folder, has already dealt with it.
	d.Except = `\bPATH=|\bactivate\b|\bnvm use\b|/` + regexp.QuoteMeta(g.Subject) + `(?:\s|$)`
	d.strict = true
	d.blamed = g.Subject
	return []draft{d}
}
