package propose

import (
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
	said := p.fixOnRecord(g)
	if said.isEmpty() || len(said.projects) > 0 {
		said = advice{message: p.Language.T("message.missing", g.Subject)}
	}
	return []draft{missingProgramRule(g.Subject, said)}
}

func missingProgramRule(program string, said advice) draft {
	d := form{head: []string{program}}.draft(said)
	// A call that sets PATH, or gives the program's folder, may well find the program.
	d.Except = `\bPATH=|\bactivate\b|\bnvm use\b|/` + regexp.QuoteMeta(program) + `(?:\s|$)`
	d.onlyBlocks, d.everywhere = true, true
	d.blamed = program
	return d
}
