package pipeline

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
	"jardim/internal/knowledge"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/propose"
	"jardim/internal/rules/replay"
	"jardim/internal/store/decisions"
	"jardim/pipeline/internal/cache"
	"jardim/pipeline/internal/crawl"
	"jardim/pipeline/internal/history"
	"jardim/pipeline/internal/publish"
)

// run is what the stages of one run share. It holds the store's lock until its history is closed.
type run struct {
	garden      *Garden
	scope       Scope
	frame       snapshot.Frame
	layout      *crawl.Layout
	history     *history.History
	destination publish.Destination
	output      Output
	stamp       cache.Stamp // taken before anything was read
	replays     *replay.Cache
	hits        func() ([]hooklog.Entry, error) // the hook's log, read once
	warnings    []text.Warning
	// looksBack is true if the report is for a day before the last run's. That run's results then stay as they are.
	looksBack bool
	// readsAllLines is true of a consultation, which also asks about the instructions of projects with no session.
	readsAllLines bool

	skipped          history.Skipped  // what the extraction left out
	instructionFiles []string         // as the crawl found them
	tagged           map[string]bool  // the ids that the crawl's tests are tagged with
	inexactWithheld  []string         // the entries of fora that name no project exactly
	visited          history.Places   // by this run and the earlier ones
	proposer         propose.Proposer // once the proposals are made
}

func (r *run) warn(warnings ...text.Warning) { r.warnings = append(r.warnings, warnings...) }

// lastRun lets the commands that follow a report see the same groups.
type lastRun struct {
	Scope
	Date         string   `json:"data"`
	Threshold    float64  `json:"limite"`
	Instructions []string `json:"instrucoes,omitempty"`
	Tagged       []string `json:"com_teste,omitempty"` // the ids that some test is tagged with
	// Visited holds the folders of all the runs so far, so that a move is noticed.
	Visited history.Places `json:"lugares,omitzero"`
}

func (g *Garden) lastRunFile() string { return g.Dirs.InData(config.LastRunFile) }

// lastRun leaves out the imports that are gone.
func (g *Garden) lastRun() (last lastRun, err error) {
	err = datafile.ReadJSON(g.lastRunFile(), &last)
	last.Imports = slices.DeleteFunc(last.Imports, func(folder string) bool { return !fsx.IsDir(folder) })
	return last, err
}

// begin checks all that it can before the long work starts.
func (g *Garden) begin(scope Scope, output Output) (*run, error) {
	scope, err := g.Resolve(scope)
	if err != nil {
		return nil, err
	}
	destination := g.destination(output)
	if !output.None {
		if err := destination.Prepare(); err != nil {
			return nil, err
		}
	}
	r, err := g.newRun(scope)
	if err != nil {
		return nil, err
	}
	r.destination = destination
	r.output = output
	r.looksBack = g.looksBack(scope)
	r.frame.Long = output.Long
	r.frame.Earlier = g.reportedBefore(r.frame.Scope, g.Today)
	r.warn(r.history.Warnings()...)
	r.warn(config.Warnings(g.Dirs)...)
	r.warn(decisions.File{Dirs: g.Dirs}.Warnings()...)
	fsx.SweepOldTemp(g.Dirs.Config)
	r.warn(knowledge.OrBuiltIn(g.knowledge).Warnings...)
	return r, nil
}

func (g *Garden) looksBack(scope Scope) bool {
	last, err := g.lastRun()
	return err == nil && g.Today < last.Date && !isToday(g.Today) && last.key() == scope.key()
}

// resume starts a run with the last run's scope, date and threshold.
func (g *Garden) resume() (*run, error) {
	if !g.HasRun() {
		return nil, errors.New("there are no groups yet: run `jardim run` first")
	}
	last, err := g.lastRun()
	if err != nil {
		return nil, err
	}
	then := *g
	then.Today = max(g.Today, last.Date)
	then.Settings.Threshold = cmp.Or(last.Threshold, g.Settings.Threshold)

	r, err := then.newRun(last.Scope)
	if err != nil {
		return nil, err
	}
	r.frame.Earlier = g.reportedBefore(r.frame.Scope, last.Date)
	r.instructionFiles = last.Instructions
	for _, id := range last.Tagged {
		r.tagged[id] = true
	}
	for _, warning := range r.history.Warnings() {
		g.printWarning(warning)
	}
	return r, nil
}

func (g *Garden) newRun(scope Scope) (*run, error) {
	past, err := g.openHistory()
	if err != nil {
		return nil, err
	}
	layout := g.layoutOf(scope)
	frame := g.frame(scope.key(), slices.Concat(layout.Places(), scope.Imports))
	saved := cache.Cache{Dirs: g.Dirs}
	return &run{
		garden: g, scope: scope, frame: frame, layout: layout, history: past,
		tagged: map[string]bool{}, stamp: saved.Stamp(), replays: saved.Replays(),
		hits: sync.OnceValues(func() ([]hooklog.Entry, error) { return hooklog.Read(g.Dirs, hooklog.Hits) }),
	}, nil
}
