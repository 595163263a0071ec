package pipeline

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"jardim/extract"
	"jardim/internal/agent/logfile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/internal/verify/session"
	"jardim/pipeline/internal/crawl"
	"jardim/pipeline/internal/publish"
)

// Retro reviews one session.
func (g *Garden) Retro(path string) (*snapshot.Retro, error) {
	files, messages, err := g.readSession(path, nil)
	if err != nil {
		return nil, err
	}
	file := files[0].Path
	found, err := g.analyseApart(g.frame("retro", []string{file}), files)
	if err != nil {
		return nil, err
	}
	retro := &snapshot.Retro{Snapshot: found, File: file, Findings: session.Findings(found.Groups)}
	if len(messages) > 0 {
		retro.Request = text.Line(messages[0].Text)
		retro.RequestLine = messages[0].Line
	}
	return retro, nil
}

// KeepRetro saves a session's review in the data folder, if it has a correction or a repeated error.
func (g *Garden) KeepRetro(retro *snapshot.Retro) error {
	return publish.KeepRetro(g.Dirs, retro, g.Today)
}

// readSession reads a transcript and then its subagents'. It also returns the person's messages, whole.
func (g *Garden) readSession(
	path string, onOutput func(string),
) (files []*record.Source, messages []record.Step, err error) {
	main, steps, err := extract.Review(fsx.Abs(path), g.knowledge, onOutput)
	if err != nil {
		return nil, nil, err
	}
	files = append(files, main)
	for _, file := range logfile.Subagents(main.Path) {
		src, _, err := extract.Review(file, g.knowledge, onOutput)
		if err == nil {
			files = append(files, src)
		} else if hasContent(file) { // an empty one is a subagent that never started
			return nil, nil, err
		}
	}
	return files, slices.DeleteFunc(steps, func(s record.Step) bool { return s.Kind != record.Prompt }), nil
}

func hasContent(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Size() > 0
}

// LatestSession returns the newest transcript of the project that holds dir.
func (g *Garden) LatestSession(dir string) (string, error) {
	root := fsx.Real(project.Root(dir))
	files := g.layoutOf(Scope{}).Crawl().Files
	slices.SortStableFunc(files, func(a, b crawl.File) int { return cmp.Compare(b.Modified, a.Modified) })
	for _, file := range files {
		meta, _ := extract.Sniff(file.Path) // one that cannot be read has no folder
		if meta.Cwd != "" && !meta.Subagent && belongsTo(root, meta.Cwd) {
			return file.Path, nil
		}
	}
	searched := strings.Join(g.Dirs.Transcripts(), ", ")
	return "", fmt.Errorf("no session of %s in %s; name one: jardim retro FILE", root, searched)
}

// belongsTo is true of a folder in a checkout, or in another worktree of its repository.
func belongsTo(checkout, dir string) bool {
	if fsx.Within(fsx.Real(dir), checkout) {
		return true
	}
	_, repository := project.Repository(checkout, checkout)
	_, other := project.Repository(dir, "")
	return repository != "" && fsx.Real(other) == repository
}
