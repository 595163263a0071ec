// Package doctor checks that jardim will work unattended. It changes nothing.
package doctor

import (
	"fmt"
	"time"

	"jardim/internal/config"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
)

// check looks at one thing.
type check func(*exam) []Finding

// checks is the one list, in the order that findings are shown. Each has a file.
var checks = []check{
	checkConfig,
	checkGates,
	checkRoots,
	checkTranscripts,
	checkRules,
	checkStore,
	checkHook,
	checkSkipped,
	checkProjectSettings,
	checkHookFaults,
	checkSchedule,
	checkExpiry,
}

// Examine runs every check. roots replaces the configured ones, if given.
func Examine(dirs config.Dirs, roots []string, now time.Time) []Finding {
	e := newExam(dirs, roots, now)
	var findings []Finding
	for _, look := range checks {
		findings = append(findings, look(e)...)
	}
	return findings
}

// exam is what the checks are given. It holds what more than one needs, so that none depends on another.
type exam struct {
	dirs       config.Dirs
	givenRoots []string
	now        time.Time

	settings    config.Settings
	settingsErr error
	gates       []protection.Gate
	gatesErr    error
	rules       ruleSurvey
	plan        *plan // nil if nothing is scheduled
}

func newExam(dirs config.Dirs, roots []string, now time.Time) *exam {
	e := &exam{dirs: dirs, givenRoots: roots, now: now}
	e.settings, e.settingsErr = config.Load(dirs)
	e.gates, e.gatesErr = gate.Load(dirs)
	e.rules = surveyRules(dirs, e.settings.Wrappers)
	e.plan = findPlan(dirs)
	return e
}

// Finding is one check. It is a problem if it has a fix; advice is only a suggestion.
type Finding struct {
	Subject string `json:"assunto"`
	Detail  string `json:"detalhe"`
	Fix     string `json:"correcao,omitempty"`
	Advice  string `json:"sugestao,omitempty"`
}

// IsProblem reports whether something must be mended.
func (f Finding) IsProblem() bool { return f.Fix != "" }

// found says how a subject stands. All is well, unless a fix or advice is added.
func found(subject, format string, args ...any) Finding {
	return Finding{Subject: subject, Detail: fmt.Sprintf(format, args...)}
}

func (f Finding) fix(format string, args ...any) Finding {
	f.Fix = fmt.Sprintf(format, args...)
	return f
}

func (f Finding) advise(format string, args ...any) Finding {
	f.Advice = fmt.Sprintf(format, args...)
	return f
}

const (
	day  = 24 * time.Hour
	week = 7 * day
)

// stamp writes a moment in local time.
func stamp(moment time.Time) string { return moment.Local().Format("2006-01-02 15:04") }
