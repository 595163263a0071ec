package project

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
)

// Fingerprint is Digest for the wanted files of a project. Git already knows the content of those that did not change,
// so in a repository only the others are read.
func Fingerprint(dir string, wanted func(file string) bool) string {
	ids, err := contentIDs(dir, wanted)
	if err != nil {
		return Digest(dir, slices.DeleteFunc(Files(dir), func(file string) bool { return !wanted(file) }))
	}
	var sum uint64 // of a hash for each file, so their order does not matter
	for file, id := range ids {
		sum += text.Hash(file, id)
	}
	return fmt.Sprintf("git-%d-%x", len(ids), sum)
}

var errNotInGit = errors.New("git knows none of its files")

// contentIDs returns, by file, the name that git has or would give to its content.
func contentIDs(dir string, wanted func(file string) bool) (map[string]string, error) {
	index, errIndex := gitList(dir, "ls-files", "-z", "--stage", "-v")
	touched, errTouched := gitList(dir, "diff-files", "-z", "--name-only", "--relative", "--ignore-submodules")
	untracked, errUntracked := untrackedFiles(dir)
	if err := errors.Join(errIndex, errTouched, errUntracked); err != nil {
		return nil, err
	}
	if len(index)+len(untracked) == 0 {
		return nil, errNotInGit
	}
	ids := make(map[string]string, len(index))
	for _, line := range index {
		about, file, _ := strings.Cut(line, "\t") // "H MODE ID STAGE"
		if fields := strings.Fields(about); fields[1] == submoduleMode {
			ids[file+"/"] = submoduleID(dir, file, wanted)
		} else if fields[0] != "H" {
			touched = append(touched, file) // git was told not to look at it
		} else if wanted(file) && !isCache(file) {
			ids[file] = fields[2]
		}
	}
	toRead := slices.DeleteFunc(append(touched, untracked...), func(file string) bool {
		return !wanted(file) || isCache(file)
	})
	return ids, readIDs(dir, toRead, ids)
}

const submoduleMode = "160000"

// submoduleID fingerprints the wanted files of a submodule, if it is checked out.
func submoduleID(dir, folder string, wanted func(file string) bool) string {
	if _, err := os.Stat(filepath.Join(dir, folder, ".git")); err != nil {
		return ""
	}
	return Fingerprint(filepath.Join(dir, folder), func(file string) bool { return wanted(folder + "/" + file) })
}

// readIDs brings the ids of some files up to date.
func readIDs(dir string, files []string, ids map[string]string) error {
	var small []string
	var request bytes.Buffer
	for _, file := range files {
		path := filepath.Join(dir, file)
		info, err := os.Stat(path)
		switch {
		case err != nil || !info.Mode().IsRegular():
			delete(ids, file)
		case info.Size() > largeFile:
			ids[file] = fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		default:
			small = append(small, file)
			request.WriteString(quotedForGit(path) + "\n")
		}
	}
	if len(small) == 0 {
		return nil
	}
	answer, err := gitWithInput(dir, &request, "hash-object", "--stdin-paths")
	found := strings.Fields(string(answer))
	if err != nil || len(found) != len(small) {
		return errors.Join(err, errNotInGit)
	}
	for i, file := range small {
		ids[file] = found[i]
	}
	return nil
}

func quotedForGit(path string) string {
	if strings.ContainsAny(path, "\r\n") {
		return strconv.Quote(path)
	}
	return path
}

// Head returns the commit that a project stands on, or "".
func Head(dir string) string {
	commit, err := Git(dir, "rev-parse", "--verify", "--quiet", "HEAD:./")
	if err != nil || len(commit) == 0 { // git tracks nothing in this folder
		return ""
	}
	commit, _ = Git(dir, "rev-parse", "HEAD")
	return strings.TrimSpace(string(commit))
}

// ChangedSince lists the files that are not as they were in a commit, the deleted and the new ones included.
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

func gitList(dir string, args ...string) ([]string, error) {
	listed, err := Git(dir, args...)
	return strings.FieldsFunc(string(listed), func(r rune) bool { return r == 0 }), err
}
