package condition

import (
	"iter"
	"slices"
	"sync"

	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

// Replay judges conditions for stored commands. The logs can settle only ramo and sem_passar.
type Replay struct {
	byFile   func() map[string][]*record.Command
	wrappers []string
}

// NewReplay takes commands in the order of their transcripts.
func NewReplay(commands []record.Command, wrappers []string) Replay {
	return Replay{wrappers: wrappers, byFile: sync.OnceValue(func() map[string][]*record.Command {
		byFile := map[string][]*record.Command{}
		for i := range commands {
			byFile[commands[i].File] = append(byFile[commands[i].File], &commands[i])
		}
		return byFile
	})}
}

// Judge reports whether a rule may have acted on a stored command that it matches, and which conditions are in doubt.
func (r Replay) Judge(rule *rules.Compiled, c *record.Command) (mayAct bool, unjudged []protection.ConditionKey) {
	if rule.If.IsZero() {
		return true, nil
	}
	s := Situation{Wrappers: r.wrappers, Past: []iter.Seq[record.Step]{r.sinceEdit(c)}, Thorough: true, logged: c}
	call := rules.NewCommandFor(c.Tool, c.Text, c.Cwd, r.wrappers)
	for _, part := range rule.Parts(call) {
		findings := s.at(rule, call, part).judge()
		if len(findings.With(Fails)) > 0 {
			continue
		}
		for _, f := range findings.With(Unknown) {
			unjudged = append(unjudged, f.Key)
		}
		return true, unjudged
	}
	return false, nil
}

// sinceEdit yields the commands between the last edit and c, newest first.
func (r Replay) sinceEdit(c *record.Command) iter.Seq[record.Step] {
	return func(yield func(record.Step) bool) {
		all := r.byFile()[c.File]
		for _, earlier := range slices.Backward(all[:max(0, slices.Index(all, c))]) {
			step := record.Step{
				Kind: record.ShellCall, Tool: earlier.Tool, Text: earlier.Text,
				Cwd: earlier.Cwd, Outcome: earlier.Outcome,
			}
			if earlier.Edits != c.Edits || !yield(step) {
				return
			}
		}
	}
}
