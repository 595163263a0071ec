package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/sil"
	"jardim/report"
)

const sentToSIL = 5

func silItem(o *snapshot.Snapshot, g *group.Group, keys []string, evidence []*record.Record) sil.Item {
	var places []string
	for _, r := range evidence[:min(len(evidence), 5)] {
		places = append(places, r.Place())
	}
	return sil.Item{
		Keys: keys, Title: report.Title(o, g), Evidence: fmt.Sprintf("%dx: %s", max(g.Count, len(evidence)), strings.Join(places, ", ")),
		Cause: evidence[0].Problem, Proposal: cmp.Or(report.Remedy(o, g), g.Target.String()), Scope: strings.Join(g.Projects, ", "),
	}
}

// FileCandidates sends the top five candidates to a project's SIL, and returns how many were new.
func (g *Garden) FileCandidates(o *snapshot.Snapshot, project string) (int, error) {
	top := o.Candidates(false)
	var items []sil.Item
	for _, each := range top[:min(len(top), sentToSIL)] {
		items = append(items, silItem(o, each, slices.Concat([]string{each.ID}, each.Aliases), each.Records))
	}
	return sil.Send(g.Dirs, project, items)
}

// FileFindings sends a retro's findings to a project's SIL, and returns how many were new.
func (g *Garden) FileFindings(retro *snapshot.Retro, project string) (int, error) {
	var items []sil.Item
	for _, finding := range retro.Findings {
		items = append(items, silItem(retro.Overview, finding.Group, []string{finding.Records[0].ID}, finding.Records))
	}
	return sil.Send(g.Dirs, project, items)
}
