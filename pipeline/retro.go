package pipeline

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/extract"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/source"
	"jardim/internal/setup/project"
	"jardim/report"
)

// LatestSession returns the newest transcript of the project that holds dir.
func (g *Garden) LatestSession(dir string) (string, error) {
	root := fsx.Real(project.Root(dir))
	_, main := project.Repository(root, root)
	files := g.survey(Scope{}).crawl().files
	slices.SortStableFunc(files, func(a, b found) int { return cmp.Compare(b.modified, a.modified) })
	for _, file := range files {
		meta, _ := extract.Sniff(file.path)
		if meta.Cwd == "" || meta.Subagent {
			continue
		}
		if _, its := project.Repository(meta.Cwd, ""); fsx.Within(fsx.Real(meta.Cwd), root) || main != "" && fsx.Real(its) == main {
			return file.path, nil
		}
	}
	return "", fmt.Errorf("no session of %s in %s; name one: jardim retro FILE", root, strings.Join(g.Dirs.Transcripts(), ", "))
}

// reviewed is a transcript read for a single look.
type reviewed struct {
	*source.Source
	whole []source.Step
}

// review reads a transcript, and after it those of its subagents.
func (g *Garden) review(path string, onOutput func(string)) ([]reviewed, error) {
	files := []string{fsx.Abs(path)}
	helpers := filepath.Join(strings.TrimSuffix(files[0], ".jsonl"), "subagents")
	_ = fs.WalkDir(os.DirFS(helpers), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "agent-") && isLog(name) {
			files = append(files, filepath.Join(helpers, name))
		}
		return nil
	})
	var all []reviewed
	for i, file := range files {
		src, steps, err := extract.Review(file, g.knowledge, onOutput)
		if err == nil {
			all = append(all, reviewed{src, steps})
		} else if info, statErr := os.Stat(file); i == 0 || statErr == nil && info.Size() > 0 {
			return nil, err
		}
	}
	return all, nil
}

// Retro reviews one session.
func (g *Garden) Retro(path string) (*snapshot.Retro, error) {
	files, err := g.review(path, nil)
	if err != nil {
		return nil, err
	}
	main := files[0]
	retro := &snapshot.Retro{Overview: g.newOverview("retro", []string{main.Path}), File: main.Path}
	if at := slices.IndexFunc(main.whole, func(s source.Step) bool { return s.Kind == source.Prompt }); at >= 0 {
		retro.Request, retro.RequestLine = text.Line(main.whole[at].Text), main.whole[at].Line
	}
	var sources []*source.Source
	for _, file := range files {
		sources = append(sources, file.Source)
	}
	if err := g.look(sources, retro.Overview); err != nil {
		return nil, err
	}
	for _, each := range retro.Groups {
		rung := max(each.Target, record.Checklist)
		if failures := each.Of(record.Error); len(failures) > 1 && failures[0].Class != record.Noise {
			if each.Trap == nil {
				rung = max(rung, record.Test)
			}
			retro.Findings = append(retro.Findings, snapshot.Finding{Group: each, Records: failures, Rung: rung})
		}
		for _, r := range slices.Concat(each.Of(record.Correction), each.Of(record.Deviation)) {
			retro.Findings = append(retro.Findings, snapshot.Finding{Group: each, Records: []*record.Record{r}, Rung: rung})
		}
	}
	slices.SortStableFunc(retro.Findings, func(a, b snapshot.Finding) int { return a.Records[0].Line - b.Records[0].Line })
	return retro, nil
}

const retroFolder = "retros"

// KeepRetro saves a session's review in the data folder, if it has a correction or a repeated error.
func (g *Garden) KeepRetro(retro *snapshot.Retro) error {
	if !slices.ContainsFunc(retro.Findings, func(f snapshot.Finding) bool { return f.Records[0].Kind != record.Deviation }) {
		return nil
	}
	first := retro.Findings[0].Records[0]
	name := fmt.Sprintf("%s_%s_%08x.md", cmp.Or(first.Date, g.Today), slug(first.Project), text.Hash(retro.File)>>32)
	return fsx.Write(g.Dirs.InData(retroFolder, name), report.Retro(retro, true), fsx.Private)
}

func slug(name string) string { return strings.Join(text.Words(name), "-") }
