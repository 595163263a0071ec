package doctor

import (
	"jardim/internal/base/datafile"
	"jardim/internal/config"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/rules/approval"
)

// checkConfig reads each of the user's files but the rules.
func checkConfig(e *exam) (findings []Finding) {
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
