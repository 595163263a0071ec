package crawl

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/base/parallel"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/project"
)

// RepositoryOf returns the main repository of a folder that exists, or "".
func (t *Layout) RepositoryOf(dir string) string {
	cached, _ := t.repositories.Load(dir)
	repository, known := cached.(string)
	if !known {
		repository = t.findRepository(dir)
		t.repositories.Store(dir, repository)
	}
	return repository
}

func (t *Layout) findRepository(dir string) string {
	seen, root := t.underRoot(dir)
	if root == "" && !fsx.IsDir(dir) {
		return ""
	}
	_, repository := project.Repository(seen, root)
	if repository == t.dirs.Home && repository != root {
		return "" // a home folder kept in git is not a project
	}
	repository, _ = t.underRoot(repository)
	return repository
}

// CameWith returns the repository in which a transcript was found, or "". That may be a stranger's, so the
// transcript speaks for no other project, whatever folder it names.
func (t *Layout) CameWith(src *record.Source) string {
	isChosen := holder(t.Sessions, src.Path) != "" || t.TranscriptFolder(src.Path) != ""
	if !src.IsTranscript() || isChosen || !t.InRoot(src.Path) {
		return ""
	}
	return t.RepositoryOf(filepath.Dir(src.Path))
}

// ProjectOf returns the folder of a source's project.
func (t *Layout) ProjectOf(src *record.Source) string {
	if repository := t.CameWith(src); repository != "" {
		return repository
	}
	dir := cmp.Or(src.Cwd, filepath.Dir(src.Path))
	if repository := cmp.Or(t.RepositoryOf(dir), src.Home); repository != "" {
		return repository
	}
	if managed := project.Managed(dir, t.dirs.Home); managed != "" && src.IsTranscript() {
		return managed
	}
	seen, root := t.underRoot(project.WithoutWorktree(dir))
	if root != "" {
		first, _, _ := strings.Cut(strings.TrimLeft(filepath.ToSlash(seen[len(root):]), "/"), "/")
		return filepath.Join(root, first)
	}
	// With no root to go by, docs/FALHAS.md still belongs to the folder above.
	for !src.IsTranscript() && holdsNotes(filepath.Base(seen)) {
		seen = filepath.Dir(seen)
	}
	return seen
}

func holdsNotes(folder string) bool {
	return text.List("docs doc tasks .learnings learning").Has(folder) || agent.KeepsNotesIn(folder)
}

// Projects is whose some sources are.
type Projects struct {
	Names   []string          // of each source's project
	Folders map[string]string // by name
}

// ProjectsOf names each source's project, as the user's aliases have it.
func (t *Layout) ProjectsOf(sources []*record.Source) Projects {
	folders := make([]string, len(sources))
	parallel.For(len(sources), func(i int) { folders[i] = t.ProjectOf(sources[i]) })
	t.oneSpellingEach(folders)
	namesakes := t.namesakes(folders)

	projects := Projects{Names: make([]string, len(sources)), Folders: map[string]string{}}
	for i, folder := range folders {
		ownName := nameOf(folder, namesakes)
		name := cmp.Or(t.aliases[ownName], ownName)
		projects.Names[i] = name
		if sources[i].IsTranscript() && len(sources[i].Steps) == 0 {
			continue
		}
		// Of the folders that share a name, one in a root is preferred, and then one that is no alias.
		known, found := projects.Folders[name]
		movesIntoRoot := !t.InRoot(known) && t.InRoot(folder)
		isOriginal := name == ownName && project.Name(known) != name
		if !found || movesIntoRoot || isOriginal {
			projects.Folders[name] = folder
		}
	}
	return projects
}

// InRoot reports whether a folder is a root, or lies in one.
func (t *Layout) InRoot(folder string) bool { return holder(t.Roots, folder) != "" }

// namesakes lists, by name, the distinct projects in the roots.
func (t *Layout) namesakes(folders []string) map[string][]string {
	byName := map[string][]string{}
	for _, folder := range folders {
		name := project.Name(folder)
		if t.InRoot(folder) && !slices.Contains(byName[name], folder) {
			byName[name] = append(byName[name], folder)
		}
	}
	return byName
}

// nameOf tells two projects of one name apart by their parents.
func nameOf(folder string, namesakes map[string][]string) string {
	name := cmp.Or(project.Name(folder), folder)
	if len(namesakes[name]) > 1 && slices.Contains(namesakes[name], folder) {
		name = filepath.Base(filepath.Dir(folder)) + "/" + name
	}
	return text.NFC(name)
}
