package crawl

import (
	"cmp"
	"path"
	"slices"

	"jardim/internal/model/record"
	"jardim/internal/project"
)

// HomeOf returns the main repository that a session worked on, or "". Once its folder is gone, as worktrees go,
// that is the one found earlier, or the one that the log names by folder, by remote or in its path. The last two are
// known after a crawl.
func (t *Layout) HomeOf(src *record.Source) string {
	if home := cmp.Or(t.RepositoryOf(src.Cwd), src.Home); home != "" {
		return home
	}
	if src.MainCopy != "" {
		return cmp.Or(t.RepositoryOf(src.MainCopy), src.MainCopy)
	}
	if src.Remote != "" && t.byRemote != nil {
		return t.byRemote()[src.Remote]
	}
	return t.onlyRepositoryNamed(project.Name(project.Managed(src.Cwd, t.dirs.Home)))
}

// onlyRepositoryNamed returns "" if a crawl found no repository of that name, or several.
func (t *Layout) onlyRepositoryNamed(name string) (found string) {
	for _, repository := range t.checkouts {
		if name != "" && project.Name(repository) == name {
			if found != "" {
				return ""
			}
			found = repository
		}
	}
	return found
}

// indexByRemote picks, of several clones, the one named like the remote, or else the first.
func indexByRemote(repositories []string) map[string]string {
	index := map[string]string{}
	for _, repository := range slices.Sorted(slices.Values(repositories)) {
		for _, url := range project.Remotes(repository) {
			remote := record.RemoteOf(url)
			name := path.Base(remote)
			known, found := index[remote]
			if !found || project.Name(repository) == name && project.Name(known) != name {
				index[remote] = repository
			}
		}
	}
	return index
}

// oneSpellingEach rewrites the folders of Windows drives that differ only in case, or in how the drive is reached.
// It keeps a spelling in a root, and then the one with capitals, which a program is less likely to have made.
func (t *Layout) oneSpellingEach(folders []string) {
	best := map[string]string{}
	for _, folder := range folders {
		if key := project.OnDrive(folder); key != "" && (best[key] == "" || t.spellsBetter(folder, best[key])) {
			best[key] = folder
		}
	}
	for i, folder := range folders {
		folders[i] = cmp.Or(best[project.OnDrive(folder)], folder)
	}
}

func (t *Layout) spellsBetter(a, b string) bool {
	if t.InRoot(a) != t.InRoot(b) {
		return t.InRoot(a)
	}
	return cmp.Or(cmp.Compare(project.Name(a), project.Name(b)), cmp.Compare(a, b)) < 0
}
