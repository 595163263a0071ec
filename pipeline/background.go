package pipeline

import (
	"cmp"
	"time"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// settling lets a client finish its transcript, and lets sessions that end together share one run.
const settling = 2 * time.Second

// RunInBackground repeats the last run, with no report, for as long as the ends of sessions ask for it. It returns at
// once if another process is doing so.
func (g *Garden) RunInBackground() error {
	wanted := g.Dirs.InData(config.RunWantedFile)
	// The request is looked at again after the lock is released, so that one made meanwhile is not lost.
	for fsx.IsFile(wanted) {
		unlock, err := fsx.Lock(g.Dirs.InData("segundo-plano.lock"), 0, nil)
		if err != nil {
			return nil
		}
		time.Sleep(settling)
		err = cmp.Or(fsx.Remove(wanted), g.repeatLastRun())
		unlock()
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Garden) repeatLastRun() error {
	last, err := g.lastRun()
	if err != nil {
		return err
	}
	again := *g
	again.Settings.Threshold = cmp.Or(last.Threshold, g.Settings.Threshold)
	if _, _, err := again.Run(last.Scope, Output{None: true, Aside: true, unseen: true}); err != nil {
		return err
	}
	return fsx.Append(g.Dirs.InData(config.RunDoneFile), nil)
}
