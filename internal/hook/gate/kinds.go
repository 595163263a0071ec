package gate

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// definitions lists the gates, in the order of the help. The compiler lays it
// out, so it costs the hook nothing at start.
var definitions = []*definition{
	&testGate,
	&todoGate,
	&executionGate,
	&predictionGate,
}

// definition is all that is particular to a kind of gate. Any function may be nil.
type definition struct {
	kind    protection.GateKind
	help    string // when it holds the agent
	options []Option
	// mainAgentOnly spares subagents: the project's state is the main agent's to answer for.
	mainAgentOnly bool
	// watchesFiles is true of a gate that acts only if its own files changed. A package's is then in force from its
	// repository's root too.
	watchesFiles bool

	// validate says what a gate of this kind lacks.
	validate func(protection.Gate) error
	// turnOn prepares for sessions that are already under way.
	turnOn func(config.Dirs, protection.Gate) error

	// atStart runs when a session starts, and again before each tool in case the hook missed that.
	atStart func(*Keeper, protection.Gate)
	// beforeTool returns why a call must wait, or "".
	beforeTool func(*Keeper, toolCall) string
	// note is told of each command and edit, before it runs and after.
	note func(*Keeper, record.Step)
	// atStop alone runs with the session's state loaded. The others call Keeper.withState if they need it.
	atStop func(*Keeper, protection.Gate) verdict
}

// toolCall is what a gate sees of a call. The command is "" unless the tool is a shell.
type toolCall struct{ command, description string }

// verdict is what a gate says when the agent wants to stop. The zero value lets it.
type verdict struct {
	objection string // for the agent, which it holds
	notice    string // for the user
}

// definitionOf returns one that does nothing if the kind is unknown.
func definitionOf(k protection.GateKind) (found definition, known bool) {
	for _, d := range definitions {
		if d.kind == k {
			return *d, true
		}
	}
	return definition{}, false
}

// Owner returns the first kind of gate that takes the option.
func (o Option) Owner() protection.GateKind {
	for _, d := range definitions {
		if slices.Contains(d.options, o) {
			return d.kind
		}
	}
	return ""
}

// Names lists the gates.
func Names() []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = string(d.kind)
	}
	return names
}

// Help is an indented table of the gates, and of when each holds the agent.
func Help() string {
	width := 0
	for _, d := range definitions {
		width = max(width, len(d.kind))
	}
	lines := make([]string, len(definitions))
	for i, d := range definitions {
		lines[i] = fmt.Sprintf("  %-*s  %s", width, d.kind, d.help)
	}
	return strings.Join(lines, "\n")
}
