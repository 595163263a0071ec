package pipeline

import (
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/exchange"
)

// Export writes a snapshot's records, groups and commands into a folder, as arrow, csv or jsonl.
func Export(s *snapshot.Snapshot, folder, format string) error {
	return exchange.Export(s, folder, format)
}

// FileCandidates sends the top five candidates to a project's SIL, and returns how many were new.
func (g *Garden) FileCandidates(s *snapshot.Snapshot, project string) (int, error) {
	return exchange.SendToSIL(g.Dirs, project, exchange.CandidateItems(s))
}

// FileFindings sends a retro's findings to a project's SIL, and returns how many were new.
func (g *Garden) FileFindings(retro *snapshot.Retro, project string) (int, error) {
	return exchange.SendToSIL(g.Dirs, project, exchange.FindingItems(retro))
}
