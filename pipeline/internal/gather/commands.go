package gather

import (
	"iter"

	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

func commandsOf(sources []placed) []record.Command {
	count := 0
	for range shellSteps(sources) {
		count++
	}
	commands := make([]record.Command, 0, count)
	position := make(map[uint64]int32, count)
	for src, step := range shellSteps(sources) {
		if at, seen := position[step.Key]; seen {
			commands[at].Outcome = fuller(commands[at].Outcome, step.Outcome)
			continue
		}
		position[step.Key] = int32(len(commands))
		commands = append(commands, record.Command{
			Key:     step.Key,
			Text:    step.Text,
			Outcome: step.Outcome,
			Output:  step.Output,
			Project: src.project,
			Cwd:     step.Cwd,
			File:    src.Path,
			Line:    step.Line,
			Time:    step.Time,
			Session: src.session,
			Agent:   src.Agent,
			Tool:    step.Tool,
		})
	}
	return commands
}

func shellSteps(sources []placed) iter.Seq2[placed, *source.Step] {
	return func(yield func(placed, *source.Step) bool) {
		for _, src := range sources {
			for i := range src.Steps {
				if src.Steps[i].Kind == source.Shell && !yield(src, &src.Steps[i]) {
					return
				}
			}
		}
	}
}

// fuller takes a later copy's outcome where the first copy ended before the result came.
func fuller(first, later record.Outcome) record.Outcome {
	if first == record.Pending || first == record.Running && later != record.Pending {
		return later
	}
	return first
}
