// Package project says which project a folder belongs to.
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

// Repository returns the checkout that holds dir and its main repository, which
// differ for a worktree. It looks no higher than top, if given. Both are "" outside one.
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
	data, _ := fsx.Read(filepath.Join(checkout, ".git"))
	gitDir := filepath.FromSlash(strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:")))
	if !filepath.IsAbs(gitDir) {
		gitDir = filepath.Join(checkout, gitDir)
	}
	if filepath.Base(filepath.Dir(gitDir)) != "worktrees" {
		return checkout
	}
	common := filepath.Dir(filepath.Dir(gitDir))
	if strings.HasPrefix(filepath.Base(common), ".") {
		return filepath.Dir(common)
	}
	return strings.TrimSuffix(common, ".git") // a bare repository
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

// WithoutWorktree cuts the folders in which agents keep worktrees off a path,
// for when the worktree is gone and git can no longer say.
func WithoutWorktree(dir string) string {
	slashed := strings.ReplaceAll(dir, `\`, "/")
	for _, mark := range worktreeMarks() {
		if at := strings.Index(slashed, mark); at > 0 {
			return dir[:at]
		}
	}
	return dir
}

// Managed cuts the path of a worktree after its repository's name, if it has the layout of a program that keeps
// worktrees in a home folder, such as ~/.warp/worktrees/REPO/NAME. Of any other path it returns "".
func Managed(dir, home string) string {
	slashed := strings.ReplaceAll(dir, `\`, "/")
	at := managedLayout().FindStringSubmatchIndex(slashed)
	if at == nil {
		return ""
	}
	above := slashed[:at[0]]
	if above != filepath.ToSlash(home) && !text.List("home Users").Has(path.Base(path.Dir(above))) {
		return "" // inside a project, the next name is the worktree's own
	}
	return dir[:max(at[3], at[5])]
}

// managedLayout captures REPO in ID/REPO, or else in REPO/NAME.
var managedLayout = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`/(?:conductor|\.[\w-]+)/(?:worktrees|workspaces)/(?:[0-9a-f]{4}/([^/]+)|([^/]+)/[^/])`)
})

// worktreeMarks lists what stands between a project's folder and the name of a worktree.
var worktreeMarks = sync.OnceValue(func() (marks []string) {
	for _, folder := range agent.WorktreeFolders() {
		marks = append(marks, "/"+folder+"/")
	}
	return append(marks, "/.worktrees/", ".worktrees/") // inside the project, and beside it
})

// Name is the last part of a path from any system.
func Name(dir string) string {
	dir = strings.TrimRight(dir, `/\`)
	return dir[strings.LastIndexAny(dir, `/\`)+1:]
}
