package doctor

import (
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/read/shell"
	"jardim/internal/rules/team"
	"jardim/internal/rules/trust"
)

// checkShared finds the repositories whose shared file is not the one that acts: the trusted ones, and the current.
func checkShared(e *environment) (findings []Finding) {
	list, _ := trust.Read(e.dirs) // checkRules reports a fault
	var folders []string
	for _, repo := range list {
		folders = append(folders, repo.Path)
	}
	if here, checkout := trust.Of(fsx.Abs(".")); checkout != "" && !slices.Contains(folders, here.Path) {
		folders = append(folders, checkout)
	}
	for _, folder := range folders {
		repo, checkout := list.At(folder)
		path, named := team.PathIn(folder), shell.Quote(folder)
		switch {
		case checkout == "":
			gone := found("shared", "%s is trusted, and no repository is there", folder)
			findings = append(findings, gone.advise("jardim confiar --remover %s", named))
		case team.Digest(checkout) == repo.Seen:
		case repo.Copy == "":
			unknown := found("shared", "%s is not trusted, so it does nothing", path)
			findings = append(findings, unknown.advise("jardim confiar %s", named))
		default:
			changed := found("shared", "%s has changed, and the trusted version acts", path)
			findings = append(findings, changed.advise("jardim confiar %s", named))
		}
	}
	return findings
}
