package pipeline

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/base/tree"
)

const crawlers = 8

// found is a file that may hold evidence.
type found struct {
	path           string
	size, modified int64
	lesson         bool
}

// crawl walks folders in parallel.
type crawl struct {
	*terrain
	slots chan struct{}
	wait  sync.WaitGroup

	mutex    sync.Mutex
	files    []found
	tests    []string
	links    []link
	warnings []text.Warning
}

// link is a symlink, followed once the real tree is known.
type link struct {
	path   string
	isRoot bool
}

func (t *terrain) crawl() *crawl {
	c := &crawl{terrain: t, slots: make(chan struct{}, crawlers)}
	var walked []string
	for i, top := range slices.Concat(t.Roots, t.Sessions, t.agents) {
		isRoot, resolved := i < len(t.Roots), fsx.Real(top)
		if fsx.IsDir(top) && (!isRoot || !slices.Contains(walked, resolved)) {
			c.walk(top, isRoot)
			walked = append(walked, resolved)
		}
	}
	for c.wait.Wait(); len(c.links) > 0; c.wait.Wait() {
		links := slices.SortedFunc(slices.Values(c.links), func(a, b link) int { return strings.Compare(a.path, b.path) })
		c.links = nil
		for _, l := range links {
			// A link into what was walked adds nothing, and one above it would loop.
			target := fsx.Real(l.path)
			info, err := os.Stat(l.path)
			if err != nil || slices.ContainsFunc(walked, func(dir string) bool { return fsx.Within(dir, target) || info.IsDir() && fsx.Within(target, dir) }) {
				continue
			}
			if walked = append(walked, target); info.IsDir() {
				c.enter(l.path, l.isRoot)
			} else if holder(walked[:len(walked)-1], target) == "" || !c.isLessonFile(target) && c.isLessonFile(l.path) {
				c.file(l.path, fs.FileInfoToDirEntry(info), l.isRoot)
			}
		}
	}
	slices.SortFunc(c.files, func(a, b found) int { return strings.Compare(a.path, b.path) })
	c.files = slices.CompactFunc(c.files, func(a, b found) bool { return a.path == b.path })
	return c
}

func (c *crawl) locked(change func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	change()
}

func (c *crawl) warn(path, message string) {
	c.locked(func() { c.warnings = append(c.warnings, text.Warning{File: path, Message: message}) })
}

func (c *crawl) enter(dir string, isRoot bool) {
	if isRoot && (c.skips(dir) || slices.Contains(c.Roots, dir)) || filepath.Base(dir) == ".git" {
		return
	}
	select {
	case c.slots <- struct{}{}:
		c.wait.Go(func() {
			c.walk(dir, isRoot)
			<-c.slots
		})
	default:
		c.walk(dir, isRoot)
	}
}

func (c *crawl) walk(dir string, isRoot bool) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		c.warn(dir, "folder not read: "+fsx.Cause(err).Error())
	}
	if isRoot && !slices.Contains(c.Roots, dir) && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "pyvenv.cfg" }) {
		return // a virtual environment under any name
	}
	for _, entry := range entries {
		switch path := filepath.Join(dir, entry.Name()); {
		case entry.IsDir():
			c.enter(path, isRoot)
		case entry.Type()&fs.ModeSymlink != 0:
			c.locked(func() { c.links = append(c.links, link{path, isRoot}) })
		default:
			c.file(path, entry, isRoot)
		}
	}
}

func isLog(name string) bool {
	name = strings.TrimSuffix(strings.ToLower(name), ".zst")
	return strings.HasSuffix(name, ".jsonl") || strings.HasSuffix(name, ".ndjson")
}

func (c *crawl) file(path string, entry fs.DirEntry, isRoot bool) {
	lesson := isRoot && c.isLessonFile(path)
	switch {
	case isRoot && matches(c.garden.Settings.Exclude, path):
		return
	case lesson, !c.NoSessions && isLog(entry.Name()):
	case !isRoot && strings.HasPrefix(entry.Name(), "rollout-") && strings.HasSuffix(path, ".json"):
		c.warn(path, "skipped: Codex's first logs, one JSON document each, are not read")
		return
	default:
		if isRoot && entry.Type().IsRegular() && tree.IsTest(filepath.ToSlash(path[len(holder(c.Roots, path)):])) {
			c.locked(func() { c.tests = append(c.tests, path) })
		}
		return
	}
	switch info, err := entry.Info(); {
	case err != nil:
		c.warn(path, fsx.Cause(err).Error())
	case !info.Mode().IsRegular():
		c.warn(path, "skipped: not a regular file")
	default:
		c.locked(func() { c.files = append(c.files, found{path, info.Size(), info.ModTime().UnixNano(), lesson}) })
	}
}
