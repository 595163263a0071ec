package doctor

import (
	"slices"

	"jardim/deploy"
)

// checkSkill looks at the user's copies of the skill. A missing one matters only to an agent that has the hook.
func checkSkill(e *environment) (findings []Finding) {
	hasHook := func(name string) bool { return deploy.Installed(e.dirs, name, "") }
	for _, skill := range deploy.Skills(e.dirs, "") {
		switch state := skill.State(); {
		case state == deploy.SkillCurrent:
			findings = append(findings, found("skill", "installed in %s", skill.Path))
		case state == deploy.SkillOld:
			old := found("skill", "%s is old, or was edited", skill.Path)
			findings = append(findings, old.advise("jardim instalar"))
		case state == deploy.SkillForeign:
			foreign := found("skill", "%s is not jardim's, and may be old", skill.Path)
			findings = append(findings, foreign.advise("to get jardim's, move it away and run `jardim instalar`"))
		case slices.ContainsFunc(skill.Agents, hasHook):
			findings = append(findings, found("skill", "%s is missing", skill.Path).advise("jardim instalar"))
		}
	}
	return findings
}
