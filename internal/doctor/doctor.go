// Package doctor checks that jardim will work unattended. It changes nothing.
package doctor

import (
	"fmt"
	"time"

	"jardim/internal/config"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
)

// checks lists the checks in the order in which their findings are shown.
var checks = []func(*environment) []Finding{
	checkConfig,
	checkGates,
	checkRoots,
	checkTranscripts,
	checkRules,
	checkShared,
	checkStore,
	checkHook,
	checkSkipped,
	checkProjectSettings,
	checkHookFaults,
	checkSkill,
	checkSchedule,
	checkExpiry,
}

// Examine runs every check. roots replaces the configured ones, if given.
func Examine(dirs config.Dirs, roots []string, now time.Time) []Finding {
	e := newEnvironment(dirs, roots, now)
	var findings []Finding
	for _, check := range checks {
		findings = append(findings, check(e)...)
	}
	return findings
}

// environment is the input of every check. What several checks need is loaded once, here.
type environment struct {
	dirs       config.Dirs
	givenRoots []string
	now        time.Time

	settings    config.Settings
	settingsErr error
	gates       []protection.Gate
	gatesErr    error
	rules       ruleSurvey
	schedule    *schedule // nil if nothing is scheduled
}

func newEnvironment(dirs config.Dirs, roots []string, now time.Time) *environment {
	e := &environment{dirs: dirs, givenRoots: roots, now: now}
	e.settings, e.settingsErr = config.Load(dirs)
	e.gates, e.gatesErr = gate.Load(dirs)
	e.rules = surveyRules(dirs, e.settings.Wrappers)
	e.schedule = findSchedule(dirs)
	return e
}

// Finding is one result of a check. It is a problem if it has a Fix. Advice is only a suggestion.
type Finding struct {
	Subject string `json:"assunto"`
	Detail  string `json:"detalhe"`
	Fix     string `json:"correcao,omitempty"`
	Advice  string `json:"sugestao,omitempty"`
}

// IsProblem reports whether the user must fix something.
func (f Finding) IsProblem() bool { return f.Fix != "" }

// found returns a finding that reports no problem. Call fix or advise on it to report one.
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

func localTime(moment time.Time) string { return moment.Local().Format("2006-01-02 15:04") }
