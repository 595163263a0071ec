package doctor

import (
	"path/filepath"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/rules"
)

// ruleSurvey is the state of the rules that are switched on.
type ruleSurvey struct {
	unreadable []text.Warning
	broken     []brokenRule
	stray      []*rules.Compiled // limited to a folder that is gone
	active     int
	own        int // of the active ones, those that are not built in
	onErrors   int // and those that speak after a failure
}

type brokenRule struct {
	*rules.Compiled
	err error
}

func surveyRules(dirs config.Dirs, wrappers []string) ruleSurvey {
	all, unreadable := rules.Load(dirs)
	survey := ruleSurvey{unreadable: unreadable}
	for _, rule := range all {
		if rule.Off {
			continue
		}
		if err := rule.Check(wrappers); err != nil {
			survey.broken = append(survey.broken, brokenRule{rule, err})
			continue
		}
		survey.active++
		if slices.ContainsFunc(rule.Strays(nil, nil), filepath.IsAbs) {
			survey.stray = append(survey.stray, rule)
		}
		if rule.File != "" {
			survey.own++
		}
		if rule.Error != "" {
			survey.onErrors++
		}
	}
	return survey
}

// checkRules names the rules that cannot work, and counts the others.
func checkRules(e *exam) (findings []Finding) {
	for _, fault := range e.rules.unreadable {
		findings = append(findings, found("rules", "%v", fault).fix("correct it; `jardim ganchos testar` checks again"))
	}
	for _, rule := range e.rules.broken {
		findings = append(findings, found("rules", "%s:%d: rule %s: %v", rule.File, rule.Line, rule.ID, rule.err).
			fix("correct it, or `jardim ganchos desligar %s`", rule.ID))
	}
	for _, rule := range e.rules.stray {
		folders := slices.DeleteFunc(rule.Strays(nil, nil), func(name string) bool { return !filepath.IsAbs(name) })
		gone := found("rules", "%s:%d: rule %s: no folder is at %q", rule.File, rule.Line, rule.ID, folders)
		findings = append(findings, gone.advise("if the project has moved, correct the rule's projetos"))
	}
	return append(findings, found("rules", "%d active", e.rules.active))
}
