// Package pipeline crawls the roots, keeps the store and runs the stages in
// order, on demand or on a schedule.
package pipeline

import (
	"cmp"
	"io"
	"time"

	"jardim/internal/base/say"
	"jardim/internal/knowledge"
	"jardim/internal/model/snapshot"
	"jardim/internal/setup/config"
)

// Garden is one user's jardim: folders, settings and knowledge.
type Garden struct {
	Dirs     config.Dirs
	Settings config.Settings
	Today    string
	Stderr   io.Writer
	// Progress, if set, is told how many of the bytes to read have been read.
	Progress func(done, total int64)

	knowledge *knowledge.Base
}

// Open reads the user's settings and knowledge files. It creates nothing.
func Open(stderr io.Writer) (*Garden, error) {
	g := &Garden{Today: time.Now().Format(time.DateOnly), Stderr: stderr}
	var err error
	if g.Dirs, err = config.FindDirs(); err != nil {
		return nil, err
	}
	if g.Settings, err = config.Load(g.Dirs); err != nil {
		return nil, err
	}
	g.knowledge, err = knowledge.Load(g.Dirs.Config)
	return g, err
}

func (g *Garden) newOverview(scope string, places []string) *snapshot.Snapshot {
	return &snapshot.Snapshot{
		Today: g.Today, Language: say.Language(cmp.Or(g.Settings.Language, config.DefaultLanguage)), Top: g.Settings.Top,
		Scope: scope, Places: places, Home: g.Dirs.Home, Wrappers: g.Settings.Wrappers, Folders: map[string]string{},
	}
}
