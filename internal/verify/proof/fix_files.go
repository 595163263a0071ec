package proof

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/project"
	"jardim/internal/read/shell"
)

var interpreter = regexp.MustCompile(`^(?:python[\d.]*|node|deno|bun|tsx|ts-node|ruby|perl|php|lua|Rscript|bats|pwsh)$`)

// ownFiles returns the files that make up a check: the scripts that its command runs, the tests that it names, and the
// tagged tests. A script that does not exist is listed too, so that it is refused.
func ownFiles(command, dir, root string) (files []string) {
	for _, call := range shell.Parse(command).Calls() {
		if len(call.Argv()) == 0 {
			continue
		}
		program := call.Argv()[0]
		path := shell.Resolve(dir, program)
		if strings.Contains(program, "/") && fsx.Within(path, root) && !isProgram(path) {
			files = append(files, path)
		}
		files = append(files, scriptsAndTests(call.Argv(), dir)...)
	}
	for _, t := range projectTags(root) {
		if t.lesson && t.inTest() {
			files = append(files, filepath.Join(root, t.file))
		}
	}
	return files
}

// scriptsAndTests returns the test files among a command's arguments, and the script that an interpreter is given.
func scriptsAndTests(argv []string, dir string) (files []string) {
	runsScript := shell.Shells.Has(argv[0]) || interpreter.MatchString(argv[0])
	for _, word := range argv[1:] {
		name, _, _ := strings.Cut(word, "::") // pytest names a test after its file
		path := shell.Resolve(dir, name)
		isScript := runsScript && !strings.HasPrefix(word, "-") && (fsx.IsFile(path) || looksLikeScript(word))
		if isScript || fsx.IsFile(path) && project.IsTest(name) {
			files, runsScript = append(files, path), false
		}
	}
	return files
}

func looksLikeScript(word string) bool {
	const endings text.List = ".sh .bash .py .js .mjs .cjs .ts .rb .pl .php .lua .bats .ps1"
	return endings.Has(filepath.Ext(word)) && !strings.ContainsAny(word, " \n*$")
}

// digestsOf returns the digest of each file, by its path from the root. A folder stands for its files.
func digestsOf(root string, files []string) (map[string]string, error) {
	digests := map[string]string{}
	for _, file := range files {
		name, err := filepath.Rel(root, fsx.Real(file))
		if err != nil {
			return nil, err
		}
		names := []string{filepath.ToSlash(name)}
		if fsx.IsDir(file) {
			names = nil
			for _, inner := range project.Files(file) {
				names = append(names, filepath.ToSlash(filepath.Join(name, inner)))
			}
		} else if !fsx.IsFile(file) {
			return nil, fmt.Errorf("%s: no such file; a check that cannot run is not red", file)
		}
		for _, each := range names {
			digests[each] = project.Digest(root, []string{each})
		}
	}
	return digests, nil
}

// restNow is a digest of the files in which the mistake may be mended, and of which of them are executable.
func (f *Fix) restNow() string {
	files := slices.DeleteFunc(project.Files(f.Root), func(file string) bool {
		isSettings := strings.HasPrefix(file, ".") && filepath.Ext(file) == ".json"
		return f.Frozen[file] != "" || isOutput(file) && !isSettings || strings.HasPrefix(file, "jardim/")
	})
	parts := []string{project.Digest(f.Root, files)}
	for _, file := range files {
		if info, err := os.Stat(filepath.Join(f.Root, file)); err == nil && info.Mode()&0o100 != 0 {
			parts = append(parts, file)
		}
	}
	return text.ID(16, parts...)
}
