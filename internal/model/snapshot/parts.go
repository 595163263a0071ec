package snapshot

import (
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules/approval"
)

// Parts is what the stages of a run return.
type Parts struct {
	Frame
	Evidence
	Protection
	Groups     []*group.Group // ranked
	Recurrence group.Recurrence
	Warnings   []text.Warning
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
	Short    bool     // the report is the queue, and not the long one
}

// Evidence is what the sources hold, each event and each lesson once.
type Evidence struct {
	Records  []*record.Record // by file and line
	Commands []record.Command
	Folders  map[string]string // each project's
	Withheld map[string]bool   // the projects in fora
	Read     Tally
}

// Protection is what stands in front of the mistakes, and what could.
type Protection struct {
	Guards    []Guard
	Skipping  []string    // the agents that have the hook in their settings, and somewhere do not run it
	Gates     []gate.Gate // those that are on
	Proposals []approval.Proposal
	// GateOffers holds, by group id, the gates that would stop a deviation and are still off.
	GateOffers map[string][]gate.Gate
}

// New puts the parts together. They are the snapshot's from then on.
func New(p Parts) *Snapshot {
	return &Snapshot{
		Today:      p.Today,
		Language:   p.Language,
		Top:        p.Top,
		Scope:      p.Scope,
		Places:     p.Places,
		Home:       p.Home,
		Wrappers:   p.Wrappers,
		Earlier:    p.Earlier,
		Short:      p.Short,
		Records:    p.Records,
		Commands:   p.Commands,
		Folders:    p.Folders,
		Read:       p.Read,
		Groups:     p.Groups,
		Recurrence: p.Recurrence,
		Guards:     p.Guards,
		Skipping:   p.Skipping,
		Gates:      p.Gates,
		Proposals:  p.Proposals,
		GateOffers: p.GateOffers,
		Warnings:   p.Warnings,
	}
}
