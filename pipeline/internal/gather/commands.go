package gather

import (
	"cmp"
	"runtime/debug"

	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

// callsOf returns each command and each edit once. It empties the sources of their steps as it goes.
func callsOf(sources []placed) (commands, edits []record.Command) {
	const largeHandover = 200_000 // steps, after which their memory is worth giving back at once
	count := countSteps(sources, source.Shell)
	ran := calls{all: make([]record.Command, 0, count), position: make(map[uint64]int32, count)}
	edited := calls{position: map[uint64]int32{}}
	emptied := 0
	for _, src := range sources {
		for i := range src.Steps {
			if step := &src.Steps[i]; step.Kind == source.Shell {
				ran.add(src, step, step.Cwd)
			} else if step.Kind == source.Edit {
				edited.add(src, step, cmp.Or(step.Cwd, src.Cwd))
			}
		}
		emptied += len(src.Steps)
		src.Steps = nil
		if emptied > largeHandover {
			debug.FreeOSMemory()
			emptied = 0
		}
	}
	return ran.all, edited.all
}

func countSteps(sources []placed, kind source.StepKind) (count int) {
	for _, src := range sources {
		for i := range src.Steps {
			if src.Steps[i].Kind == kind {
				count++
			}
		}
	}
	return count
}

type calls struct {
	all      []record.Command
	position map[uint64]int32 // by key
}

func (c *calls) add(src placed, step *source.Step, cwd string) {
	if at, seen := c.position[step.Key]; seen {
		c.all[at].Outcome = fuller(c.all[at].Outcome, step.Outcome)
		return
	}
	c.position[step.Key] = int32(len(c.all))
	c.all = append(c.all, record.Command{
		Key:     step.Key,
		Text:    step.Text,
		Outcome: step.Outcome,
		Output:  step.Output,
		Project: src.project,
		Cwd:     cwd,
		File:    src.Path,
		Line:    step.Line,
		Time:    step.Time,
		Session: src.session,
		Agent:   src.Agent,
		Tool:    step.Tool,
	})
}

// fuller takes a later copy's outcome where the first copy ended before the result came.
func fuller(first, later record.Outcome) record.Outcome {
	if first == record.Pending || first == record.Running && later != record.Pending {
		return later
	}
	return first
}
