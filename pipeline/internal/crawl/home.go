package crawl

import (
	"cmp"
	"path"
	"slices"

	"jardim/internal/model/record"
	"jardim/internal/project"
)

// HomeOf returns the main repository that a session worked on, or "". If the session's folder is gone, as a worktree
// often is, it takes the repository found earlier, or the one that the log names by folder, by remote or in its path.
// The last two need a crawl first.
func (l *Layout) HomeOf(src *record.Source) string {
	if home := cmp.Or(l.RepositoryOf(src.Cwd), src.Home); home != "" {
		return home
	}
	if src.MainCopy != "" {
		return cmp.Or(l.RepositoryOf(src.MainCopy), src.MainCopy)
	}
	if src.Remote != "" && l.byRemote != nil {
		return l.byRemote()[src.Remote]
	}
	return l.onlyRepositoryNamed(project.Name(project.ManagedWorktreeRepo(src.Cwd, l.dirs.Home)))
}

// onlyRepositoryNamed returns "" if a crawl found no repository of that name, or several.
func (l *Layout) onlyRepositoryNamed(name string) (found string) {
	for _, repository := range l.checkouts {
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

// oneSpellingEach gives one spelling to Windows folders that differ only in case, or in how the drive is reached. It
// prefers a spelling that is in a root, and then one with capitals.
func (l *Layout) oneSpellingEach(folders []string) {
	best := map[string]string{}
	for _, folder := range folders {
		if key := project.OnDrive(folder); key != "" && (best[key] == "" || l.spellsBetter(folder, best[key])) {
			best[key] = folder
		}
	}
	for i, folder := range folders {
		folders[i] = cmp.Or(best[project.OnDrive(folder)], folder)
	}
}

func (l *Layout) spellsBetter(a, b string) bool {
	if l.InRoot(a) != l.InRoot(b) {
		return l.InRoot(a)
	}
	return cmp.Or(cmp.Compare(project.Name(a), project.Name(b)), cmp.Compare(a, b)) < 0
}
