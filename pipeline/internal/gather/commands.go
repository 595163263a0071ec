package gather

import (
	"cmp"
	"runtime"
	"runtime/debug"
	"unique"

	"jardim/internal/base/parallel"
	"jardim/internal/model/record"
	"jardim/internal/model/source"
)

// The numbers of calls from which the steps' memory is worth collecting for the commands to take,
// and worth giving back to the system first.
const longHistory, largeHistory = 20_000, 200_000

// callsOf returns each command and each edit once. It empties the sources of their steps as it goes.
func callsOf(sources []placed) (commands, edits []record.Command) {
	ran, edited := make(calls, len(sources)), make(calls, len(sources))
	parallel.Each(len(sources), stride, func() func(int) {
		var labels labels
		return func(i int) {
			src := sources[i]
			ran[i] = labels.callsIn(src.Steps, source.Shell, "")
			edited[i] = labels.callsIn(src.Steps, source.Edit, src.Cwd)
			src.Steps = nil
		}
	})
	ran.dropCopies()
	edited.dropCopies()
	if count := ran.count(); count > largeHistory {
		debug.FreeOSMemory()
	} else if count > longHistory {
		runtime.GC()
	}
	return ran.commands(sources), edited.commands(sources)
}

// stride is how many sources a core takes at a time.
const stride = 32

// call is what a command takes from its step, in half the room of either.
type call struct {
	key          uint64
	time         int64
	line         int
	text, output string
	cwd, tool    unique.Handle[string]
	outcome      unique.Handle[record.Outcome]
}

// labels are the handles of the last call, which are nearly always the next one's too.
type labels struct {
	cwd, tool lastHandle[string]
	outcome   lastHandle[record.Outcome]
}

type lastHandle[T comparable] struct{ unique.Handle[T] }

func (last *lastHandle[T]) of(value T) unique.Handle[T] {
	if *last == (lastHandle[T]{}) || last.Value() != value {
		last.Handle = unique.Make(value)
	}
	return last.Handle
}

// callsIn returns those of a kind. cwd is for a step that has none.
func (l *labels) callsIn(steps []source.Step, kind source.StepKind, cwd string) []call {
	count := 0
	for i := range steps {
		if steps[i].Kind == kind {
			count++
		}
	}
	found := make([]call, 0, count)
	for i := range steps {
		if step := &steps[i]; step.Kind == kind {
			found = append(found, call{
				key: step.Key, time: step.Time, line: step.Line, text: step.Text, output: step.Output,
				cwd: l.cwd.of(cmp.Or(step.Cwd, cwd)), tool: l.tool.of(step.Tool), outcome: l.outcome.of(step.Outcome),
			})
		}
	}
	return found
}

// calls are those of one kind, by source.
type calls [][]call

func (c calls) count() (count int) {
	for _, own := range c {
		count += len(own)
	}
	return count
}

// dropCopies keeps the first of the calls with one key.
func (c calls) dropCopies() {
	type place struct{ source, call int32 }
	firstAt := make(map[uint64]place, c.count())
	for i, own := range c {
		c[i] = own[:0]
		for _, each := range own {
			if at, seen := firstAt[each.key]; seen {
				first := &c[at.source][at.call]
				first.outcome = unique.Make(fuller(first.outcome.Value(), each.outcome.Value()))
				continue
			}
			firstAt[each.key] = place{int32(i), int32(len(c[i]))}
			c[i] = append(c[i], each)
		}
	}
}

func (c calls) commands(sources []placed) []record.Command {
	all := make([]record.Command, c.count())
	shares, rest := make([][]record.Command, len(c)), all
	for i, own := range c {
		shares[i], rest = rest[:len(own)], rest[len(own):]
	}
	fill := func(i int) {
		for at := range c[i] {
			shares[i][at] = c[i][at].commandIn(sources[i])
		}
	}
	parallel.Each(len(c), stride, func() func(int) { return fill })
	return all
}

func (c *call) commandIn(src placed) record.Command {
	return record.Command{
		Key:     c.key,
		Text:    c.text,
		Outcome: c.outcome.Value(),
		Output:  c.output,
		Project: src.project,
		Cwd:     c.cwd.Value(),
		File:    src.Path,
		Line:    c.line,
		Time:    c.time,
		Session: src.session,
		Agent:   src.Agent,
		Tool:    c.tool.Value(),
	}
}

// fuller takes a later copy's outcome where the first copy ended before the result came.
func fuller(first, later record.Outcome) record.Outcome {
	if first == record.Pending || first == record.Running && later != record.Pending {
		return later
	}
	return first
}
