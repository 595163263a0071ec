package pipeline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"jardim/cluster"
	"jardim/internal/model/group"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/failure"
	"jardim/internal/store"
	"jardim/pipeline/internal/cache"
)

// Groups is [Garden.Latest] without the commands and the warnings, from a saved copy. It analyses
// again only if something that the groups depend on has changed, and not while a run is at work.
func (g *Garden) Groups() (*snapshot.Snapshot, error) {
	return g.recall(func(then, now cache.Stamp) bool { return then == now })
}

// Search returns the last run's groups that best answer some words or a pasted error, with their snapshot.
func (g *Garden) Search(query string, limit int) (*snapshot.Snapshot, []group.Result, error) {
	found, err := g.recall(func(then, now cache.Stamp) bool { return then.Grouping == now.Grouping })
	if err != nil {
		return nil, nil, err
	}
	best := cluster.Search(found.Groups, gistOf(query), g.knowledge)
	return found, best[:min(len(best), limit)], nil
}

// KeepGroupsCurrent is called before some work, and the function that it returns after. If the work
// changed a decision on groups, that makes the copy again, so that the next look at them need not.
func (g *Garden) KeepGroupsCurrent() (done func()) {
	copied := cache.Cache{Dirs: g.Dirs}
	before := copied.GroupingStamp()
	return func() {
		if copied.GroupingStamp() != before && g.HasRun() && !store.IsBusy(g.Dirs) {
			_, _ = g.Latest() // a look would try again, and say what is wrong
		}
	}
}

// gistOf cuts pasted output down to the line with its cause.
func gistOf(query string) string {
	query = strings.TrimSpace(query)
	if !strings.Contains(query, "\n") {
		return query
	}
	excerpt := failure.Excerpt(query)
	return cmp.Or(failure.CauseOf(excerpt).Line, excerpt)
}

func (g *Garden) recall(holds func(then, now cache.Stamp) bool) (*snapshot.Snapshot, error) {
	copied := cache.Cache{Dirs: g.Dirs}
	found, stamp := copied.Load()
	if found == nil {
		return g.Latest()
	}
	changesToday := func(each *group.Group) bool {
		return each.Snooze != nil && each.Snoozed != each.SleepsOn(g.Today)
	}
	isOtherDay := g.Today > found.Today && !isToday(g.Today) // it was asked for, and the ranking depends on it
	isCurrent := !isOtherDay && holds(stamp, copied.Stamp()) && !slices.ContainsFunc(found.Groups, changesToday)
	if !isCurrent && !store.IsBusy(g.Dirs) {
		return g.Latest()
	}
	if !isCurrent {
		fmt.Fprintln(g.Stderr, "jardim: a run is at work, so these groups are from before your last changes")
	}
	found.Language = g.Language()
	return found, nil
}

// remember saves the copy. One that cannot be written must not be taken for today's.
func (r *run) remember(result *snapshot.Snapshot) {
	copied := cache.Cache{Dirs: r.garden.Dirs}
	_ = copied.SaveReplays(r.replays) // the older results are still right
	if copied.Save(result, r.stamp) != nil {
		_ = copied.Clear()
	}
}

func isToday(day string) bool { return day == time.Now().Format(time.DateOnly) }
