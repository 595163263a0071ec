// Package crawl finds the files that may hold evidence, and says which belong in a report and to which project. It
// reads no evidence.
package crawl

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/project"
	"jardim/internal/read/lessons"
)

// Area is the folders that a run is pointed at, absolute and clean.
type Area struct {
	Roots      []string
	Sessions   []string // in place of the agents' own folders
	NoSessions bool
	// AllSessions includes the sessions, in the agents' own folders, that worked in no root.
	AllSessions bool
}

// Layout answers questions about paths for one area. It is safe for concurrent use.
type Layout struct {
	Area
	dirs          config.Dirs
	aliases       map[string]string
	lessonNames   globs
	excluded      globs
	agentFolders  []string // the agents' own, which are never projects
	transcripts   []string // the agents' own transcript folders, if they are read
	movedMemories []string // the folders to which the user moved an agent's notes about every project
	realRoots     []string
	repositories  sync.Map                 // folder to its main repository
	byRemote      func() map[string]string // of the checkouts
	checkouts     []string                 // the repositories that a crawl found
}

// NewLayout prepares for questions about an area.
func NewLayout(dirs config.Dirs, settings config.Settings, area Area) *Layout {
	l := &Layout{
		Area:         area,
		dirs:         dirs,
		aliases:      settings.Aliases,
		lessonNames:  newGlobs(settings.Names),
		excluded:     newGlobs(settings.Exclude),
		agentFolders: dirs.AgentFolders(),
	}
	if !area.NoSessions && len(area.Sessions) == 0 {
		l.transcripts = dirs.Transcripts()
		for _, a := range agent.All() {
			l.movedMemories = append(l.movedMemories, a.MemoryFolder(config.AgentFolder(dirs, a), ""))
		}
	}
	for _, root := range area.Roots {
		l.realRoots = append(l.realRoots, fsx.Real(root))
	}
	return l
}

// RealRoots returns the roots with their symlinks resolved.
func (l *Layout) RealRoots() []string { return l.realRoots }

// Places lists the folders that a crawl starts from.
func (l *Layout) Places() []string {
	missing := func(dir string) bool { return !fsx.IsDir(dir) && !fsx.IsFile(dir) }
	return slices.Concat(l.Roots, l.Sessions, slices.DeleteFunc(slices.Clone(l.transcripts), missing))
}

// TranscriptFolder returns the agent's own folder that holds a file, or "".
func (l *Layout) TranscriptFolder(file string) string { return fsx.Deepest(l.transcripts, file) }

// Covers reports whether a source belongs in the report, present or gone.
func (l *Layout) Covers(src *record.Source) bool {
	switch {
	case !src.IsTranscript() && src.Cwd != "": // an agent's note about a project
		return slices.Contains(l.movedMemories, src.Cwd) || l.TranscriptFolder(src.Path) != "" && l.workedUnderRoot(src)
	case !src.IsTranscript():
		return l.reaches(src.Path) && (l.isLessonFile(src.Path) ||
			src.WasDoubtful() && lessons.MayBeLessonFile(src.Path))
	case l.NoSessions:
		return false
	case fsx.Deepest(l.Sessions, src.Path) != "":
		return true
	case l.TranscriptFolder(src.Path) != "":
		return l.workedUnderRoot(src)
	}
	return l.reaches(src.Path)
}

// workedUnderRoot reports whether a session's project is in a root, and not excluded.
func (l *Layout) workedUnderRoot(src *record.Source) bool {
	home, root := l.underRoot(cmp.Or(l.RepositoryOf(src.Cwd), src.Home, src.Cwd))
	if root == "" {
		home, root = l.underRoot(src.Cwd)
	}
	if l.AllSessions {
		return !l.Excludes(home)
	}
	return root != "" && !onTheWay(root, home, l.excluded.match)
}

// Excludes reports whether the settings leave out a folder, or one above it.
func (l *Layout) Excludes(dir string) bool {
	return onTheWay(filepath.VolumeName(dir)+"/", filepath.Clean(dir), l.excluded.match)
}

// reaches reports whether a crawl of the roots would come to a file.
func (l *Layout) reaches(file string) bool {
	root := fsx.Deepest(l.Roots, file)
	return root != "" && !onTheWay(root, filepath.Dir(file), l.skips) && !l.excluded.match(file)
}

// onTheWay reports whether is accepts any folder below root, down to dir.
func onTheWay(root, dir string, is func(dir string) bool) bool {
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if is(dir) {
			return true
		}
	}
	return false
}

// skips reports whether a folder below a root is left out.
func (l *Layout) skips(dir string) bool {
	if dir == l.dirs.Data || slices.Contains(l.agentFolders, dir) || l.excluded.match(dir) {
		return true
	}
	name := filepath.Base(dir)
	if !project.Generated.Has(name) && !project.Fixtures.Has(name) {
		return false
	}
	// A project of the user's may well be called "build".
	checkout, _ := project.Repository(dir, dir)
	isProject := checkout != "" && l.isRoot(filepath.Dir(dir)) && name[0] != '.'
	return !isProject
}

func (l *Layout) isRoot(dir string) bool { return slices.Contains(l.Roots, dir) }

func (l *Layout) isLessonFile(file string) bool {
	if lessons.IsLessonFile(file) || l.lessonNames.match(file) {
		return true
	}
	stem, isMarkdown := strings.CutSuffix(file, ".md")
	return isMarkdown && l.lessonNames.match(stem)
}

// underRoot returns a path as seen from the root that holds it, and that root.
func (l *Layout) underRoot(dir string) (seen, root string) {
	if root := fsx.Deepest(l.Roots, dir); root != "" || len(l.Roots) == 0 {
		return dir, root
	}
	resolved := fsx.Real(dir)
	realRoot := fsx.Deepest(l.realRoots, resolved)
	if realRoot == "" {
		return l.underRootOnDrive(dir)
	}
	root = l.Roots[slices.Index(l.realRoots, realRoot)]
	return filepath.Join(root, resolved[len(realRoot):]), root
}

// underRootOnDrive is underRoot for a Windows drive, where case does not matter.
func (l *Layout) underRootOnDrive(dir string) (seen, root string) {
	path := project.OnDrive(dir)
	for _, root := range l.Roots {
		top := project.OnDrive(root)
		if below, holds := strings.CutPrefix(path+"/", top+"/"); holds && top != "" {
			parts := strings.FieldsFunc(dir, func(r rune) bool { return r == '/' || r == '\\' })
			parts = parts[max(0, len(parts)-strings.Count(below, "/")):]
			return filepath.Join(root, filepath.Join(parts...)), root
		}
	}
	return dir, ""
}
