package crawl

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jardim/internal/agent"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/project"
	"jardim/internal/read/instructions"
	"jardim/internal/read/lessons"
)

const crawlers = 8

// File may hold evidence.
type File struct {
	Path     string
	Size     int64
	Modified int64  // Unix nanoseconds
	Lesson   bool   // or else a log
	Doubtful bool   // it holds lessons only if its content says so
	Document bool   // it is a log only if its content says so
	Project  string // the folder that an agent's note is about
}

// Found is what a crawl came upon.
type Found struct {
	Files        []File   // by path
	Tests        []string // the test files in the roots
	Instructions []string // the instruction files in the roots, by path
	Documents    []File   // the other prose in the roots, which is not read
	Warnings     []text.Warning
}

// Crawl walks the area's folders in parallel.
func (l *Layout) Crawl() Found {
	w := &walker{Layout: l, slots: make(chan struct{}, crawlers)}
	for _, root := range l.Roots {
		if !slices.Contains(w.walked, fsx.Real(root)) {
			w.start(walkPath{path: root, inRoot: true})
		}
	}
	for _, folder := range slices.Concat(l.Sessions, l.transcripts) {
		w.start(walkPath{path: folder})
	}
	for links := w.awaitLinks(); len(links) > 0; links = w.awaitLinks() {
		for _, link := range links {
			w.follow(link)
		}
	}
	l.checkouts = w.repositoriesMet
	w.memories()
	slices.SortFunc(w.found.Files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	w.found.Files = slices.CompactFunc(w.found.Files, func(a, b File) bool { return a.Path == b.Path })
	slices.Sort(w.found.Instructions)
	w.found.Instructions = slices.Compact(w.found.Instructions)
	l.byRemote = sync.OnceValue(func() map[string]string { return indexByRemote(w.checkouts) })
	return w.found
}

// walkPath is a path to visit. Lessons, tests and folders to skip are looked for only in a root.
type walkPath struct {
	path   string
	inRoot bool
}

type walker struct {
	*Layout
	slots   chan struct{}
	running sync.WaitGroup
	walked  []string // real paths; only Crawl's own goroutine uses it

	mutex           sync.Mutex
	found           Found
	repositoriesMet []string
	links           []walkPath // followed after the folders have been walked
}

// note adds to one of the walker's lists.
func note[T any](w *walker, list *[]T, item T) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	*list = append(*list, item)
}

func (w *walker) warn(path, message string) {
	note(w, &w.found.Warnings, text.Warning{File: path, Message: message})
}

func (w *walker) start(top walkPath) {
	if !top.inRoot && logfile.IsDatabase(top.path) {
		w.keepSessions(top.path)
	} else if fsx.IsDir(top.path) {
		w.walk(top)
		w.walked = append(w.walked, fsx.Real(top.path))
	}
}

// awaitLinks waits for the walks to end, and returns the symlinks that they found.
func (w *walker) awaitLinks() []walkPath {
	w.running.Wait()
	links := w.links
	w.links = nil
	slices.SortFunc(links, func(a, b walkPath) int { return strings.Compare(a.path, b.path) })
	return links
}

func (w *walker) follow(link walkPath) {
	info, err := os.Stat(link.path)
	if err != nil {
		return
	}
	target := fsx.Real(link.path)
	loops := slices.ContainsFunc(w.walked, func(dir string) bool { return fsx.Within(dir, target) })
	isNew := fsx.Deepest(w.walked, target) == ""
	if loops || info.IsDir() && !isNew {
		return
	}
	if link.inRoot && !w.mayFollow(link.path) {
		return
	}
	w.walked = append(w.walked, target)
	namesLessons := w.isLessonFile(link.path) && !w.isLessonFile(target)
	switch {
	case info.IsDir():
		w.enter(link)
	case isNew, namesLessons, link.inRoot && isInstructionFile(link.path):
		w.visit(link, fs.FileInfoToDirEntry(info))
	}
}

// mayFollow warns only of a link that would have been read: repositories have many others.
func (w *walker) mayFollow(link string) bool {
	err := project.CheckRead(link)
	if err == nil {
		return true
	}
	if w.isLessonFile(link) || isInstructionFile(link) || holdsNotes(filepath.Base(link)) {
		w.warn(link, "not read: "+err.Error())
	}
	return false
}

// enter walks a folder, on another goroutine if one is free.
func (w *walker) enter(dir walkPath) {
	if filepath.Base(dir.path) == ".git" {
		note(w, &w.repositoriesMet, filepath.Dir(dir.path))
		return
	}
	if dir.inRoot && (w.skips(dir.path) || w.isRoot(dir.path)) {
		return
	}
	select {
	case w.slots <- struct{}{}:
		w.running.Go(func() {
			w.walk(dir)
			<-w.slots
		})
	default:
		w.walk(dir)
	}
}

func (w *walker) walk(dir walkPath) {
	entries, err := os.ReadDir(dir.path)
	if err != nil {
		w.warn(dir.path, "folder not read: "+fsx.Cause(err).Error())
	}
	if dir.inRoot && !w.isRoot(dir.path) && slices.ContainsFunc(entries, marksVirtualEnv) {
		return
	}
	for _, entry := range entries {
		child := walkPath{path: filepath.Join(dir.path, entry.Name()), inRoot: dir.inRoot}
		switch {
		case entry.IsDir():
			w.enter(child)
		case entry.Type()&fs.ModeSymlink != 0:
			note(w, &w.links, child)
		default:
			w.visit(child, entry)
		}
	}
}

// marksVirtualEnv recognises a Python virtual environment, whose folder may have any name.
func marksVirtualEnv(entry fs.DirEntry) bool { return entry.Name() == "pyvenv.cfg" }

func (w *walker) visit(file walkPath, entry fs.DirEntry) {
	switch {
	case file.inRoot && w.excluded.match(file.path):
		return
	case file.inRoot && w.isLessonFile(file.path):
		w.keep(File{Path: file.path, Lesson: true}, entry)
		if isInstructionFile(file.path) {
			note(w, &w.found.Instructions, file.path)
		}
	case !w.NoSessions && agent.IsLog(entry.Name()):
		w.keep(File{Path: file.path}, entry)
	case file.inRoot:
		w.visitInProject(file.path, entry)
	default:
		w.visitAmongLogs(file.path, entry)
	}
}

// visitAmongLogs takes the logs that are not JSON Lines. In a folder that the user named, they may have any name.
func (w *walker) visitAmongLogs(path string, entry fs.DirEntry) {
	switch why := agent.Unsupported(entry.Name()); {
	case why != "":
		w.warn(path, "skipped: "+why)
	case logfile.IsDatabase(path):
		w.keepSessions(path)
	case logfile.IsDocumentPath(path), logfile.MayBeDocument(path) && fsx.Deepest(w.Sessions, path) != "":
		w.keep(File{Path: path, Document: true}, entry)
	}
}

func (w *walker) keepSessions(database string) {
	sessions, err := logfile.Sessions(database)
	if err != nil {
		w.warn(database, "not read: "+strings.TrimPrefix(err.Error(), database+": "))
	}
	for _, session := range sessions {
		note(w, &w.found.Files, File{Path: session.Path, Size: session.Size, Modified: session.Modified})
	}
}

func (w *walker) visitInProject(path string, entry fs.DirEntry) {
	instructs := isInstructionFile(path)
	if instructs {
		note(w, &w.found.Instructions, path)
	}
	switch {
	case !entry.Type().IsRegular():
		return
	case !instructs && lessons.MayBeLessonFile(path):
		w.keep(File{Path: path, Lesson: true, Doubtful: true}, entry)
	case lessons.IsProse(path) && project.WithoutWorktree(path) == path:
		if info, err := entry.Info(); err == nil {
			note(w, &w.found.Documents, File{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()})
		}
	case w.isTest(path):
		note(w, &w.found.Tests, path)
	}
}

// isInstructionFile leaves out a worktree's copy.
func isInstructionFile(file string) bool {
	return instructions.FolderOf(file) != "" && project.WithoutWorktree(file) == file
}

func (w *walker) isTest(file string) bool {
	return project.IsTest(filepath.ToSlash(file[len(fsx.Deepest(w.Roots, file)):]))
}

func (w *walker) keep(file File, entry fs.DirEntry) {
	info, err := entry.Info()
	switch {
	case err != nil:
		w.warn(file.Path, fsx.Cause(err).Error())
	case !info.Mode().IsRegular():
		w.warn(file.Path, "skipped: not a regular file")
	default:
		file.Size = info.Size()
		file.Modified = info.ModTime().UnixNano()
		note(w, &w.found.Files, file)
	}
}
