package project

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"jardim/internal/base/fsx"
)

const gitLimit = 30 * time.Second

// Git runs a read-only git command in dir. It switches off the settings with which a repository's own config could
// make git run a program.
func Git(dir string, args ...string) ([]byte, error) { return gitWithInput(dir, nil, args...) }

func gitWithInput(dir string, input io.Reader, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), gitLimit)
	defer cancel()
	safe := []string{"-C", dir, "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "log.showSignature=false"}
	git := exec.CommandContext(ctx, "git", append(safe, args...)...)
	git.Stdin = input
	return git.Output()
}

func gitList(dir string, args ...string) ([]string, error) {
	listed, err := Git(dir, args...)
	return strings.FieldsFunc(string(listed), func(r rune) bool { return r == 0 }), err
}

// Head returns the id of the commit that is checked out, or "" if it has no files under dir.
func Head(dir string) string {
	commit, err := Git(dir, "rev-parse", "--verify", "--quiet", "HEAD:./")
	if err != nil || len(commit) == 0 { // git tracks nothing in this folder
		return ""
	}
	commit, _ = Git(dir, "rev-parse", "HEAD")
	return strings.TrimSpace(string(commit))
}

// ChangedSince lists the files that differ from a commit, including deleted and untracked ones.
func ChangedSince(dir, commit string) ([]string, error) {
	changed, err := gitList(dir, "diff-index", "-z", "--name-only", "--relative", "--ignore-submodules", commit, "--")
	untracked, errUntracked := untrackedFiles(dir)
	return slices.DeleteFunc(append(changed, untracked...), isCache), errors.Join(err, errUntracked)
}

// ContentAt returns a file as it was in a commit.
func ContentAt(dir, commit, file string) ([]byte, error) {
	return Git(dir, "cat-file", "blob", commit+":./"+file)
}

func untrackedFiles(dir string) ([]string, error) {
	return gitList(dir, "ls-files", "-z", "--others", "--exclude-standard")
}

// Remotes returns the URLs of a main repository's remotes.
func Remotes(repository string) (remotes []string) {
	config, _ := fsx.Read(filepath.Join(repository, ".git", "config")) // with none, there are no remotes
	inRemote := false
	for line := range strings.Lines(string(config)) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inRemote = strings.HasPrefix(line, "[remote ")
		}
		key, url, _ := strings.Cut(line, "=")
		if inRemote && strings.TrimSpace(key) == "url" {
			remotes = append(remotes, strings.Trim(url, ` "`))
		}
	}
	return remotes
}

// Branch returns a checkout's branch, or "" if its HEAD is detached. It reads the file, since starting git would
// double the hook's time.
func Branch(checkout string) (string, error) {
	gitDir := filepath.Join(checkout, ".git")
	if !fsx.IsDir(gitDir) {
		gitDir = linkedGitDir(checkout)
	}
	head, err := fsx.Read(filepath.Join(gitDir, "HEAD"))
	name, isBranch := strings.CutPrefix(strings.TrimSpace(string(head)), "ref: refs/heads/")
	switch {
	case !isBranch:
		return "", err
	case name == ".invalid": // the repository keeps its references in a reftable
		current, err := Git(checkout, "branch", "--show-current")
		return strings.TrimSpace(string(current)), err
	}
	return name, nil
}

// Change is an uncommitted file.
type Change struct {
	Path            string // from the checkout's root
	Staged, Tracked bool
}

// Uncommitted lists a checkout's changed, deleted and untracked files.
func Uncommitted(checkout string) ([]Change, error) {
	entries, err := gitList(checkout, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")
	changes := make([]Change, len(entries))
	for i, entry := range entries { // as in "AM path"
		changes[i] = Change{Path: entry[3:], Staged: entry[0] != ' ' && entry[0] != '?', Tracked: entry[0] != '?'}
	}
	return changes, err
}

// LastCommitted lists the files of the last commit.
func LastCommitted(checkout string) ([]string, error) {
	return gitList(checkout, "diff-tree", "-z", "-r", "--root", "--no-commit-id", "--name-only", "HEAD")
}

// FirstIgnored returns the first of some paths that git ignores and does not track, or "".
func FirstIgnored(dir string, paths []string) string {
	// The exit code is 1 if none is ignored, and any other failure prints no path either.
	listed, _ := gitWithInput(dir, strings.NewReader(strings.Join(paths, "\x00")), "check-ignore", "-z", "--stdin")
	first, _, _ := strings.Cut(string(listed), "\x00")
	return first
}
