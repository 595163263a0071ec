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
func (l *Layout) RepositoryOf(dir string) string {
	cached, _ := l.repositories.Load(dir)
	repository, known := cached.(string)
	if !known {
		repository = l.findRepository(dir)
		l.repositories.Store(dir, repository)
	}
	return repository
}

func (l *Layout) findRepository(dir string) string {
	seen, root := l.underRoot(dir)
	if root == "" && !fsx.IsDir(dir) {
		return ""
	}
	_, repository := project.Repository(seen, root)
	if repository == l.dirs.Home && repository != root {
		return "" // a home folder kept in git is not a project
	}
	repository, _ = l.underRoot(repository)
	return repository
}

// ClonedIn returns the repository in which a transcript was found, or "". A stranger may have written such a
// transcript, so it counts only for that project, whatever folder it names.
func (l *Layout) ClonedIn(src *record.Source) string {
	isChosen := fsx.Deepest(l.Sessions, src.Path) != "" || l.TranscriptFolder(src.Path) != ""
	if !src.IsTranscript() || isChosen || !l.InRoot(src.Path) {
		return ""
	}
	return l.RepositoryOf(filepath.Dir(src.Path))
}

// ProjectOf returns the folder of a source's project.
func (l *Layout) ProjectOf(src *record.Source) string {
	if repository := l.ClonedIn(src); repository != "" {
		return repository
	}
	dir := cmp.Or(src.Cwd, filepath.Dir(src.Path))
	if repository := cmp.Or(l.RepositoryOf(dir), src.Home); repository != "" {
		return repository
	}
	if managed := project.ManagedWorktreeRepo(dir, l.dirs.Home); managed != "" && src.IsTranscript() {
		return managed
	}
	seen, root := l.underRoot(project.WithoutWorktree(dir))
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
func (l *Layout) ProjectsOf(sources []*record.Source) Projects {
	folders := make([]string, len(sources))
	parallel.For(len(sources), func(i int) { folders[i] = l.ProjectOf(sources[i]) })
	l.oneSpellingEach(folders)
	namesakes := l.namesakes(folders)

	projects := Projects{Names: make([]string, len(sources)), Folders: map[string]string{}}
	for i, folder := range folders {
		ownName := nameOf(folder, namesakes)
		name := cmp.Or(l.aliases[ownName], ownName)
		projects.Names[i] = name
		if sources[i].IsTranscript() && len(sources[i].Steps) == 0 {
			continue
		}
		// Of the folders that share a name, one in a root is preferred, and then one that is no alias.
		known, found := projects.Folders[name]
		movesIntoRoot := !l.InRoot(known) && l.InRoot(folder)
		isOriginal := name == ownName && project.Name(known) != name
		if !found || movesIntoRoot || isOriginal {
			projects.Folders[name] = folder
		}
	}
	return projects
}

// InRoot reports whether a folder is a root, or lies in one.
func (l *Layout) InRoot(folder string) bool { return fsx.Deepest(l.Roots, folder) != "" }

// namesakes lists, by name, the distinct projects in the roots.
func (l *Layout) namesakes(folders []string) map[string][]string {
	byName := map[string][]string{}
	for _, folder := range folders {
		name := project.Name(folder)
		if l.InRoot(folder) && !slices.Contains(byName[name], folder) {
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
