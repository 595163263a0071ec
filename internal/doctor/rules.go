package doctor

import (
	"path/filepath"
	"slices"

	"jardim/internal/config"
	"jardim/internal/rules"
)

// ruleSurvey summarises the rules that are switched on.
type ruleSurvey struct {
	problems []Finding // rules that cannot be read or cannot work
	advice   []Finding // rules limited to a folder that no longer exists
	active   int
	own      int // active rules that are not built in
	onErrors int // active rules that match a failed call's output
}

func surveyRules(dirs config.Dirs, wrappers []string) (survey ruleSurvey) {
	all, unreadable := rules.LoadAll(dirs)
	for _, fault := range unreadable {
		finding := found("rules", "%v", fault).fix("correct it; `jardim ganchos testar` checks again")
		survey.problems = append(survey.problems, finding)
	}
	for _, rule := range all {
		if !rule.Off {
			survey.add(rule, wrappers)
		}
	}
	return survey
}

func (s *ruleSurvey) add(rule *rules.Compiled, wrappers []string) {
	if err := rule.Check(wrappers); err != nil {
		broken := found("rules", "%s:%d: rule %s: %v", rule.File, rule.Line, rule.ID, err)
		s.problems = append(s.problems, broken.fix("correct it, or `jardim ganchos desligar %s`", rule.ID))
		return
	}
	s.active++
	folders := rule.UnknownProjects(nil, nil)
	folders = slices.DeleteFunc(folders, func(name string) bool { return !filepath.IsAbs(name) })
	if len(folders) > 0 && rule.Repository == "" {
		gone := found("rules", "%s:%d: rule %s: no folder is at %q", rule.File, rule.Line, rule.ID, folders)
		s.advice = append(s.advice, gone.advise("if the project has moved, correct the rule's projetos"))
	}
	if rule.File != "" {
		s.own++
	}
	if rule.Error != "" {
		s.onErrors++
	}
}

// checkRules reports the rules that cannot work, and counts the others.
func checkRules(e *environment) []Finding {
	return append(slices.Concat(e.rules.problems, e.rules.advice), found("rules", "%d active", e.rules.active))
}
