// Package snapshot holds all that one run found. A snapshot is made once, from
// what the stages returned, and nothing changes it afterwards.
package snapshot

import (
	"fmt"
	"slices"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// Snapshot is the result of a run.
type Snapshot struct {
	Frame
	Evidence
	Protections

	Groups     []*group.Group // ranked
	Recurrence group.Recurrence
	Unread     Unread
	Warnings   []text.Warning
}

// Unread is what no model has read yet.
type Unread struct {
	Messages, Lessons int
	Command           string // the one that has them read
}

// Frame is what a run was asked for.
type Frame struct {
	Today    string
	Language say.Language
	Top      int
	Scope    string   // fingerprint of what the run was pointed at
	Places   []string // the same, as folders and files
	Home     string
	Wrappers []string // the user's programs that run another
	Earlier  Reported // by the last report before this one
	Long     bool     // the report has every section, and not only the queue
}

// Evidence is what the sources hold, each event and each lesson once.
type Evidence struct {
	Records  []*record.Record // by file and line
	Commands []record.Command
	// ToolCalls are the calls that are neither commands nor edits. Their Text is the step's Fields.
	ToolCalls []record.Command
	Edits     []record.Command // their Text is the paths, one on each line
	Messages  []record.Message
	// Lines are the instruction lines that were read, and Opinions is what the user's model has said.
	Lines    []*record.Instruction
	Opinions group.Opinions
	Folders  map[string]string // each project's
	Withheld map[string]bool   // the projects in fora
	Read     Tally
}

// Protections are the rules and gates that are active, and those that are proposed.
type Protections struct {
	Guards    []Guard
	Skipping  []string          // the agents that have the hook in their settings, and somewhere do not run it
	Gates     []protection.Gate // those that are on
	Proposals []protection.Proposal
	Gated     map[string]protection.GateKind // by group id, the gate that is on for it in some project
}

// Tally counts what was read or skipped. The counts are the same in a first run and in a rerun.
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
