package pipeline

import (
	"context"

	"jardim/deploy"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/store/decisions"
)

// These names were released here, and stay. Each hands over to the package whose job it is.

// ErrSameGroup is a group that was named twice.
var ErrSameGroup = decisions.ErrSameGroup

func (g *Garden) book() decisions.Book { return decisions.Book{Dirs: g.Dirs, Today: g.Today} }

// FindGroup returns the group with this id, or the one that holds the record with this id.
func FindGroup(s *snapshot.Snapshot, id string) (*group.Group, error) { return s.Find(id) }

// Decisions returns the user's decisions about groups, oldest first.
func (g *Garden) Decisions() ([]group.Decision, error) { return g.book().All() }

// Decide records a decision about whole groups: to join them, to tell two
// apart, or to ignore or resolve one. rung serves only to resolve.
func (g *Garden) Decide(
	s *snapshot.Snapshot, action group.Action, rung record.Rung, groups ...*group.Group,
) (group.Decision, error) {
	return g.book().Decide(s, action, rung, groups...)
}

// Split takes records, named by id or file:line, out of their group into one of their own.
func (g *Garden) Split(s *snapshot.Snapshot, names []string) (group.Decision, error) {
	return g.book().Split(s, names)
}

// Undo removes a decision: the one with this id, the last about this group, or with "" the last of all.
func (g *Garden) Undo(id string) (group.Decision, error) { return g.book().Undo(id) }

// Serve runs job on a schedule until ctx ends, and then waits for a run in
// progress. A run that was missed, while stopped or asleep, is made up once.
func (g *Garden) Serve(ctx context.Context, when deploy.When, job func(context.Context) error) error {
	return deploy.Serve(ctx, g.Dirs, when, job, g.Stderr)
}
