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

// replay is what a rule would have met.
type replay struct {
	approval.Replay
	blamed    int  // the failures that were the rule's matter
	strangers int  // the sessions in which it would have spoken, and that never had the mistake
	recovered bool // the command has worked since the day it last failed
}

// tally is a replay in progress.
type tally struct {
	replay
	draft          draft
	own, spokenIn  map[string]bool
	mostStrangers  int
	lastFailure    int64
	lastWorkingRun int64
}

// replay stops early once the draft can neither block nor keep within mostStrangers. own is the mistake's sessions.
func (r replayer) replay(d draft, own map[string]bool, mostStrangers int) replay {
	d.Rule = *d.Prepared()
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
	return t.replay
}

func (r replayer) overFailures(t *tally) {
	verdicts := map[[3]string]bool{} // the same failure comes again and again
	fits := map[string]bool{}        // and its output is quicker to judge than its command is to parse
	errorOnly := rules.Rule{Error: t.draft.Error}.Prepared()
	for _, f := range r.past.failures().holding(keywords(t.draft.Error)...) {
		if _, judged := fits[f.output]; !judged {
			fits[f.output] = errorOnly.Matches(&rules.Call{Failure: f.output})
		}
		if !fits[f.output] || !t.draft.InScope(f.cwd) {
			continue
		}
		key := [...]string{f.tool, f.command, f.output}
		matches, judged := verdicts[key]
		if !judged {
			matches = t.draft.Matches(f.call(r.Wrappers))
			verdicts[key] = matches
		}
		if matches {
			t.Failed++
			t.FailedSamples = withSample(t.FailedSamples, cmp.Or(f.command, f.output))
			t.spoke(f.session)
		}
		if t.strangers > t.mostStrangers {
			return
		}
	}
}

func (r replayer) overCommands(t *tally) {
	d := &t.draft
	for _, run := range r.past.commands().holding(d.keywords()...) {
		mayMatch := d.InScope(run.Cwd) && (d.word == "" || standsWhole(run.Text, d.word))
		if mayMatch && r.matches(&d.Rule, run.Tool, run.Text, run.Cwd) {
			t.count(run)
		}
		if t.Worked > max(enoughWorked, t.Failed) && t.strangers > t.mostStrangers {
			return
		}
	}
}

func (t *tally) count(run *record.Command) {
	t.spoke(run.Session)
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
	if t.draft.Content == "" && t.draft.Tool == "Bash" {
		return // so that no transcript is read again for nothing
	}
	for _, e := range r.past.edits().holding(t.draft.keywords()...) {
		if t.strangers > t.mostStrangers {
			return
		}
		call := &rules.Call{Tool: e.Tool, Cwd: e.Cwd, Paths: []string{e.Path}, Written: e.Text}
		if t.draft.Matches(call) {
			t.Written++
			t.spoke(e.Session)
		}
	}
}

func (t *tally) spoke(session string) {
	if !t.spokenIn[session] && !t.own[session] {
		t.strangers++
	}
	t.spokenIn[session] = true
}

// keywords are words of which any call that the draft matches has one, or nil.
func (d draft) keywords() []string {
	if d.word != "" {
		return []string{d.word}
	}
	return keywords(cmp.Or(d.Content, d.Pattern))
}

// keywords may ignore a pattern's case, since an index does.
func keywords(source string) []string {
	return pattern.New(strings.TrimPrefix(source, "(?i)")).Keywords()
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
	if !shell.IsPowerShell(tool) {
		tool = "" // the others read alike
	}
	call := r.parsed[command]
	if call == nil || shell.IsPowerShell(call.Tool) != (tool != "") {
		call = rules.NewCommandFor(tool, command, cwd, r.Wrappers)
		r.parsed[command] = call
	}
	call.Cwd = cwd
	return rule.Matches(call)
}
