package propose

import (
	"cmp"
	"math"
	"regexp"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
)

const (
	samplesShown = 2
	sampleLimit  = 120
	secondsInDay = 86400
	// A replay stops once this many working calls match, in more sessions than a reminder may have.
	enoughWorked = 200
	unlimited    = math.MaxInt
)

var storedTools = regexp.MustCompile(`\*|\b(?:Bash|PowerShell|Edit|Write)\b`)

// Replay counts what one rule would have met in the history.
func (p Proposer) Replay(rule protection.Rule) protection.Replay {
	return p.replay(draft{Rule: rule}, nil, unlimited).Replay
}

// outcome is what a rule would have met.
type outcome struct {
	protection.Replay
	blamed    int  // the failures that support the rule
	needless  int  // the sessions in which it would have spoken, though they never had the mistake
	recovered bool // the command has worked since the day it last failed
	matched   int  // the commands, whatever their outcome
	// met has the first call of each session in which it would have spoken needlessly.
	met []*record.Command
}

// tally is a replay in progress.
type tally struct {
	outcome
	rule           *rules.Compiled
	draft          draft
	own, spokenIn  map[string]bool
	mostNeedless   int
	lastFailure    int64
	lastWorkingRun int64
}

// replay stops early once the draft can neither block nor keep within mostNeedless. own is the mistake's sessions.
func (p Proposer) replay(d draft, own map[string]bool, mostNeedless int) outcome {
	t := &tally{
		rule:         rules.CompileForReplay(d.Rule),
		draft:        d,
		own:          own,
		spokenIn:     map[string]bool{},
		mostNeedless: mostNeedless,
	}
	switch {
	case d.AtStart, d.AtEnd():
	case d.Error != "":
		p.overFailures(t)
	default:
		p.overCommands(t)
		p.overEdits(t)
	}
	for _, each := range d.If.List() {
		if isLogged := each.Key.IsLogged() && d.Error == "" && t.Written == 0; !isLogged || d.AtEnd() {
			t.NoteUnjudged(each.Key)
		}
	}
	t.Sessions = len(t.spokenIn)
	t.OfSessions = p.sessions
	t.Proven = t.Failed+t.Worked+t.Written > 0
	t.NoCalls = !t.Proven && d.Pattern != "" && !d.WatchesText() && !storedTools.MatchString(d.ToolOrDefault())
	t.recovered = t.lastWorkingRun > t.lastFailure+secondsInDay
	return t.outcome
}

func (p Proposer) overFailures(t *tally) {
	for failure := range p.history.Failures(t.rule) {
		t.Failed++
		t.FailedSamples = withSample(t.FailedSamples, cmp.Or(failure.Text, failure.Output))
		t.spoke(failure.Session, failure)
		if t.needless > t.mostNeedless {
			return
		}
	}
}

func (p Proposer) overCommands(t *tally) {
	for run := range p.history.Commands(t.rule, t.draft.word) {
		mayAct, unjudged := p.conditions.Judge(t.rule, run)
		if !mayAct {
			continue
		}
		t.NoteUnjudged(unjudged...)
		t.count(run)
		cannotBlock := t.draft.Action == protection.Remind || t.Worked > max(enoughWorked, t.Failed)
		if cannotBlock && t.needless > t.mostNeedless {
			return
		}
	}
}

func (t *tally) count(run *record.Command) {
	t.matched++
	t.spoke(run.Session, run)
	if run.Outcome == record.Unknown { // it counts neither for the rule nor against it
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

func (p Proposer) overEdits(t *tally) {
	if t.draft.Content == "" && t.rule.Tool == protection.ShellTool || t.needless > t.mostNeedless {
		return // this avoids reading transcripts again
	}
	for session := range p.history.Edits(t.rule) {
		t.Written++
		t.spoke(session, nil)
		if t.needless > t.mostNeedless {
			return
		}
	}
}

// spoke takes a nil call for an edit.
func (t *tally) spoke(session string, call *record.Command) {
	if !t.spokenIn[session] && !t.own[session] {
		t.needless++
		if call != nil {
			t.met = append(t.met, call)
		}
	}
	t.spokenIn[session] = true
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
