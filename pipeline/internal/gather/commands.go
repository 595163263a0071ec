package gather

import (
	"cmp"
	"runtime/debug"
	"unique"

	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

// largeHistory is the number of calls from which the steps' memory is worth giving back before the commands take
// theirs.
const largeHistory = 200_000

// callsOf returns each command and each edit once. It empties the sources of their steps as it goes.
func callsOf(sources []placed) (commands, edits []record.Command) {
	ran, edited := newCalls(sources, source.Shell), newCalls(sources, source.Edit)
	for _, src := range sources {
		ran.take(src.Steps, "")
		edited.take(src.Steps, src.Cwd)
		src.Steps = nil
	}
	ran.position, edited.position = nil, nil
	if ran.count > largeHistory {
		debug.FreeOSMemory()
	}
	return ran.commands(sources), edited.commands(sources)
}

// call is what a command takes from its step, in half the room of either.
type call struct {
	key          uint64
	time         int64
	line         int
	text, output string
	cwd, tool    unique.Handle[string]
	outcome      unique.Handle[record.Outcome]
}

// calls are those of one kind.
type calls struct {
	kind     source.StepKind
	bySource [][]call
	count    int
	position map[uint64]place // by key

	cwd, tool lastHandle[string]
	outcome   lastHandle[record.Outcome]
}

// lastHandle spares looking up a value that is the same as the one before, as most are.
type lastHandle[T comparable] struct{ unique.Handle[T] }

func (last *lastHandle[T]) of(value T) unique.Handle[T] {
	if *last == (lastHandle[T]{}) || last.Value() != value {
		last.Handle = unique.Make(value)
	}
	return last.Handle
}

type place struct{ source, call int32 }

func newCalls(sources []placed, kind source.StepKind) *calls {
	count := 0
	for _, src := range sources {
		count += countOf(kind, src.Steps)
	}
	return &calls{kind: kind, position: make(map[uint64]place, count)}
}

func countOf(kind source.StepKind, steps []source.Step) (count int) {
	for i := range steps {
		if steps[i].Kind == kind {
			count++
		}
	}
	return count
}

// take adds the next source's. cwd is for a step that has none.
func (c *calls) take(steps []source.Step, cwd string) {
	last := len(c.bySource)
	c.bySource = append(c.bySource, make([]call, 0, countOf(c.kind, steps)))
	for i := range steps {
		step := &steps[i]
		if step.Kind != c.kind {
			continue
		}
		if at, seen := c.position[step.Key]; seen {
			first := &c.bySource[at.source][at.call]
			first.outcome = unique.Make(fuller(first.outcome.Value(), step.Outcome))
			continue
		}
		c.position[step.Key] = place{int32(last), int32(len(c.bySource[last]))}
		c.bySource[last] = append(c.bySource[last], call{
			key: step.Key, time: step.Time, line: step.Line, text: step.Text, output: step.Output,
			cwd: c.cwd.of(cmp.Or(step.Cwd, cwd)), tool: c.tool.of(step.Tool), outcome: c.outcome.of(step.Outcome),
		})
		c.count++
	}
}

func (c *calls) commands(sources []placed) []record.Command {
	all := make([]record.Command, 0, c.count)
	for i, src := range sources {
		for _, each := range c.bySource[i] {
			all = append(all, record.Command{
				Key:     each.key,
				Text:    each.text,
				Outcome: each.outcome.Value(),
				Output:  each.output,
				Project: src.project,
				Cwd:     each.cwd.Value(),
				File:    src.Path,
				Line:    each.line,
				Time:    each.time,
				Session: src.session,
				Agent:   src.Agent,
				Tool:    each.tool.Value(),
			})
		}
	}
	return all
}

// fuller takes a later copy's outcome where the first copy ended before the result came.
func fuller(first, later record.Outcome) record.Outcome {
	if first == record.Pending || first == record.Running && later != record.Pending {
		return later
	}
	return first
}
