package doctor

import "jardim/internal/base/fsx"

// checkGates looks for gates on projects that are gone.
func checkGates(e *exam) (findings []Finding) {
	for _, g := range e.gates {
		if !fsx.IsDir(g.Project) {
			gone := found("gates", "the gate %s is on for %s, which is gone", g.Kind, g.Project)
			findings = append(findings, gone.fix("jardim portao desligar %s --projeto %s", g.Kind, g.Project))
		}
	}
	return findings
}
