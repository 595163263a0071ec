package proof

import (
	"bytes"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/project"
)

// testedFiles lists what a proof of the folder is about. results, if it lies in the folder, is no part of that.
func testedFiles(dir, results string) []string {
	return slices.DeleteFunc(project.Files(dir), func(file string) bool {
		full := filepath.Join(dir, file)
		mayBeBuilt := path.Ext(file) == "" || text.List(".exe .test").Has(path.Ext(file))
		return full == results || !isTested(file) || mayBeBuilt && isProgram(full)
	})
}

// isProgram spots what a build left behind.
func isProgram(path string) bool {
	file, err := fsx.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len("\x7fELF"))))
	return slices.ContainsFunc([]string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"},
		func(magic string) bool {
			return bytes.HasPrefix(head, []byte(magic))
		})
}

// isTested is true of every file that code may read: all but prose, and what test runs and tools write.
func isTested(file string) bool {
	if path.Base(file) == "spec.md" || isFixture(file) {
		return true
	}
	return !isProse(file) && !isOutput(file)
}

func isProse(file string) bool {
	const (
		endings text.List = ".md .markdown .rst .adoc"
		names   text.List = "readme leiame changelog changes license licence notice authors contributing todo notes"
	)
	ending := path.Ext(file)
	if ending != ".txt" && ending != "" {
		return endings.Has(ending)
	}
	name := strings.ToLower(strings.TrimSuffix(path.Base(file), ending))
	return names.Has(name) || ending != "" && text.HasAnyPrefix(file, "docs/", "doc/")
}

func isOutput(file string) bool {
	const (
		always text.List = ".log .out .tap .prof .coverage .lcov .bak"
		data   text.List = ".json .jsonl .ndjson .xml .txt .html .info .sqlite3"
		names  text.List = "junit coverage lcov results result resultados resultado report reports htmlcov output out"
	)
	ending := path.Ext(file)
	if !data.Has(ending) {
		return always.Has(ending)
	}
	// Deeper down, a file of such a name is the project's own.
	top, _, inFolder := strings.Cut(file, "/")
	isTools := inFolder && (top == "jardim" || strings.HasPrefix(top, "."))
	return isTools || slices.ContainsFunc(text.Words(top), names.Has)
}

func isFixture(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), project.Fixtures.Has)
}
