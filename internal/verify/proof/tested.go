package proof

import (
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/project"
)

// testedFiles lists the files whose change makes a proof stale. The results file is not one of them.
func testedFiles(dir, results string) []string {
	return slices.DeleteFunc(project.Files(dir), func(file string) bool {
		full := filepath.Join(dir, file)
		mayBeBuilt := path.Ext(file) == "" || text.List(".exe .test").Has(path.Ext(file))
		return full == results || !isTested(file) || mayBeBuilt && isProgram(full)
	})
}

// isProgram reports whether a file is a compiled executable: ELF, Windows or Mach-O.
func isProgram(path string) bool {
	file, err := fsx.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len("\x7fELF"))))
	return text.HasAnyPrefix(string(head), "\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe")
}

// isTested reports whether code may read a file. That excludes prose, and the output of test runs and tools.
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
	// Only the top level is checked: a file of such a name in a subfolder belongs to the project.
	top, _, inFolder := strings.Cut(file, "/")
	isTools := inFolder && (top == "jardim" || strings.HasPrefix(top, "."))
	return isTools || slices.ContainsFunc(text.Words(top), names.Has)
}

func isFixture(file string) bool {
	return slices.ContainsFunc(strings.Split(file, "/"), project.Fixtures.Has)
}
