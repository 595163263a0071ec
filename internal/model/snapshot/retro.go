package snapshot

import (
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// Retro is the review of one session.
type Retro struct {
	*Snapshot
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

// WithWarning returns a review that has one more warning, before the others.
func (r *Retro) WithWarning(warning text.Warning) *Retro {
	warned := *r
	warned.Snapshot = r.Snapshot.WithWarning(warning)
	return &warned
}
