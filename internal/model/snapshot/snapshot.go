// Package snapshot holds all that one analysis found, for the reports to show.
package snapshot

import (
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

// Snapshot is the result of a run.
type Snapshot struct {
	Today    string
	Language say.Language
	Top      int
	Scope    string   // fingerprint of what the run was pointed at
	Places   []string // the same, as folders and files
	Home     string

	Records    []*record.Record // by file and line
	Commands   []record.Command
	Groups     []*group.Group // ranked
	Recurrence group.Recurrence
	Proposals  []approval.Proposal
	Guards     []Guard
	Gates      []gate.Gate
	Folders    map[string]string // each project's
	Wrappers   []string
	Read       Tally
	Warnings   []text.Warning
}

// Tally is what was read or skipped. It never tells a first run from a second.
type Tally struct {
	LessonFiles, Transcripts, Sessions int
	Gone, Copies, Foreign              int
	Outside                            int
	OutsideFolders                     []string
}

// Guard is an active rule and what became of its mistake.
type Guard struct {
	Rule      *rules.Rule
	Since     string
	Installed bool
	Uncovered []string           // agents and projects with the mistake and without the hook
	Seen      []group.Occurrence // of its mistake
	Leaks     []group.Occurrence // those after Since, where the hook runs
	Blocks    int
}

// Candidates returns the ranked candidates: those that the client already stops, or the others.
func (o *Snapshot) Candidates(byClient bool) []*group.Group {
	var found []*group.Group
	for _, g := range o.Groups {
		if g.Candidate && g.ByClient() == byClient {
			found = append(found, g)
		}
	}
	return found
}

// Repeated counts the mistakes that happened twice, and those in several projects.
func (o *Snapshot) Repeated() (groups, acrossProjects int) {
	for _, g := range o.Groups {
		if g.Repeated() {
			if groups++; len(g.Projects) > 1 {
				acrossProjects++
			}
		}
	}
	return groups, acrossProjects
}

// GroupIDs maps each record to its group's id.
func (o *Snapshot) GroupIDs() map[*record.Record]string {
	ids := make(map[*record.Record]string, len(o.Records))
	for _, g := range o.Groups {
		for _, r := range g.Records {
			ids[r] = g.ID
		}
	}
	return ids
}

// Proposal returns the proposal for a group, or nil.
func (o *Snapshot) Proposal(g *group.Group) *approval.Proposal {
	for i := range o.Proposals {
		if o.Proposals[i].Group == g.ID {
			return &o.Proposals[i]
		}
	}
	return nil
}

// Retro is the review of one session.
type Retro struct {
	*Overview
	File        string
	Request     string
	RequestLine int
	Findings    []Finding
}

// Finding is a correction, a repeated error or a deviation.
type Finding struct {
	Group   *group.Group
	Records []*record.Record
	Rung    record.Rung
}

// Overview is the name under which a Retro holds its snapshot.
type Overview = Snapshot
