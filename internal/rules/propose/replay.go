package propose

import (
	"iter"
	"math"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

const (
	samplesShown = 2
	sampleLimit  = 120
	secondsInDay = 86400
)

// Replay counts what one rule would have stopped among the stored commands.
func (p Proposer) Replay(rule *rules.Rule) approval.Replay {
	return p.newReplayer().replay(rule, "", unlimited).Replay
}

// replayer runs rules over the stored commands with the hook's own engine. It serves one goroutine.
type replayer struct {
	Proposer
	holders map[string][]int // the commands that hold a word
	parsed  map[string]*rules.Call
}

func (p Proposer) newReplayer() replayer {
	return replayer{Proposer: p, holders: map[string][]int{}, parsed: map[string]*rules.Call{}}
}

// tolerance says, given the failures, how many commands that worked are worth counting.
type tolerance func(failed int) int

func unlimited(int) int { return math.MaxInt }

// replay is what a rule would have stopped.
type replay struct {
	approval.Replay
	recovered bool // the command has worked since the day it last failed
}

func (r replayer) replay(rule *rules.Rule, word string, tolerated tolerance) replay {
	var result replay
	suspects := r.suspects(rule, word)

	var lastFailure int64
	for command := range r.matching(rule, suspects, record.Outcome.IsFailure) {
		result.Failed++
		result.FailedSamples = withSample(result.FailedSamples, command.Text)
		lastFailure = max(lastFailure, command.Time)
	}
	for command := range r.matching(rule, suspects, ranWithoutFailing) {
		result.Worked++
		result.WorkedSamples = withSample(result.WorkedSamples, command.Text)
		result.recovered = result.recovered || command.Time > lastFailure+secondsInDay
		if result.Worked > tolerated(result.Failed) {
			break
		}
	}
	result.Proven = result.Failed+result.Worked > 0
	return result
}

func ranWithoutFailing(outcome record.Outcome) bool {
	return outcome == record.Running || outcome.Finished() && !outcome.IsFailure()
}

func withSample(samples []string, command string) []string {
	if len(samples) == samplesShown {
		return samples
	}
	shown := text.Cut(text.Line(command), sampleLimit)
	if slices.Contains(samples, shown) {
		return samples
	}
	return append(samples, shown)
}

// matching yields the suspects that ended in a certain way and that the rule matches.
func (r replayer) matching(
	rule *rules.Rule, suspects []int, ended func(record.Outcome) bool,
) iter.Seq[*record.Command] {
	return func(yield func(*record.Command) bool) {
		for _, i := range suspects {
			command := &r.Commands[i]
			if !ended(command.Outcome) || !r.matches(rule, command.Text, command.Cwd) {
				continue
			}
			if !yield(command) {
				return
			}
		}
	}
}

func (r replayer) matches(rule *rules.Rule, command, cwd string) bool {
	call := r.parsed[command]
	if call == nil {
		call = rules.NewCommand(command, cwd, r.Wrappers)
		r.parsed[command] = call
	}
	call.Cwd = cwd
	return rule.Matches(call)
}

// suspects returns the commands worth parsing for a rule, in order.
func (r replayer) suspects(rule *rules.Rule, word string) []int {
	hints := rule.Hints()
	if word != "" || hints == nil {
		hints = []string{word}
	}
	var all []int
	for _, hint := range hints {
		all = append(all, r.holding(hint)...)
	}
	slices.Sort(all)
	all = slices.Compact(all)
	if word == "" {
		return all
	}
	return slices.DeleteFunc(all, func(i int) bool { return !standsWhole(r.Commands[i].Text, word) })
}

func (r replayer) holding(word string) []int {
	found, known := r.holders[word]
	if known {
		return found
	}
	for i := range r.Commands {
		if strings.Contains(r.Commands[i].Text, word) {
			found = append(found, i)
		}
	}
	r.holders[word] = found
	return found
}

// standsWhole reports whether the shell would see word as a word of the command.
func standsWhole(command, word string) bool {
	for from := 0; ; {
		at := strings.Index(command[from:], word)
		if at < 0 {
			return false
		}
		start := from + at
		opens := isEdge(command, start-1) || strings.HasSuffix(command[:start], "bin/")
		if opens && isEdge(command, start+len(word)) {
			return true
		}
		from = start + 1
	}
}

func isEdge(command string, at int) bool {
	const edges = " \t\r\n;&|()'\"`=\\"
	return at < 0 || at >= len(command) || strings.IndexByte(edges, command[at]) >= 0
}
