package pipeline

import (
	"context"

	"jardim/deploy"
	"jardim/internal/setup/schedule"
)

// Serve runs job on a schedule until ctx ends, and then waits for a run in
// progress. A run that was missed, while stopped or asleep, is made up once.
func (g *Garden) Serve(ctx context.Context, when deploy.When, job func(context.Context) error) error {
	return schedule.Serve(ctx, g.Dirs, when, job, g.Stderr)
}
