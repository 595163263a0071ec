package propose

import (
	_ "embed"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// quotedCommand is a code span that reads as a command.
type quotedCommand struct {
	argv      []string // two words or more
	text      string
	forbidden bool // a word such as "nunca" or "em vez de" is right before it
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

func quotedCommands(prose string) []quotedCommand {
	var found []quotedCommand
	parts := strings.Split(prose, "`")
	for i := 1; i < len(parts)-1; i += 2 {
		if argv := argvOf(parts[i]); readsAsCommand(argv) {
			found = append(found, quotedCommand{argv: argv, text: parts[i], forbidden: endsForbidding(parts[i-1])})
		}
	}
	return found
}

func readsAsCommand(argv []string) bool {
	if len(argv) < 2 || !shell.IsPlain(argv[0]) || strings.ContainsAny(argv[0], ":=") {
		return false
	}
	return shell.IsKnownProgram(argv[0]) || slices.ContainsFunc(argv, isOption)
}

//go:embed forbidding.txt
var forbidding string

// endsForbidding reports whether the last words of some prose speak against what comes next.
func endsForbidding(prose string) bool {
	const reach = 3
	words := text.Words(prose)
	lead := " " + strings.Join(words[max(0, len(words)-reach):], " ") + " "
	for line := range strings.Lines(forbidding) {
		if line[0] != '#' && strings.Contains(lead, " "+strings.TrimSpace(line)+" ") {
			return true
		}
	}
	return false
}
