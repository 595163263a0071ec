package gather

import (
	"cmp"
	"runtime/debug"

	"jardim/internal/base/parallel"
	"jardim/internal/model/record"
)

const (
	stride = 32 // sources that a core takes at a time
	// A longer history goes in batches, and freed memory returns to the system before each takes more.
	stepsAtOnce = 300_000
)

// actions are the commands and the edits of some sources.
type actions struct{ ran, edited calls }

// roomForActions counts them. The room takes no memory until it is filled.
func roomForActions(sources []*record.Source) actions {
	return actions{ran: roomFor(record.ShellCall, sources), edited: roomFor(record.EditCall, sources)}
}

// takeFrom returns each command and each edit once. It empties the sources of their steps as it goes.
func (a actions) takeFrom(sources []placed) (commands, edits []record.Command) {
	for first := 0; first < len(sources); {
		count := batchSize(sources[first:])
		if count < len(sources) {
			debug.FreeOSMemory()
		}
		move := func(i int) {
			src := sources[first+i]
			a.ran.take(first+i, src, "")
			a.edited.take(first+i, src, src.Cwd)
			src.Steps = nil
		}
		parallel.Each(count, stride, func() func(int) { return move })
		first += count
	}
	sessions := bySession(sources)
	dropCopies := func(i int) {
		a.ran.dropCopies(sessions[i])
		a.edited.dropCopies(sessions[i])
	}
	parallel.Each(len(sessions), stride, func() func(int) { return dropCopies })
	return a.ran.joined(), a.edited.joined()
}

// batchSize is how many of the first sources it takes to have stepsAtOnce.
func batchSize(sources []placed) (count int) {
	for steps := 0; count < len(sources) && steps < stepsAtOnce; count++ {
		steps += len(sources[count].Steps)
	}
	return count
}

// calls are those of one kind. Each source fills a share of its own.
type calls struct {
	kind   record.StepKind
	all    []record.Command
	shares [][]record.Command
}

func roomFor(kind record.StepKind, sources []*record.Source) calls {
	ends := make([]int, len(sources)+1)
	for i, src := range sources {
		ends[i+1] = ends[i]
		for at := range src.Steps {
			if src.Steps[at].Kind == kind {
				ends[i+1]++
			}
		}
	}
	c := calls{kind: kind, all: make([]record.Command, ends[len(sources)])}
	for i := range sources {
		c.shares = append(c.shares, c.all[ends[i]:ends[i]])
	}
	return c
}

// take fills a share. cwd is for a step that has none.
func (c calls) take(share int, src placed, cwd string) {
	for i := range src.Steps {
		if step := &src.Steps[i]; step.Kind == c.kind {
			c.shares[share] = append(c.shares[share], record.Command{
				Key:     step.Key,
				Text:    step.Text,
				Outcome: step.Outcome,
				Output:  step.Output,
				Project: src.project,
				Cwd:     src.confine(cmp.Or(step.Cwd, cwd)),
				File:    src.Path,
				Line:    step.Line,
				Time:    step.Time,
				Session: src.session,
				Agent:   src.Agent,
				Tool:    step.Tool,
				Cloned:  src.cameWith != "",
			})
		}
	}
}

// dropCopies keeps the first of the calls with one key in some shares.
func (c calls) dropCopies(shares []int) {
	count := 0
	for _, i := range shares {
		count += len(c.shares[i])
	}
	seen := make(map[uint64]*record.Command, count)
	for _, i := range shares {
		kept := c.shares[i][:0]
		for _, each := range c.shares[i] {
			if first := seen[each.Key]; first != nil {
				first.Outcome = fuller(first.Outcome, each.Outcome)
				continue
			}
			kept = append(kept, each)
			seen[each.Key] = &kept[len(kept)-1]
		}
		c.shares[i] = kept
	}
}

// joined closes the gaps that the copies left.
func (c calls) joined() []record.Command {
	all := c.all[:0]
	for _, share := range c.shares {
		all = append(all, share...)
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
