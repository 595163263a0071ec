package project

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// Fingerprint returns a hash of the content of a project's wanted files. In a repository it uses git's ids for the
// unchanged files, and reads only the others. Elsewhere it falls back on Digest.
func Fingerprint(dir string, wanted func(file string) bool) string {
	ids, err := contentIDs(dir, wanted)
	if err != nil {
		return Digest(dir, slices.DeleteFunc(Files(dir), func(file string) bool { return !wanted(file) }))
	}
	var sum uint64 // a sum of hashes, so the order of the files does not matter
	for file, id := range ids {
		sum += text.Hash(file, id)
	}
	return fmt.Sprintf("git-%d-%x", len(ids), sum)
}

var errNotInGit = errors.New("git knows none of its files")

// contentIDs returns, by file, the object id that git has or would give to its content.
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
			touched = append(touched, file) // assume-unchanged or skip-worktree: git does not check it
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

// readIDs updates ids with the current content of the files.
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

// largeFile is the size above which a file is fingerprinted by its size and time. Reading videos would be too slow.
const largeFile = 4 << 20

// Digest returns a hash of the files' content, which a commit, a touch or a fresh clone does not change.
func Digest(dir string, files []string) string {
	sum := fnv.New128a() // not SHA-256: linking crypto slows the hook, and forgery is not a concern
	for _, name := range files {
		digestFile(sum, dir, name)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// digestFile adds a file to the hash, unless it cannot be read.
func digestFile(sum io.Writer, dir, name string) {
	file, err := fsx.Open(filepath.Join(dir, name))
	if err != nil {
		return
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return
	}
	fmt.Fprintln(sum, name, info.Size())
	if info.Size() > largeFile {
		fmt.Fprintln(sum, info.ModTime().UnixNano())
		return
	}
	_, _ = io.Copy(sum, file)
}
