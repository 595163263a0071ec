// Package pipeline runs jardim's stages in order, and returns what they found as
// a snapshot. Start with [Open] and [Garden.Run]. It adopts no protection: that
// is for the user to decide.
package pipeline

import (
	"fmt"
	"io"
	"time"

	"jardim/internal/base/say"
	"jardim/internal/config"
	"jardim/internal/knowledge"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/crawl"
	"jardim/pipeline/internal/history"
)

// Garden is one user's jardim: folders, settings and knowledge.
type Garden struct {
	Dirs     config.Dirs
	Settings config.Settings
	Today    string
	Stderr   io.Writer
	// Progress, if set, is told how many of the bytes to read have been read.
	Progress func(done, total int64)

	knowledge *knowledge.Base // nil for the built-in
}

// Open reads the user's settings and knowledge files. It creates nothing.
func Open(stderr io.Writer) (*Garden, error) {
	dirs, err := config.FindDirs()
	if err != nil {
		return nil, err
	}
	settings, err := config.Load(dirs)
	if err != nil {
		return nil, err
	}
	base, err := knowledge.Load(dirs.Config)
	if err != nil {
		return nil, err
	}
	today := time.Now().Format(time.DateOnly)
	return &Garden{Dirs: dirs, Settings: settings, Today: today, Stderr: stderr, knowledge: base}, nil
}

// Language returns the one in which to speak to the user. The first analysis that finds records may change it.
func (g *Garden) Language() say.Language { return config.Language(g.Dirs, g.Settings) }

func (g *Garden) openHistory() (*history.History, error) {
	past, err := history.Open(g.Dirs, func() { fmt.Fprintln(g.Stderr, "jardim: waiting for another run to finish") })
	if err != nil {
		return nil, err
	}
	past.Follow(g.Settings.Moved)
	return past, nil
}

func (g *Garden) layoutOf(scope Scope) *crawl.Layout {
	area := crawl.Area{Roots: scope.Roots, Sessions: scope.Sessions, NoSessions: scope.NoSessions,
		AllSessions: scope.Discovered}
	return crawl.NewLayout(g.Dirs, g.Settings, area)
}

func (g *Garden) frame(scope string, places []string) snapshot.Frame {
	return snapshot.Frame{
		Today:    g.Today,
		Language: g.Language(),
		Top:      g.Settings.Top,
		Scope:    scope,
		Places:   places,
		Home:     g.Dirs.Home,
		Wrappers: g.Settings.Wrappers,
	}
}
