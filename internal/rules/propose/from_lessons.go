package propose

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// enoughLessons is how many of a group's records are searched for commands.
const enoughLessons = 20

// fromLessons reminds before a command that two lessons blame, or that one forbids. Most
// quoted commands are only where a mistake showed, so the fix must say how it differs.
func fromLessons(p Proposer, g *group.Group) []draft {
	if g.Count < 2 || hasKnownRule(g) {
		return nil
	}
	quotes := quotesIn(g.Records[:min(len(g.Records), enoughLessons)])
	var drafts []draft
	for _, blamed := range quotes.blamed {
		f, atFault := quotes.formOf(blamed, g.Target == record.Hook)
		if !atFault || !hasFix(blamed.lesson) {
			continue
		}
		d := f.draft(p.lessonReminder(blamed.lesson))
		d.Action = rules.Remind
		for _, better := range quotes.advised {
			d.Examples.Pass = append(d.Examples.Pass, better.text)
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// quotes are the commands that some lessons speak against, and for.
type quotes struct {
	blamed  []blamedCommand
	advised []quotedCommand
}

// blamedCommand keeps its lesson, since only that one's fix is sure to be about it.
type blamedCommand struct {
	quotedCommand
	lesson *record.Record
}

func quotesIn(lessons []*record.Record) quotes {
	var q quotes
	for _, r := range lessons {
		if r.Fix != r.Problem {
			for _, quoted := range quotedCommands(r.Problem) {
				q.blamed = append(q.blamed, blamedCommand{quoted, r})
			}
		}
		for _, quoted := range quotedCommands(r.Fix) {
			if quoted.forbidden {
				q.blamed = append(q.blamed, blamedCommand{quoted, r})
			} else {
				q.advised = append(q.advised, quoted)
			}
		}
	}
	return q
}

// formOf returns what a blamed command shares with its like, and whether that is what the fix changes.
func (q quotes) formOf(blamed blamedCommand, wantsHook bool) (f form, atFault bool) {
	alike := q.alike(blamed)
	f = commonForm(alike)
	if len(f.head) == 0 || len(f.words()) < 2 || len(alike) < 2 && !blamed.forbidden {
		return f, false
	}
	atFault = blamed.forbidden || len(f.options) > 0 || wantsHook
	rule := f.draft("").Prepared()
	for _, better := range q.advised {
		if rule.Matches(rules.NewCommand(better.text, "", nil)) {
			f.unless = added(better.text, blamed.argv)
			atFault = len(f.unless) > 0
		} else if better.replaces(f) {
			atFault = true
		}
	}
	return f, atFault
}

// alike returns the blamed commands of one program, and of one subcommand if it has them.
func (q quotes) alike(blamed blamedCommand) [][]string {
	program, hasSubcommands := blamed.argv[0], shell.MultiTools.Has(blamed.argv[0])
	var found [][]string
	for _, other := range q.blamed {
		if other.argv[0] == program && (!hasSubcommands || other.argv[1] == blamed.argv[1]) {
			found = append(found, other.argv)
		}
	}
	return found
}

// replaces reports whether a command is another way to do what f does.
func (c quotedCommand) replaces(f form) bool {
	return c.argv[0] == f.head[0] || len(f.head) > 1 && slices.Contains(c.argv, f.head[1])
}
