package propose

import (
	"regexp"
	"slices"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// enoughLessons is how many of a group's lessons are searched for commands.
const enoughLessons = 20

// fromQuotedCommands drafts a reminder for a command that two lessons blame in code spans. The fix must say how the
// right command differs, since most quoted commands only show where the mistake appeared.
func fromQuotedCommands(p Proposer, g *group.Group) []draft {
	if hasKnownRule(g) {
		return nil
	}
	lessons := g.Of(record.Lesson)
	blamed := blamedIn(lessons[:min(len(lessons), enoughLessons)])
	var drafts []draft
	for _, b := range blamed {
		alike := slices.DeleteFunc(slices.Clone(blamed), func(other blamedCommand) bool { return !b.isLike(other) })
		if d, isDrafted := p.quotedDraft(g, b, alike); isDrafted {
			drafts = append(drafts, d)
		}
	}
	return drafts
}

// blamedCommand is a command with the lesson that blames it. Only that lesson's fix is sure to be about it.
type blamedCommand struct {
	quotedCommand
	lesson *record.Record
}

func blamedIn(lessons []*record.Record) (all []blamedCommand) {
	for _, lesson := range lessons {
		if lesson.Fix != lesson.Problem {
			for _, quoted := range quotedCommands(lesson.Problem) {
				all = append(all, blamedCommand{quoted, lesson})
			}
		}
		for _, quoted := range quotedCommands(lesson.Fix) {
			if quoted.forbidden {
				all = append(all, blamedCommand{quoted, lesson})
			}
		}
	}
	return all
}

// isLike is true of a command of the same program, and of the same subcommand if it has them.
func (b blamedCommand) isLike(other blamedCommand) bool {
	return other.argv[0] == b.argv[0] && (!shell.MultiTools.Has(b.argv[0]) || other.argv[1] == b.argv[1])
}

func (p Proposer) quotedDraft(g *group.Group, b blamedCommand, alike []blamedCommand) (d draft, isDrafted bool) {
	var commands [][]string
	repeated, elsewhere := false, false
	for _, other := range alike {
		commands = append(commands, other.argv)
		repeated = repeated || other.lesson != b.lesson
		elsewhere = elsewhere || other.lesson.Project != b.lesson.Project && !other.lesson.Confined
	}
	f := commonForm(commands)
	if !repeated || len(f.head) == 0 || len(f.words()) < 2 || !hasFix(b.lesson) {
		return d, false
	}
	said := p.ownAdvice(g, b.lesson)
	if elsewhere && !namesDetail(f.String(), b.lesson.Project, "") {
		said = p.lessonAdvice(g, b.lesson, f.String())
	}
	d = f.draft(said)
	d.Action = protection.Remind
	d.Except = either(b.mendedBy(f), anywhereInCommand)
	advised, isReplaced := b.advisedFor(f)
	d.Examples.Pass = advised
	return d, isReplaced || b.forbidden || d.Except != "" || len(f.options) > 0 || g.Target == record.Hook
}

// advisedFor returns the commands that the lesson's fix recommends, and whether one is another way to do f.
func (b blamedCommand) advisedFor(f form) (advised []string, isReplaced bool) {
	for _, better := range quotedCommands(b.lesson.Fix) {
		if !better.forbidden {
			advised = append(advised, better.text)
			isReplaced = isReplaced || better.replaces(f)
		}
	}
	return advised, isReplaced
}

// mendedBy returns the options, variables, redirections and wrappers that the lesson's fix adds to the command.
func (b blamedCommand) mendedBy(f form) (found []string) {
	for _, span := range typedSpan.FindAllStringSubmatch(b.lesson.Fix, -1) {
		argv := argvOf(span[1])
		isOtherCommand := readsAsCommand(argv) && !strings.Contains(span[1], f.head[0])
		if wrapper, _, _ := strings.Cut(span[1], " "); opensWithWrapper(span[1]) && !strings.Contains(b.text, wrapper) {
			found = append(found, wrapper+" ")
		} else if !isOtherCommand {
			found = append(found, added(span[1], strings.Fields(b.text))...)
			found = append(found, slices.DeleteFunc(redirection.FindAllString(span[1], -1), func(r string) bool {
				return strings.Contains(b.text, r)
			})...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// opensWithWrapper is true of "timeout 60", with or without a command after it.
func opensWithWrapper(span string) bool {
	calls := shell.Parse(span + " command").Calls()
	return len(calls) > 0 && len(calls[0].Programs) > 1 && len(calls[0].Assigns) == 0
}

var (
	typedSpan   = regexp.MustCompile("`([^`]+)`")
	redirection = regexp.MustCompile(`[<>] */dev/\w+|2>&1`)
)

// anywhereInCommand matches an option, a variable or a redirection, however that is spaced.
func anywhereInCommand(part string) string {
	if redirection.MatchString(part) {
		return part[:1] + `\s*` + regexp.QuoteMeta(strings.TrimSpace(part[1:]))
	}
	return shell.PatternOf(part)
}

// replaces reports whether a command is another way to do what f does.
func (c quotedCommand) replaces(f form) bool {
	return c.argv[0] == f.head[0] || len(f.head) > 1 && slices.Contains(c.argv, f.head[1])
}
