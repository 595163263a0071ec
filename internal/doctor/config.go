package doctor

import (
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/rules/approval"
)

// checkConfig reads each of the user's config files except the rules, which checkRules reads.
func checkConfig(e *environment) (findings []Finding) {
	_, knowledgeErr := knowledge.Load(e.dirs.Config)
	_, rejectionsErr := approval.Proposals{Dirs: e.dirs}.Rejections()
	decisionsErr := datafile.ReadJSON(e.dirs.InConfig(config.DecisionsFile), new([]group.Decision))
	for _, err := range []error{e.settingsErr, knowledgeErr, rejectionsErr, e.gatesErr, decisionsErr} {
		if err != nil {
			findings = append(findings, found("config", "%v", err).fix("correct that line, or move the file away"))
		}
	}
	if len(findings) == 0 {
		findings = append(findings, found("config", "%s", e.dirs.Config))
	}
	for _, warning := range config.Warnings(e.dirs) {
		findings = append(findings, found("config", "%v", warning).advise("save %s as UTF-8", warning.File))
	}
	return findings
}

// checkGates finds the gates whose project folder no longer exists.
func checkGates(e *environment) (findings []Finding) {
	for _, g := range e.gates {
		if !fsx.IsDir(g.Project) && g.Repository == "" {
			gone := found("gates", "the gate %s is on for %s, which is gone", g.Kind, g.Project)
			findings = append(findings, gone.fix("jardim portao desligar %s --projeto %s", g.Kind, g.Project))
		}
	}
	return findings
}
