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

// Groups is [Garden.Latest] without the commands and the warnings, from the cache. It analyses again only if something
// that the groups depend on has changed, and no run is in progress.
func (g *Garden) Groups() (*snapshot.Snapshot, error) {
	return g.cached(func(then, now cache.Stamp) bool { return then == now })
}

// Search returns the last run's groups that best answer some words or a pasted error, with their snapshot.
func (g *Garden) Search(query string, limit int) (*snapshot.Snapshot, []group.Result, error) {
	found, err := g.cached(func(then, now cache.Stamp) bool { return then.Grouping == now.Grouping })
	if err != nil {
		return nil, nil, err
	}
	best := cluster.Search(found.Groups, gistOf(query), g.knowledge)
	return found, best[:min(len(best), limit)], nil
}

// KeepGroupsCurrent returns a function to call when a command ends. If the command changed a decision on groups, that
// function refreshes the cache, so that the next command is quick.
func (g *Garden) KeepGroupsCurrent() (done func()) {
	saved := cache.Cache{Dirs: g.Dirs}
	before := saved.GroupingStamp()
	return func() {
		if saved.GroupingStamp() != before && g.HasRun() && !store.IsBusy(g.Dirs) {
			_, _ = g.Latest() // the next command that needs the groups reports any error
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

func (g *Garden) cached(holds func(then, now cache.Stamp) bool) (*snapshot.Snapshot, error) {
	saved := cache.Cache{Dirs: g.Dirs}
	found, stamp := saved.Load()
	if found == nil {
		return g.Latest()
	}
	changesToday := func(each *group.Group) bool {
		return each.Snooze != nil && each.Snoozed != each.SleepsOn(g.Today)
	}
	isOtherDay := g.Today > found.Today && !isToday(g.Today) // --data was given, and the ranking depends on the day
	isCurrent := !isOtherDay && holds(stamp, saved.Stamp()) && !slices.ContainsFunc(found.Groups, changesToday)
	if !isCurrent && !store.IsBusy(g.Dirs) {
		return g.Latest()
	}
	if !isCurrent {
		fmt.Fprintln(g.Stderr, "jardim: a run is at work, so these groups are from before your last changes")
	}
	found.Language = g.Language()
	return found, nil
}

// saveCache deletes the old copy if the new one cannot be written.
func (r *run) saveCache(result *snapshot.Snapshot) {
	saved := cache.Cache{Dirs: r.garden.Dirs}
	_ = saved.SaveReplays(r.replays) // the older results are still right
	if saved.Save(result, r.stamp) != nil {
		_ = saved.Clear()
	}
}

func isToday(day string) bool { return day == time.Now().Format(time.DateOnly) }
