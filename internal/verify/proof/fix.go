package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/read/redact"
)

// Fix is a check of one mistake that has been seen red. It is Proven once it has been seen green too. It is stored in
// the data folder, outside the project that the agent edits.
type Fix struct {
	Group   string      `json:"grupo"`
	Project string      `json:"projeto,omitempty"` // the name of the group's project that it is for
	Root    string      `json:"raiz"`
	Dir     string      `json:"onde"` // where it runs
	Command string      `json:"comando"`
	Rung    record.Rung `json:"degrau"`
	Chosen  []string    `json:"congelar,omitempty"` // the paths to freeze, if any were named
	// Frozen has a digest of each of the check's own files, by its path from Root. Rest is that of all other files,
	// after the latest red run.
	Frozen map[string]string `json:"congelados"`
	Rest   string            `json:"resto"`
	State  State             `json:"estado"`          // Failed, Proven or Stale
	Since  string            `json:"desde,omitempty"` // the day that it was proven
}

const fixPrefix = "conserto-"

func (f *Fix) path(dirs config.Dirs) string {
	return dirs.InData(config.ProofsFolder, fixPrefix+text.ID(16, f.Group, f.Root)+".json")
}

// Fixes returns the stored checks, and a warning for each file that cannot be read.
func Fixes(dirs config.Dirs) (all []*Fix, warnings []text.Warning) {
	for _, file := range fsx.Entries(dirs.InData(config.ProofsFolder)) {
		if !strings.HasPrefix(filepath.Base(file), fixPrefix) || filepath.Ext(file) != ".json" {
			continue
		}
		fix := &Fix{}
		if err := datafile.ReadJSON(file, fix); err != nil {
			warnings = append(warnings, text.Warning{File: file, Message: "not read: " + fsx.Cause(err).Error()})
			continue
		}
		all = append(all, fix)
	}
	return all, warnings
}

// Files returns the frozen files, sorted.
func (f *Fix) Files() []string { return slices.Sorted(maps.Keys(f.Frozen)) }

// Gone returns a frozen file or the check's folder, if one no longer exists, or else "".
func (f *Fix) Gone() string {
	for _, file := range f.Files() {
		if path := filepath.Join(f.Root, file); !fsx.IsFile(path) {
			return path
		}
	}
	if !fsx.IsDir(f.Dir) {
		return f.Dir
	}
	return ""
}

// Trial runs the checks of fixes.
type Trial struct {
	Dirs   config.Dirs
	Today  string
	Limit  time.Duration
	Output io.Writer // gets what the check prints
}

// Verdict is what one run of a check showed.
type Verdict string

// The verdicts. Only the first two are steps forward.
const (
	SeenRed   Verdict = "vermelho"
	SeenGreen Verdict = "provado"
	StillRed  Verdict = "ainda-vermelho"
	RedAgain  Verdict = "voltou"
	NeverRed  Verdict = "nunca-vermelho"
	Weakened  Verdict = "alterado"
	Unchanged Verdict = "nada-mudou"
)

// Attempt is a request to run a check.
type Attempt struct {
	Fix              // without its files and its state
	Earlier *Fix     // the stored check of the same mistake and root, or nil
	Freeze  []string // the files to freeze, in the place of the usual ones
	HasRung bool     // Rung was given, and is not only the default
}

// Try runs a check, and stores what it showed.
func (t Trial) Try(ctx context.Context, a Attempt) (fix *Fix, verdict Verdict, err error) {
	if redact.HasSecret(a.Command) {
		return nil, "", errors.New("the command holds what looks like a secret, and would be stored; use a variable")
	}
	fix, err = a.next()
	if err != nil {
		return nil, "", err
	}
	isSame := a.Earlier != nil && a.Earlier.Command == fix.Command && a.Earlier.Dir == fix.Dir
	changed := isSame && len(a.Earlier.Changed()) > 0
	restChanged := isSame && a.Earlier.restNow() != a.Earlier.Rest
	passed, err := t.run(ctx, fix)
	switch {
	case err != nil:
		return nil, "", err
	case !passed:
		return fix, a.redVerdict(fix, isSame), t.keepRed(fix)
	case !isSame:
		return fix, NeverRed, nil
	}
	stored := *a.Earlier
	stored.Project = a.Project
	if a.HasRung {
		stored.Rung = a.Rung
	}
	verdict, err = t.keepGreen(&stored, changed, restChanged)
	return &stored, verdict, err
}

// next returns the check as it would be stored if it is red now.
func (a Attempt) next() (*Fix, error) {
	fix := a.Fix
	fix.Chosen = a.Freeze
	if a.Earlier != nil && !a.HasRung {
		fix.Rung = a.Earlier.Rung
	}
	if a.Earlier != nil && a.Earlier.Command == a.Command && a.Freeze == nil {
		fix.Chosen = a.Earlier.Chosen
	}
	files := fix.Chosen
	if files == nil {
		files = ownFiles(a.Command, a.Dir, a.Root)
	}
	var err error
	fix.Frozen, err = digestsOf(fix.Root, files)
	return &fix, err
}

func (a Attempt) redVerdict(fix *Fix, isSame bool) Verdict {
	switch {
	case !isSame || !maps.Equal(fix.Frozen, a.Earlier.Frozen):
		return SeenRed
	case a.Earlier.State == Proven:
		return RedAgain
	}
	return StillRed
}

// Again runs a stored check. If it can no longer run, what is stored stays as it is.
func (t Trial) Again(ctx context.Context, fix *Fix) (Verdict, error) {
	if gone := fix.Gone(); gone != "" {
		return "", fmt.Errorf("%s is gone", gone)
	}
	changed, restChanged := len(fix.Changed()) > 0, fix.restNow() != fix.Rest
	passed, err := t.run(ctx, fix)
	switch {
	case err != nil:
		return "", err
	case passed:
		return t.keepGreen(fix, changed, restChanged)
	case fix.State == Proven:
		return RedAgain, t.keepRed(fix)
	}
	return StillRed, t.keepRed(fix)
}

// keepRed looks at the other files after the run, so that what the check itself writes is not taken for the fix.
func (t Trial) keepRed(fix *Fix) error {
	fix.State, fix.Since, fix.Rest = Failed, "", fix.restNow()
	return datafile.WriteJSON(fix.path(t.Dirs), fix, fsx.Private)
}

// keepGreen takes whether the frozen files, and the others, had changed when the run began.
func (t Trial) keepGreen(fix *Fix, changed, restChanged bool) (verdict Verdict, err error) {
	switch {
	case changed:
		fix.State, verdict = Stale, Weakened
	case !restChanged:
		return Unchanged, nil
	default:
		fix.State, fix.Since, verdict = Proven, cmp.Or(fix.Since, t.Today), SeenGreen
	}
	return verdict, datafile.WriteJSON(fix.path(t.Dirs), fix, fsx.Private)
}

// Changed returns the frozen files that are not as they were when the check was red.
func (f *Fix) Changed() []string {
	return slices.DeleteFunc(f.Files(), func(file string) bool {
		return project.Digest(f.Root, []string{file}) == f.Frozen[file]
	})
}
