package report

import (
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
	"jardim/internal/verify/conduct"
)

// drafts returns the rules that could prevent a group, the most general first.
func (p page) drafts(g *group.Group) []draft {
	switch trap := g.Trap; {
	case g.Named && trap.Rule != nil:
		return []draft{{silent: trap.Rule.Silent, Rule: rules.Rule{
			ID: trap.ID, Pattern: trap.Rule.Pattern, Except: trap.Rule.Except,
			Message:  Title(p.Snapshot, g) + ". " + p.trapRemedy(g),
			Examples: rules.Examples{Match: trap.Rule.Blocks, Pass: trap.Rule.Passes},
		}}}
	case g.Named && trap.BuiltInRule != "":
		return nil
	case g.Named && trap.ID == missingProgram && len(g.Of(record.Error)) > 0:
		return p.missingProgramDrafts(g)
	case g.Named && (trap.Environment || trap.Target != record.Hook):
		return nil
	case len(g.Of(record.Error)) > 0:
		return p.failureDrafts(g)
	}
	return p.lessonDrafts(g)
}

const missingProgram = "programa-ausente"

// form is the part of a command that a rule is about.
type form struct {
	head    []string // the program and what follows it at once
	options []string // anywhere after that
	unless  []string // what the version that worked has besides
}

const (
	wordEnd  = `(?:[\s;)]|$)`
	anyWords = `(?:\s+[^\s;&|]+)*?`
)

func (f form) String() string { return strings.Join(slices.Concat(f.head, f.options), " ") }

func (f form) draft(message string) draft {
	quoted := make([]string, len(f.head))
	for i, word := range f.head {
		quoted[i] = regexp.QuoteMeta(word)
	}
	pattern := `(?:^|[\s;&|(])` + strings.Join(quoted, `\s+`)
	for _, option := range f.options {
		pattern += anyWords + `\s+` + regexp.QuoteMeta(option)
	}
	rule := rules.Rule{Pattern: pattern + wordEnd, Message: message, Examples: rules.Examples{Match: []string{f.String()}}}
	if len(f.options) > 0 {
		rule.Pattern = pattern + `(?:[\s;)=]|$)`
	}
	words := text.Words(f.String())
	rule.ID = strings.Join(words[:min(len(words), 5)], "-")
	if len(f.unless) > 0 {
		rule.Except = `(?:^|\s)` + regexp.QuoteMeta(f.unless[0])
		rule.ID += "-sem-" + strings.Join(text.Words(f.unless[0]), "-")
	}
	all := slices.Concat(f.head, f.options)
	return draft{Rule: rule, word: all[len(all)-1]}
}

func argvOf(command string) []string {
	if line := shell.Parse(command); len(line) > 0 && len(line[0].Calls) > 0 {
		return line[0].Calls[0].Argv()
	}
	return nil
}

func (p page) failureMessage(g *group.Group, f form) string {
	cause := text.Cut(g.Of(record.Error)[0].Problem, 90)
	if r := retried(g); r != nil {
		return p.t("message.retry", f, len(g.Of(record.Error)), cause, text.Cut(r.Retry, quoteLimit))
	}
	if fix := bestFix(g); fix != nil {
		return p.t("message.lesson", f, shorten(fix.Fix, fixLimit))
	}
	if g.Named && g.Trap.ID == missingProgram {
		return p.t("message.missing", f)
	}
	return p.t("message.failed", f, len(g.Of(record.Error)), cause)
}

func (p page) missingProgramDrafts(g *group.Group) []draft {
	f := form{head: []string{g.Subject}}
	d := f.draft(p.failureMessage(g, f))
	// Whoever sets the PATH, or gives the program's folder, has already dealt with it.
	d.Except = `\bPATH=|\bactivate\b|\bnvm use\b|/` + regexp.QuoteMeta(g.Subject) + `(?:\s|$)`
	d.strict = true
	return []draft{d}
}

// commonWords returns the plain words that all the commands start with, and the options that all have.
func commonWords(commands [][]string) (head, options []string) {
	all := func(holds func([]string) bool) bool {
		return !slices.ContainsFunc(commands, func(argv []string) bool { return !holds(argv) })
	}
	for i, word := range commands[0] {
		name, _, _ := strings.Cut(word, "=")
		switch {
		case !shell.IsPlain(name):
		case word[0] != '-' && i == len(head) && i < 4 && all(func(argv []string) bool { return i < len(argv) && argv[i] == word }):
			head = append(head, word)
		case word[0] == '-' && all(func(argv []string) bool { return hasWord(argv, name) }):
			options = append(options, name)
		}
	}
	return head, options
}

func hasWord(argv []string, name string) bool {
	return slices.ContainsFunc(argv, func(word string) bool { return word == name || strings.HasPrefix(word, name+"=") })
}

// added returns the options and variables of a command that another lacks.
func added(command string, before []string) []string {
	var words []string
	for word := range strings.FieldsSeq(command) {
		name, _, assigns := strings.Cut(word, "=")
		if (word[0] == '-' || assigns) && shell.IsPlain(name) && len(name) > 1 && !hasWord(before, name) {
			words = append(words, name)
		}
	}
	return words
}

// failureDrafts needs something that blames the command: the error names a
// word of it, or a retry changed one. That it failed twice is not enough.
func (p page) failureDrafts(g *group.Group) []draft {
	var commands [][]string
	for _, r := range g.Of(record.Error) {
		if argv := argvOf(r.Culprit); len(argv) > 0 {
			commands = append(commands, argv)
		}
	}
	if len(commands) == 0 {
		return nil
	}
	head, options := commonWords(commands)
	if len(head) == 0 {
		return nil
	}
	var retry []string
	var unless []string
	if r := retried(g); r != nil {
		retry, unless = argvOf(r.Retry), added(r.Retry, strings.Fields(r.Culprit))
	}
	_, named, _ := strings.Cut(g.Subject, " ")
	blamed := func(word string) bool {
		if named != "" {
			return strings.EqualFold(strings.TrimLeft(word, "-"), strings.TrimLeft(named, "-"))
		}
		return retry != nil && !hasWord(retry, word)
	}
	var forms []form
	if at := slices.IndexFunc(head, blamed); at >= 0 {
		for end := at + 1; end <= len(head); end++ {
			forms = append(forms, form{head: head[:end]})
		}
	}
	subcommand := head[:min(len(head), 2)]
	for _, option := range options {
		if blamed(option) {
			forms = append(forms, form{head: subcommand, options: []string{option}}, form{head: head, options: []string{option}})
		}
	}
	if len(unless) > 0 && len(forms) == 0 {
		forms = append(forms, form{head: subcommand, unless: unless}, form{head: head, unless: unless}, form{head: head, options: options, unless: unless})
	}
	if len(forms) == 0 && len(options) > 0 && conduct.CheckRole(strings.Join(head, " ")) == conduct.Inert && !shell.OnlyReads(head[0]) && g.Trap == nil {
		forms = append(forms, form{head: head, options: options})
	}
	var drafts []draft
	for _, f := range forms {
		d := f.draft(p.failureMessage(g, f))
		if r := retried(g); r != nil {
			d.Examples.Pass = []string{r.Retry}
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// quotedCommand is a code span that reads as a command.
type quotedCommand struct {
	argv      []string
	text      string
	forbidden bool // "nunca", "em vez de" or "trocar" stands right before it
}

func quotedCommands(prose string) []quotedCommand {
	var found []quotedCommand
	parts := strings.Split(prose, "`")
	for i := 1; i < len(parts)-1; i += 2 {
		argv := argvOf(parts[i])
		if len(argv) < 2 || !shell.IsPlain(argv[0]) || strings.ContainsAny(argv[0], ":=") || !shell.IsKnownProgram(argv[0]) && !slices.ContainsFunc(argv, func(w string) bool { return strings.HasPrefix(w, "-") }) {
			continue
		}
		before := text.Words(parts[i-1])
		lead := " " + strings.Join(before[max(0, len(before)-3):], " ") + " "
		forbidden := text.ContainsAny(lead, " nunca ", " never ", " evitar ", " evite ", " avoid ", " nao usar ", " nao use ", " nao rodar ", " not use ", " not run ", " don t ", " vez de ", " instead of ", " trocar ", " replace ")
		found = append(found, quotedCommand{argv, parts[i], forbidden})
	}
	return found
}

// QuotedCommands returns the commands that a lesson blames.
func QuotedCommands(r *record.Record) []string {
	var all []string
	for _, quoted := range quotedCommands(r.Problem) {
		if r.Fix != r.Problem || quoted.forbidden {
			all = append(all, quoted.text)
		}
	}
	return all
}

// lessonDrafts takes a command that two lessons blame, or that one forbids.
// Most quoted commands are only where a mistake showed, so the fix must say how it differs.
func (p page) lessonDrafts(g *group.Group) []draft {
	const enough = 20
	var blamed, advised []quotedCommand
	for _, r := range g.Records[:min(len(g.Records), enough)] {
		if r.Fix != r.Problem {
			blamed = append(blamed, quotedCommands(r.Problem)...)
		}
		for _, quoted := range quotedCommands(r.Fix) {
			if quoted.forbidden {
				blamed = append(blamed, quoted)
			} else {
				advised = append(advised, quoted)
			}
		}
	}
	fix := bestFix(g)
	var drafts []draft
	for _, quoted := range blamed {
		var alike [][]string
		for _, other := range blamed {
			if other.argv[0] == quoted.argv[0] && (other.argv[1] == quoted.argv[1] || !shell.MultiTools.Has(quoted.argv[0])) {
				alike = append(alike, other.argv)
			}
		}
		head, options := commonWords(alike)
		if fix == nil || len(head) == 0 || len(alike) < 2 && !quoted.forbidden {
			continue
		}
		f, differs := form{head: head, options: options}, quoted.forbidden || len(options) > 0 || g.Target == record.Hook
		rule := f.draft("").Prepared()
		var passes []string
		for _, better := range advised {
			passes = append(passes, better.text)
			if rule.Matches(rules.NewCommand(better.text, "", nil)) {
				f.unless = added(better.text, quoted.argv)
				differs = len(f.unless) > 0
			} else if len(head) > 1 && slices.Contains(better.argv, head[1]) || better.argv[0] == head[0] {
				differs = true
			}
		}
		if differs && len(head)+len(options) > 1 {
			d := f.draft(p.t("message.lesson", f, shorten(fix.Fix, fixLimit)))
			d.Examples.Pass, d.silent = passes, true
			drafts = append(drafts, d)
		}
	}
	return drafts
}
