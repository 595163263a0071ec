package propose

import (
	"slices"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/verify/conduct"
)

// fromFailures drafts rules for the part of a command that a group's failures share. A draft may block only if the
// error names that part. If only the retry points to it, the draft reminds.
func fromFailures(p Proposer, g *group.Group) []draft {
	if g.Count < 2 || !mayBlameCommand(g) || isMissingProgram(g) {
		return nil
	}
	fix := p.fixOnRecord(g)
	var drafts []draft
	for _, f := range failingForms(g) {
		d := f.draft(fix)
		if fix.isEmpty() {
			d.Message, d.onlyBlocks = p.Language.T("message.failed", f), true
		}
		if len(d.Projects) == 0 && !isGeneral(f.String(), g.Typical.Project) {
			d = p.inOwnProjects(d, g)
		}
		if retried := g.Retried(); retried != nil {
			d.Examples.Pass = []string{retried.Retry}
		}
		switch {
		case f.isBlamedIn(g):
			d.blamed = f.suspect
		case !fix.isEmpty():
			d.Action = protection.Remind
		default:
			continue
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// isBlamedIn reports whether an error names a word. The program's own name does not count, since it starts every
// message.
func (f form) isBlamedIn(g *group.Group) bool {
	namesIt := func(failure *record.Record) bool { return blames(failure.Problem, f.suspect) }
	return f.suspect != "" && f.suspect != f.head[0] && slices.ContainsFunc(g.Of(record.Error), namesIt)
}

func failingForms(g *group.Group) []form {
	common := commonForm(culprits(g))
	if len(common.head) == 0 {
		return nil
	}
	if forms := common.around(blame(g)); len(forms) > 0 {
		return forms
	}
	if forms := common.without(addedByRetry(g)); len(forms) > 0 {
		return forms
	}
	if failsInOrdinaryUse(common.head) {
		return nil
	}
	return common.around(func(word string) bool {
		return isOption(word) && form{head: common.head, suspect: word}.isBlamedIn(g)
	})
}

// culprits returns each distinct command that failed.
func culprits(g *group.Group) [][]string {
	var commands [][]string
	seen := map[string]bool{"": true}
	for _, r := range g.Of(record.Error) {
		if seen[r.Culprit] {
			continue
		}
		seen[r.Culprit] = true
		if argv := argvOf(r.Culprit); len(argv) > 0 {
			commands = append(commands, argv)
		}
	}
	return commands
}

// blame returns the test for a word that is at fault: the one that the error
// names, or else any that the retry dropped.
func blame(g *group.Group) func(word string) bool {
	if _, named, _ := strings.Cut(g.Subject, " "); named != "" {
		return func(word string) bool {
			return strings.EqualFold(strings.TrimLeft(word, "-"), strings.TrimLeft(named, "-"))
		}
	}
	var retry []string
	if retried := g.Retried(); retried != nil {
		retry = argvOf(retried.Retry)
	}
	return func(word string) bool { return retry != nil && !hasWord(retry, word) }
}

func addedByRetry(g *group.Group) []string {
	retried := g.Retried()
	if retried == nil {
		return nil
	}
	return added(retried.Retry, strings.Fields(retried.Culprit))
}

// failsInOrdinaryUse is true of checks and searches, for which failing is a normal result.
func failsInOrdinaryUse(head []string) bool {
	return conduct.CheckRole("", strings.Join(head, " ")) != conduct.Inert || shell.OnlyReads(head[0])
}

func (f form) subcommand() []string { return f.head[:min(len(f.head), 2)] }

// around returns the forms that hold a blamed word, the shortest first.
func (f form) around(blamed func(word string) bool) []form {
	var forms []form
	if at := slices.IndexFunc(f.head, blamed); at >= 0 {
		for end := at + 1; end <= len(f.head); end++ {
			forms = append(forms, form{head: f.head[:end], suspect: f.head[at]})
		}
	}
	for _, option := range f.options {
		if blamed(option) {
			only := []string{option}
			forms = append(forms,
				form{head: f.subcommand(), options: only, suspect: option},
				form{head: f.head, options: only, suspect: option},
			)
		}
	}
	return forms
}

// without returns the forms that lack what made the command work, the shortest first.
func (f form) without(missing []string) []form {
	if len(missing) == 0 {
		return nil
	}
	return []form{
		{head: f.subcommand(), unless: missing, suspect: missing[0]},
		{head: f.head, unless: missing, suspect: missing[0]},
		{head: f.head, options: f.options, unless: missing, suspect: missing[0]},
	}
}
