// Package snapshot holds all that one run found. A snapshot is made once, from
// what the stages returned, and nothing changes it afterwards.
package snapshot

import (
	"fmt"
	"slices"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules/approval"
)

// Snapshot is the result of a run. Its fields are those of its [Parts].
type Snapshot struct {
	Today    string
	Language say.Language
	Top      int
	Scope    string
	Places   []string
	Home     string
	Wrappers []string
	Earlier  Reported
	Short    bool

	Records  []*record.Record
	Commands []record.Command
	Folders  map[string]string
	Read     Tally

	Groups     []*group.Group
	Recurrence group.Recurrence

	Guards     []Guard
	Skipping   []string
	Gates      []gate.Gate
	Proposals  []approval.Proposal
	GateOffers map[string][]gate.Gate

	Warnings []text.Warning
}

// Tally is what was read or skipped. It never tells a first run from a second.
type Tally struct {
	LessonFiles, Transcripts, Sessions int

	Gone    int // transcripts of which only the store is left
	Copies  int // lessons that another file also has
	Foreign int // logs of no known agent

	Outside        int // sessions in no root
	OutsideFolders []string
}

// WithWarning returns a snapshot that has one more warning, before the others.
func (s *Snapshot) WithWarning(warning text.Warning) *Snapshot {
	warned := *s
	warned.Warnings = slices.Concat([]text.Warning{warning}, s.Warnings)
	return &warned
}

// Candidates returns the ranked candidates: those that the client already stops, or the others.
func (s *Snapshot) Candidates(byClient bool) []*group.Group {
	return group.Candidates(s.Groups, byClient)
}

// Repeated counts the mistakes that happened twice, and those in several projects.
func (s *Snapshot) Repeated() (groups, acrossProjects int) {
	for _, g := range s.Groups {
		if !g.Repeated() {
			continue
		}
		groups++
		if len(g.Projects) > 1 {
			acrossProjects++
		}
	}
	return groups, acrossProjects
}

// GroupIDs maps each record to its group's id.
func (s *Snapshot) GroupIDs() map[*record.Record]string {
	ids := make(map[*record.Record]string, len(s.Records))
	for _, g := range s.Groups {
		for _, r := range g.Records {
			ids[r] = g.ID
		}
	}
	return ids
}

// Find returns the group with this id, or the one that holds the record with this id.
func (s *Snapshot) Find(id string) (*group.Group, error) {
	hasID := func(r *record.Record) bool { return r.ID == id }
	for _, g := range s.Groups {
		if g.Is(id) || slices.ContainsFunc(g.Records, hasID) {
			return g, nil
		}
	}
	return nil, fmt.Errorf("the last run has no group or record %q; `jardim grupos listar` shows them", id)
}
