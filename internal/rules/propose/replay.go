package propose

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/pattern"
	"jardim/internal/rules/replay"
)

const (
	samplesShown = 2
	sampleLimit  = 120
	secondsInDay = 86400
	// With this many working calls against it, and too many sessions, a draft is beyond saving.
	enoughWorked = 200
	unlimited    = math.MaxInt
)

// Replay counts what one rule would have met in the history.
func (p Proposer) Replay(rule *rules.Rule) approval.Replay {
	return p.newReplayer().replay(draft{Rule: *rule}, nil, unlimited).Replay
}

// replayer runs rules over the history with the hook's own engine. It serves one goroutine.
type replayer struct {
	Proposer
	parsed map[string]*rules.Call
}

func (p Proposer) newReplayer() replayer {
	return replayer{Proposer: p, parsed: map[string]*rules.Call{}}
}

// outcome is what a rule would have met.
type outcome struct {
	approval.Replay
	blamed    int  // the failures that were the rule's matter
	strangers int  // the sessions in which it would have spoken, and that never had the mistake
	recovered bool // the command has worked since the day it last failed
}

// tally is a replay in progress.
type tally struct {
	outcome
	draft          draft
	own, spokenIn  map[string]bool
	mostStrangers  int
	lastFailure    int64
	lastWorkingRun int64
}

// replay stops early once the draft can neither block nor keep within mostStrangers. own is the mistake's sessions.
func (r replayer) replay(d draft, own map[string]bool, mostStrangers int) outcome {
	d.Rule = *d.Screened()
	t := &tally{draft: d, own: own, spokenIn: map[string]bool{}, mostStrangers: mostStrangers}
	switch {
	case d.AtStart:
	case d.Error != "":
		r.overFailures(t)
	default:
		r.overCommands(t)
		r.overEdits(t)
	}
	t.Sessions = len(t.spokenIn)
	t.OfSessions = r.past.sessions
	t.Proven = t.Failed+t.Worked+t.Written > 0
	t.recovered = t.lastWorkingRun > t.lastFailure+secondsInDay
	return t.outcome
}

// queryOf is the search for a draft. Its stamp has all that decides whether the draft matches a call.
func queryOf[T any](r replayer, d *draft, sieve func() replay.Sieve, matches func(T) bool) replay.Query[T] {
	return replay.Query[T]{
		Stamp: text.Hash(d.Tool, d.Pattern, d.Content, d.Error, d.Except, d.word,
			strings.Join(d.Projects, "\n"), strings.Join(r.Wrappers, "\n")),
		Sieve:   sieve,
		Matches: matches,
	}
}

// remembering judges each distinct call once: a history has the same ones again and again.
func remembering(judge func(*record.Command) bool) func(*record.Command) bool {
	verdicts := map[[4]string]bool{}
	return func(c *record.Command) bool {
		call := [...]string{c.Tool, c.Text, c.Output, c.Cwd}
		verdict, judged := verdicts[call]
		if !judged {
			verdict = judge(c)
			verdicts[call] = verdict
		}
		return verdict
	}
}

func (r replayer) overFailures(t *tally) {
	d := &t.draft
	fits := map[string]bool{} // the same output comes again and again, and is quicker to judge than its command
	errorOnly := rules.Rule{Error: d.Error}.Prepared()
	sieve := func() replay.Sieve { return replay.NewSieve(pattern.NeedOf(d.Error)) }
	matches := remembering(func(f *record.Command) bool { return d.Matches(failedCall(f, r.Wrappers)) })
	errorDecides := d.Tool == "*" && d.Pattern == "" && d.Content == "" && d.Except == "" && len(d.Projects) == 0
	query := queryOf(r, d, sieve, func(f *record.Command) bool {
		if _, judged := fits[f.Output]; !judged {
			fits[f.Output] = errorOnly.Matches(&rules.Call{Failure: f.Output})
		}
		return fits[f.Output] && (errorDecides || matches(f))
	})
	failures := r.past.failures()
	for chapter, at := range failures.Matches(query) {
		f := failures.chapters[chapter][at]
		t.Failed++
		t.FailedSamples = withSample(t.FailedSamples, cmp.Or(f.Text, f.Output))
		t.spoke(f.Session)
		if t.strangers > t.mostStrangers {
			return
		}
	}
}

func (r replayer) overCommands(t *tally) {
	d := &t.draft
	matches := remembering(func(run *record.Command) bool { return r.matches(&d.Rule, run.Tool, run.Text, run.Cwd) })
	query := queryOf(r, d, d.sieve, func(run *record.Command) bool {
		return (d.word == "" || standsWhole(run.Text, d.word)) && matches(run)
	})
	commands := r.past.commands()
	for chapter, at := range commands.Matches(query) {
		t.count(commands.chapters[chapter][at])
		cannotBlock := d.Action == rules.Remind || t.Worked > max(enoughWorked, t.Failed)
		if cannotBlock && t.strangers > t.mostStrangers {
			return
		}
	}
}

func (t *tally) count(run *record.Command) {
	t.spoke(run.Session)
	if run.Outcome == record.Unknown { // it speaks neither for the rule nor against it
		return
	}
	if !run.Outcome.IsFailure() {
		t.Worked++
		t.WorkedSamples = withSample(t.WorkedSamples, run.Text)
		t.lastWorkingRun = max(t.lastWorkingRun, run.Time)
		return
	}
	t.Failed++
	t.FailedSamples = withSample(t.FailedSamples, run.Text)
	t.lastFailure = max(t.lastFailure, run.Time)
	if t.draft.blamed == "" || blames(run.Output, t.draft.blamed) {
		t.blamed++
	}
}

func (r replayer) overEdits(t *tally) {
	if t.draft.Content == "" && t.draft.Tool == "Bash" || t.strangers > t.mostStrangers {
		return // so that no transcript is read again for nothing
	}
	query := queryOf(r, &t.draft, t.draft.sieve, func(e replay.Edit) bool {
		return t.draft.Matches(&rules.Call{Tool: e.Tool, Cwd: e.Cwd, Paths: []string{e.Path}, Written: e.Text})
	})
	edits := r.past.edits()
	for chapter := range edits.Matches(query) {
		t.Written++
		t.spoke(edits.logs[chapter].Session)
		if t.strangers > t.mostStrangers {
			return
		}
	}
}

func (t *tally) spoke(session string) {
	if !t.spokenIn[session] && !t.own[session] {
		t.strangers++
	}
	t.spokenIn[session] = true
}

// sieve lets through the text of any call that the draft matches.
func (d draft) sieve() replay.Sieve {
	if d.Content != "" {
		return replay.NewSieve(pattern.NeedOf(d.Content))
	}
	return replay.NewCommandSieve(pattern.NeedOf(d.Pattern))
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

func (r replayer) matches(rule *rules.Rule, tool, command, cwd string) bool {
	const mostParsed = 2000
	tool = languageOf(tool)
	if len(r.parsed) > mostParsed {
		clear(r.parsed)
	}
	call := r.parsed[command]
	if call == nil || shell.IsPowerShell(call.Tool) != (tool != "") {
		call = rules.NewCommandFor(tool, command, cwd, r.Wrappers)
		r.parsed[command] = call
	}
	call.Cwd = cwd
	return rule.Matches(call)
}

// languageOf is "" for the shell tools that read alike.
func languageOf(tool string) string {
	if shell.IsPowerShell(tool) {
		return tool
	}
	return ""
}
