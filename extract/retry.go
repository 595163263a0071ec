package extract

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

const (
	retryWindow    = 5   // how many commands after a failure are searched for its fix
	longestRetried = 400 // bytes of the command that failed
	longestGrowth  = 200 // bytes by which a retry may be longer
)

// retryOf finds the near-identical command that worked soon after a failure.
func retryOf(failed shell.Call, output string, later []record.Step) string {
	before := callText(failed)
	if len(before) > longestRetried {
		return ""
	}
	words := strings.Fields(before)
	for _, step := range nextCommands(later) {
		tooLong := len(step.Text) > len(before)+longestGrowth
		if step.Outcome != record.Worked || tooLong || !containsMost(step.Text, words) {
			continue
		}
		calls := shell.ParseFor(step.Tool, step.Text).Calls()
		typed := make([]string, len(calls))
		for i, call := range calls {
			typed[i] = callText(call)
		}
		if slices.Contains(typed, before) {
			return "" // something else was the fix
		}
		for i, call := range calls {
			after := typed[i]
			isAlike := mayReplace(call, failed) && nearlySame(words, strings.Fields(after))
			if isAlike && !hasFallback(calls[i+1:]) && !didNothing(call, step) && doesSameJob(call, failed, output) {
				return after
			}
		}
	}
	return ""
}

func nextCommands(later []record.Step) []*record.Step {
	commands := make([]*record.Step, 0, retryWindow)
	for i := range later {
		if len(commands) == retryWindow {
			break
		}
		if later[i].Kind == record.ShellCall {
			commands = append(commands, &later[i])
		}
	}
	return commands
}

// containsMost reports whether a line has most of the words. It rules out most lines without parsing them.
func containsMost(line string, words []string) bool {
	const mostMissing = 2
	missing := 0
	for _, word := range words {
		if !strings.Contains(line, word) {
			missing++
		}
	}
	return missing <= mostMissing && missing*2 <= len(words)
}

// mayReplace reports whether call could be a retry of failed. Both must only read, or neither, and call must
// not be the builtin "command".
func mayReplace(call, failed shell.Call) bool {
	return call.Program() != "command" && shell.OnlyReads(call.Program()) == shell.OnlyReads(failed.Program())
}

// hasFallback reports whether the next command is a fallback such as "|| true", which would hide a failure.
func hasFallback(following []shell.Call) bool { return len(following) > 0 && following[0].Fallback }

// didNothing is true of a command that worked only because it matched nothing.
func didNothing(call shell.Call, step *record.Step) bool {
	showsSomething := !call.MayWrite() && !call.ChangesFolder() && !text.List("test [ [[").Has(call.Program())
	return step.Flags.Has(record.FoundNothing) || showsSomething && step.Flags.Has(record.Silent)
}

// doesSameJob is false if call succeeded by doing something else: it changed a subcommand, target or value
// that the error did not mention.
func doesSameJob(call, failed shell.Call, output string) bool {
	before, after := failed.Argv(), call.Argv()
	if len(before) == 0 || len(after) == 0 {
		return false
	}
	dropped, added := without(before[1:], after), without(after, before)
	named := namesIn(output)
	// A pipe hides the exit code, so a command that only lost arguments may still be failing.
	onlyAsksLess := call.FeedsPipe && len(added) == 0 && before[0] == after[0]
	mayBeDropped := func(was string) bool {
		option := optionOf(before, was)
		switch {
		case slices.ContainsFunc(added, func(is string) bool { return isSameOperand(was, is) }):
			return true
		case slices.Contains(named, was) && (option != "" || isPlainWord(was)):
			return !shell.OnlyReads(failed.Program())
		case option != was && slices.Contains(after, option): // the same option has another value
			return slices.Contains(named, option) || slices.Contains(named, strings.TrimLeft(option, "-")) ||
				strings.ContainsAny(was, " \n")
		}
		return option != "" && !onlyAsksLess
	}
	return !slices.ContainsFunc(dropped, func(was string) bool { return !mayBeDropped(was) })
}

// isPlainWord is true of a subcommand, and false of a file, a ticket or another target.
func isPlainWord(word string) bool { return !strings.ContainsAny(word, "./:0123456789") }

// isSameOperand reports whether two words are the same file in different folders, or differ by a typo. Words
// with different numbers never count as a typo.
func isSameOperand(was, is string) bool {
	const lettersPerTypo, mostTypos = 3, 2
	movedFile := shell.Base(was) == shell.Base(is) && strings.Contains(strings.Trim(shell.Base(was), "."), ".")
	if movedFile || strings.HasSuffix(is, "/"+was) || strings.HasSuffix(was, "/"+is) {
		return true
	}
	name, _, _ := strings.Cut(shell.Base(was), ".")
	typos := min(mostTypos, len(name)/lettersPerTypo)
	return digitsOf(was) == digitsOf(is) && levenshtein.ComputeDistance(was, is) <= typos
}

func digitsOf(word string) string {
	return strings.Join(strings.FieldsFunc(word, func(r rune) bool { return !unicode.IsDigit(r) }), " ")
}

// optionOf returns a word that is an option, or the option that it follows, or else "".
func optionOf(argv []string, word string) string {
	at := 1 + slices.Index(argv[1:], word)
	for _, candidate := range [...]string{word, argv[at-1]} {
		if strings.HasPrefix(candidate, "-") && candidate != "--" {
			return candidate
		}
	}
	return ""
}

// mostlyKept is how many unchanged words make two slightly different commands count as the same.
const mostlyKept = 3

// nearlySame allows a few words added or dropped, or one changed for a similar one.
func nearlySame(before, after []string) bool {
	dropped := without(before, after)
	added := without(after, before)
	if slices.ContainsFunc(added, text.List("--help --version --dry-run --collect-only --list").Has) {
		return false
	}
	kept := len(before) - len(dropped)
	if len(dropped) == 1 && len(added) == 1 {
		was, is := dropped[0], added[0]
		otherProgram := was == before[0]
		otherOption := was[0] == '-' && is[0] == '-'
		return kept >= mostlyKept || kept > 0 && (otherProgram || otherOption) || isRespelled(was, is)
	}
	extended := kept >= 2 && len(dropped) <= 1 && len(added) <= 4
	slightlyChanged := kept >= mostlyKept && len(dropped)+len(added) <= 3
	return extended || slightlyChanged
}

// isRespelled reports whether is equals was with a folder added, or with a typo fixed.
func isRespelled(was, is string) bool {
	const lettersPerTypo = 3
	return strings.HasSuffix(is, "/"+was) || levenshtein.ComputeDistance(was, is) <= max(1, len(was)/lettersPerTypo)
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}
