// Package crawl knows the user's folders: which files may hold evidence, which
// belong in a report, and whose project they are. It reads no evidence.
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
	// AllSessions takes in those of the agents' own folders that worked in no root.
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

// Survey prepares for questions about an area.
func Survey(dirs config.Dirs, settings config.Settings, area Area) *Layout {
	t := &Layout{
		Area:         area,
		dirs:         dirs,
		aliases:      settings.Aliases,
		lessonNames:  newGlobs(settings.Names),
		excluded:     newGlobs(settings.Exclude),
		agentFolders: dirs.AgentFolders(),
	}
	if !area.NoSessions && len(area.Sessions) == 0 {
		t.transcripts = dirs.Transcripts()
		for _, a := range agent.All() {
			t.movedMemories = append(t.movedMemories, a.MemoryFolder(config.AgentFolder(dirs, a), ""))
		}
	}
	for _, root := range area.Roots {
		t.realRoots = append(t.realRoots, fsx.Real(root))
	}
	return t
}

// RealRoots returns the roots with their symlinks resolved.
func (t *Layout) RealRoots() []string { return t.realRoots }

// Places lists the folders that a crawl starts from.
func (t *Layout) Places() []string {
	missing := func(dir string) bool { return !fsx.IsDir(dir) && !fsx.IsFile(dir) }
	return slices.Concat(t.Roots, t.Sessions, slices.DeleteFunc(slices.Clone(t.transcripts), missing))
}

// TranscriptFolder returns the agent's own folder that holds a file, or "".
func (t *Layout) TranscriptFolder(file string) string { return holder(t.transcripts, file) }

// Covers reports whether a source belongs in the report, present or gone.
func (t *Layout) Covers(src *record.Source) bool {
	switch {
	case !src.IsTranscript() && src.Cwd != "": // an agent's note about a project
		return slices.Contains(t.movedMemories, src.Cwd) || t.TranscriptFolder(src.Path) != "" && t.workedUnderRoot(src)
	case !src.IsTranscript():
		return t.reaches(src.Path) && (t.isLessonFile(src.Path) ||
			src.WasDoubtful() && lessons.MayBeLessonFile(src.Path))
	case t.NoSessions:
		return false
	case holder(t.Sessions, src.Path) != "":
		return true
	case t.TranscriptFolder(src.Path) != "":
		return t.workedUnderRoot(src)
	}
	return t.reaches(src.Path)
}

// workedUnderRoot reports whether a session's project is in a root, and not excluded.
func (t *Layout) workedUnderRoot(src *record.Source) bool {
	home, root := t.underRoot(cmp.Or(t.RepositoryOf(src.Cwd), src.Home, src.Cwd))
	if root == "" {
		home, root = t.underRoot(src.Cwd)
	}
	if t.AllSessions {
		return !t.Excludes(home)
	}
	return root != "" && !onTheWay(root, home, t.excluded.match)
}

// Excludes reports whether the settings leave out a folder, or one above it.
func (t *Layout) Excludes(dir string) bool {
	return onTheWay(filepath.VolumeName(dir)+"/", filepath.Clean(dir), t.excluded.match)
}

// reaches reports whether a crawl of the roots would come to a file.
func (t *Layout) reaches(file string) bool {
	root := holder(t.Roots, file)
	return root != "" && !onTheWay(root, filepath.Dir(file), t.skips) && !t.excluded.match(file)
}

// onTheWay reports whether any folder below root, down to dir, is of a kind.
func onTheWay(root, dir string, is func(dir string) bool) bool {
	for ; len(dir) > len(root); dir = filepath.Dir(dir) {
		if is(dir) {
			return true
		}
	}
	return false
}

// skips reports whether a folder below a root is left out.
func (t *Layout) skips(dir string) bool {
	if dir == t.dirs.Data || slices.Contains(t.agentFolders, dir) || t.excluded.match(dir) {
		return true
	}
	name := filepath.Base(dir)
	if !project.Generated.Has(name) && !project.Fixtures.Has(name) {
		return false
	}
	// A project of the user's may well be called "build".
	checkout, _ := project.Repository(dir, dir)
	isProject := checkout != "" && t.isRoot(filepath.Dir(dir)) && name[0] != '.'
	return !isProject
}

func (t *Layout) isRoot(dir string) bool { return slices.Contains(t.Roots, dir) }

func (t *Layout) isLessonFile(file string) bool {
	if lessons.IsLessonFile(file) || t.lessonNames.match(file) {
		return true
	}
	stem, isMarkdown := strings.CutSuffix(file, ".md")
	return isMarkdown && t.lessonNames.match(stem)
}

// underRoot returns a path as seen from the root that holds it, and that root.
func (t *Layout) underRoot(dir string) (seen, root string) {
	if root := holder(t.Roots, dir); root != "" || len(t.Roots) == 0 {
		return dir, root
	}
	resolved := fsx.Real(dir)
	realRoot := holder(t.realRoots, resolved)
	if realRoot == "" {
		return t.underRootOnDrive(dir)
	}
	root = t.Roots[slices.Index(t.realRoots, realRoot)]
	return filepath.Join(root, resolved[len(realRoot):]), root
}

// underRootOnDrive is underRoot for a Windows drive, where case does not matter.
func (t *Layout) underRootOnDrive(dir string) (seen, root string) {
	path := project.OnDrive(dir)
	for _, root := range t.Roots {
		top := project.OnDrive(root)
		if below, holds := strings.CutPrefix(path+"/", top+"/"); holds && top != "" {
			parts := strings.FieldsFunc(dir, func(r rune) bool { return r == '/' || r == '\\' })
			parts = parts[max(0, len(parts)-strings.Count(below, "/")):]
			return filepath.Join(root, filepath.Join(parts...)), root
		}
	}
	return dir, ""
}

// holder returns the deepest of the folders that holds a file, or "".
func holder(folders []string, file string) string {
	deepest := ""
	for _, folder := range folders {
		if fsx.Within(file, folder) && len(folder) > len(deepest) {
			deepest = folder
		}
	}
	return deepest
}
