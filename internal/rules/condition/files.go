package condition

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

const searchLimit = 2 * time.Second // for one glob

var errSearchTooLong = errors.New("the search for its glob took too long; name the folder, in the place of **")

// exists holds if some file will match the globs.
func (s site) exists(globs []string) Finding {
	for _, glob := range globs {
		if file := s.madeBefore(glob); file != "" {
			return found(true, s.relative(file))
		}
		file, err := s.firstOnDisk(glob)
		if file != "" {
			return found(true, s.relative(file))
		}
		if err != nil {
			return Finding{Fault: err}
		}
	}
	return found(false, "")
}

func (s site) missing() Finding {
	finding := s.exists(s.rule.If.Missing).negated()
	if finding.Answer == Holds && slices.ContainsFunc(s.Before, mayMakeAnyFile) {
		return Finding{} // as in npm ci && npm test
	}
	return finding
}

// madeBefore returns a file that matches, and that an earlier command of the line makes.
func (s site) madeBefore(glob string) string {
	for i, call := range s.Before {
		made := call.Writes()
		if call.Program() == "mkdir" {
			made = call.Argv()[1:]
		}
		for _, file := range made {
			file = rules.Resolve(call.Folder, file)
			if matches(glob, s.relative(file)) && !isRemoved(file, s.Before[i+1:]) {
				return file
			}
		}
	}
	return ""
}

func (s site) firstOnDisk(glob string) (first string, err error) {
	base, rest := doublestar.SplitPattern(strings.TrimSuffix(glob, "/"))
	base = rules.Resolve(s.root, base)
	folder := timedFolder{FS: os.DirFS(base), end: time.Now().Add(searchLimit)}
	_ = doublestar.GlobWalk(folder, rest, func(name string, _ fs.DirEntry) error { // what cannot be read is left out
		file := rules.Resolve(base, name)
		if name == "." || isRemoved(file, s.Before) {
			return nil
		}
		first = file
		return fs.SkipAll
	}, doublestar.WithNoFollow())
	if first == "" && time.Now().After(folder.end) {
		return "", errSearchTooLong
	}
	return first, nil
}

// timedFolder opens nothing after its end, which stops a search.
type timedFolder struct {
	fs.FS
	end time.Time
}

func (f timedFolder) Open(name string) (fs.File, error) {
	if time.Now().After(f.end) {
		return nil, errSearchTooLong
	}
	return f.FS.Open(name)
}

func (f timedFolder) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func isRemoved(file string, calls []shell.Call) bool {
	return slices.ContainsFunc(calls, func(call shell.Call) bool {
		return slices.ContainsFunc(call.Removes(), func(typed string) bool { return names(call, typed, file) })
	})
}

// names reports whether a command's path or glob is a file, or a folder above it.
func names(call shell.Call, typed, file string) bool {
	named := rules.Resolve(call.Folder, typed)
	return strings.HasPrefix(file+"/", named+"/") || strings.ContainsAny(typed, "*?[{") && matches(named, file)
}

// matches reports whether a glob matches a path, or a folder above it.
func matches(glob, file string) bool {
	glob = strings.TrimSuffix(strings.TrimPrefix(glob, "./"), "/")
	return doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

// relative returns a path from the project's root, if it is in the project.
func (s site) relative(file string) string {
	return strings.TrimPrefix(file, filepath.ToSlash(s.root)+"/")
}

// mayMakeAnyFile is false of a command that makes no file, or only those that it names.
func mayMakeAnyFile(call shell.Call) bool {
	const plain = text.List("mkdir touch tee rm rmdir chmod export unset set sleep true exit kill")
	if subcommand, args := call.Git(); subcommand != "" {
		return call.MayWrite() && !text.List("add commit push fetch branch tag").Has(subcommand) && !isNewBranch(args)
	}
	return call.Program() != "" && !shell.OnlyReads(call.Program()) && !plain.Has(call.Program())
}

func isNewBranch(args []shell.Word) bool { return len(args) == 2 && hasOption(args, "-b -c") }

// mayMakeFile reports whether a command may leave a file that is not there yet.
func mayMakeFile(call shell.Call) bool {
	return mayMakeAnyFile(call) || len(call.Writes()) > 0 || call.Program() == "mkdir"
}
