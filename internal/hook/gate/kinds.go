package gate

import (
	"fmt"
	"strings"

	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// definitions lists the kinds of gate, in the order of the help. It is initialised at compile time, so it does not slow
// the hook's start.
var definitions = []*definition{
	&testGate,
	&todoGate,
	&executionGate,
	&predictionGate,
}

// definition is the behaviour of one kind of gate. Any function may be nil.
type definition struct {
	kind protection.GateKind
	help string // when it holds the agent
	// mainAgentOnly skips the gate for subagents, because the main agent is responsible for the project's state.
	mainAgentOnly bool
	// watchesFiles is true if the gate acts only when its own files changed. Such a gate on a subfolder is also in
	// force from the repository's root.
	watchesFiles bool

	// validate returns an error if a gate of this kind lacks a setting.
	validate func(protection.Gate) error
	// turnOn runs when the gate is turned on, to prepare for sessions that have already started.
	turnOn func(config.Dirs, protection.Gate) error

	// atStart runs when a session starts, and again before each tool call in case the hook missed the start.
	atStart func(*Runner, protection.Gate)
	// beforeTool returns the reason to hold a call, or "".
	beforeTool func(*Runner, toolCall) string
	// note receives each command and edit, both before it runs and after.
	note func(*Runner, record.Step)
	// atStop is the only function that runs with the session's state loaded. The others call Runner.withState.
	atStop func(*Runner, protection.Gate) verdict
}

// toolCall is what a gate sees of a call. The command is "" unless the tool is a shell.
type toolCall struct{ command, description string }

// verdict is a gate's answer when the agent wants to stop. The zero value lets it stop.
type verdict struct {
	objection string // for the agent; if set, the agent is held
	notice    string // for the user
}

// definitionOf returns a kind's definition, or an empty one if the kind is unknown.
func definitionOf(kind protection.GateKind) (found definition, known bool) {
	for _, d := range definitions {
		if d.kind == kind {
			return *d, true
		}
	}
	return definition{}, false
}

// Names lists the gates.
func Names() []string {
	names := make([]string, len(definitions))
	for i, d := range definitions {
		names[i] = string(d.kind)
	}
	return names
}

// Help returns an indented table of the gates, and of when each holds the agent.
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
