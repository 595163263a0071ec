package exchange

import (
	"cmp"
	"fmt"
	"strings"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/report"
)

const (
	candidatesSent = 5
	placesSent     = 5
)

// SILItem is one occurrence with its lesson. The first key is written; any of them finds it again.
type SILItem struct {
	Keys                                    []string
	Title, Evidence, Cause, Proposal, Scope string
}

// CandidateItems returns an item for each of the top candidates.
func CandidateItems(s *snapshot.Snapshot) []SILItem {
	top := s.Candidates(false)
	var items []SILItem
	for _, g := range top[:min(len(top), candidatesSent)] {
		item := describe(s, g, g.Records)
		item.Keys = append([]string{g.ID}, g.Aliases...)
		items = append(items, item)
	}
	return items
}

// FindingItems returns an item for each finding of a session.
func FindingItems(retro *snapshot.Retro) []SILItem {
	var items []SILItem
	for _, finding := range retro.Findings {
		item := describe(retro.Snapshot, finding.Group, finding.Records)
		item.Keys = []string{finding.Records[0].ID}
		items = append(items, item)
	}
	return items
}

func describe(s *snapshot.Snapshot, g *group.Group, evidence []*record.Record) SILItem {
	var places []string
	for _, r := range evidence[:min(len(evidence), placesSent)] {
		places = append(places, r.Place())
	}
	return SILItem{
		Title:    group.Title(s.Language, g),
		Evidence: fmt.Sprintf("%dx: %s", max(g.Count, len(evidence)), strings.Join(places, ", ")),
		Cause:    evidence[0].Problem,
		Proposal: cmp.Or(report.Remedy(s, g), g.Target.String()),
		Scope:    strings.Join(g.Projects, ", "),
	}
}
