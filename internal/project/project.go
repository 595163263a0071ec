// Package project inspects project folders: which project and repository a folder belongs to, which files it has and
// whether they changed, and whether its symlinks are safe to follow.
package project

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// Repository returns the checkout that contains dir, and its main repository. They differ for a worktree. It looks no
// higher than top, if given. Both are "" if dir is not in a repository.
func Repository(dir, top string) (checkout, main string) {
	for filepath.IsAbs(dir) {
		info, err := os.Stat(filepath.Join(dir, ".git"))
		switch {
		case err == nil && info.IsDir():
			return dir, dir
		case err == nil:
			return dir, mainOf(dir)
		case dir == top, dir == filepath.Dir(dir):
			return "", ""
		}
		dir = filepath.Dir(dir)
	}
	return "", ""
}

// mainOf follows a worktree's .git file. A submodule is its own repository.
func mainOf(checkout string) string {
	gitDir := linkedGitDir(checkout)
	if filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
		return checkout
	}
	common := filepath.Dir(filepath.Dir(gitDir))
	if strings.HasPrefix(filepath.Base(common), ".") {
		return filepath.Dir(common)
	}
	return strings.TrimSuffix(common, ".git") // a bare repository
}

// linkedGitDir returns the folder that a checkout's .git file names.
func linkedGitDir(checkout string) string {
	data, _ := fsx.Read(filepath.Join(checkout, ".git"))
	gitDir := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:")))
	if !filepath.IsAbs(gitDir) {
		return filepath.Join(checkout, gitDir)
	}
	return gitDir
}

// Root returns the checkout that holds dir, or else dir.
func Root(dir string) string {
	// A home folder kept in git is not a project.
	home, _ := os.UserHomeDir()
	if checkout, _ := Repository(dir, ""); checkout != "" && checkout != home {
		return checkout
	}
	return dir
}

// WithoutWorktree cuts a path at the folder in which an agent keeps worktrees, leaving the project's path. It works on
// the text alone, so the worktree need not exist any more.
func WithoutWorktree(dir string) string {
	slashed := strings.ReplaceAll(dir, `\`, "/")
	for _, mark := range worktreeMarks() {
		if at := strings.Index(slashed, mark); at > 0 {
			return dir[:at]
		}
	}
	return dir
}

// ManagedWorktreeRepo is for worktrees that a program keeps in a home folder, such as ~/.warp/worktrees/REPO/NAME.
// It returns the path up to and including REPO, or "" for any other layout.
func ManagedWorktreeRepo(dir, home string) string {
	slashed := strings.ReplaceAll(dir, `\`, "/")
	at := managedLayout().FindStringSubmatchIndex(slashed)
	if at == nil {
		return ""
	}
	above := slashed[:at[0]]
	if above != filepath.ToSlash(home) && !text.List("home Users").Has(path.Base(path.Dir(above))) {
		return "" // inside a project, the next name is the worktree's, not a repository's
	}
	return dir[:max(at[3], at[5])]
}

// managedLayout captures REPO in ID/REPO, or else in REPO/NAME.
var managedLayout = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(?:conductor|\.[\w-]+)/(?:worktrees|workspaces)/(?:[0-9a-f]{4}/([^/]+)|([^/]+)/[^/])`)
})

// worktreeMarks lists the path parts that come between a project's folder and the name of a worktree.
var worktreeMarks = sync.OnceValue(func() (marks []string) {
	for _, folder := range agent.WorktreeFolders() {
		marks = append(marks, "/"+folder+"/")
	}
	return append(marks, "/.worktrees/", ".worktrees/") // inside the project, and beside it
})

// Name returns the last part of a Unix or Windows path.
func Name(dir string) string {
	dir = strings.TrimRight(dir, `/\`)
	return dir[strings.LastIndexAny(dir, `/\`)+1:]
}

// OnDrive returns a path on a Windows drive in the form "c:/users/ana", whether it was written for Windows, WSL or Git
// Bash. It returns "" for any other path.
func OnDrive(path string) string {
	path = strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "//?/")
	if mounted, isAbsolute := strings.CutPrefix(path, "/"); isAbsolute {
		drive, rest, _ := strings.Cut(strings.TrimPrefix(mounted, "mnt/"), "/")
		path = drive + ":/" + rest
	}
	path = strings.ToLower(path)
	if len(path) < len("c:/") || path[1:3] != ":/" || path[0] < 'a' || path[0] > 'z' {
		return ""
	}
	return strings.TrimSuffix(path, "/")
}
