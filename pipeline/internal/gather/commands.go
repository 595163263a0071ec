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
	sessions := bySession(sources)
	dropCopies := func(i int) {
		ran.dropCopies(sessions[i])
		edited.dropCopies(sessions[i])
	}
	parallel.Each(len(sessions), stride, func() func(int) { return dropCopies })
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

// dropCopies keeps the first of the calls with one key in some sources.
func (c calls) dropCopies(sources []int) {
	count := 0
	for _, i := range sources {
		count += len(c[i])
	}
	seen := make(map[uint64]*call, count)
	for _, i := range sources {
		kept := c[i][:0]
		for _, each := range c[i] {
			if first := seen[each.key]; first != nil {
				first.outcome = unique.Make(fuller(first.outcome.Value(), each.outcome.Value()))
				continue
			}
			kept = append(kept, each)
			seen[each.key] = &kept[len(kept)-1]
		}
		c[i] = kept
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
