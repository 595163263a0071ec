package doctor

import (
	"path/filepath"
	"slices"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/project"
)

// checkProjectSettings finds the projects whose own settings switch the hook off.
func checkProjectSettings(e *environment) (findings []Finding) {
	projects := knownProjects(e)
	for _, a := range agent.All() {
		if hook := a.Profile().Hook; hook.OffKey+hook.OnKey == "" {
			continue
		}
		forUser := deploy.Installed(e.dirs, a.Name(), "")
		for _, folder := range projects {
			path, key := deploy.DisabledIn(e.dirs, a.Name(), folder)
			if path != "" && (forUser || deploy.Installed(e.dirs, a.Name(), folder)) {
				off := found("hook", "%s has %s, so no rule or gate acts in that project", path, key)
				findings = append(findings, off.fix("remove that key"))
			}
		}
	}
	return findings
}

// knownProjects returns the current project, the roots, and the folders directly inside the roots.
func knownProjects(e *environment) []string {
	roots := namedRoots(e)
	if len(roots) == 0 {
		roots = []string{filepath.Join(e.dirs.Home, "projetos")}
	}
	projects := []string{project.Root(fsx.Abs("."))}
	for _, root := range roots {
		projects = append(append(projects, fsx.Abs(root)), fsx.Entries(fsx.Abs(root))...)
	}
	slices.Sort(projects)
	isOther := func(folder string) bool { return folder == e.dirs.Home || !fsx.IsDir(folder) }
	return slices.DeleteFunc(slices.Compact(projects), isOther)
}
