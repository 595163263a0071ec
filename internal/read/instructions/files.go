package instructions

import (
	_ "embed"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

//go:embed files.txt
var filesFile string

var (
	fileGlobs     = strings.Fields(string(text.Section(filesFile, "instructions")))
	templates     = text.Section(filesFile, "templates")
	outputFolders = text.Section(filesFile, "output-folders")
)

// largestFile is far more than an agent would load.
const largestFile = 1 << 20

// FolderOf returns the folder that an instruction file applies to, or "" if it is not an instruction file.
func FolderOf(file string) string {
	if !text.List(".md .mdc").Has(filepath.Ext(file)) && !strings.HasSuffix(file, "rules") {
		return ""
	}
	slashed := filepath.ToSlash(file)
	for _, glob := range fileGlobs {
		first, _, _ := strings.Cut(glob, "/")
		at := strings.LastIndex(slashed, "/"+first)
		if at >= 0 && doublestar.MatchUnvalidated(glob, slashed[at+1:]) {
			return filepath.Clean(file[:at+1])
		}
	}
	return ""
}

// FilesOf returns the instruction files that apply to one folder.
func FilesOf(folder string) []string {
	var all []string
	for _, glob := range fileGlobs {
		found, _ := doublestar.Glob(os.DirFS(folder), glob, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		for _, file := range found {
			all = append(all, filepath.Join(folder, file))
		}
	}
	return all
}

// ReadFile returns the enforceable lines of an instruction file of a project, and after them those that are left alone.
func ReadFile(file, project string) ([]record.Instruction, error) {
	// The project may be untrusted even if it is not a repository, so a link must not expose other files.
	if target := fsx.Real(file); filepath.Ext(target) != ".md" && !fsx.Within(target, fsx.Real(project)) {
		return nil, errors.New("it links to a file outside the project that is not Markdown")
	}
	opened, err := fsx.Open(file)
	if err != nil {
		return nil, fsx.Cause(err)
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, largestFile+1))
	if err != nil {
		return nil, fsx.Cause(err)
	}
	if len(data) > largestFile {
		return nil, errors.New("it is larger than 1 MB")
	}
	lines, rest := readAll(text.Decode(data))
	lines = append(lines, rest...)
	for i := range lines {
		lines[i].File, lines[i].Folder, lines[i].Project = file, FolderOf(file), project
		lines[i].Bans = expandScripts(lines[i].Folder, lines[i].Bans)
	}
	return lines, nil
}
