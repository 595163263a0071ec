package conduct

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed runners.txt
var runnersFile string

// The families of runners.txt that the code treats specially.
const (
	anyFamily   = "*"
	goFamily    = "go"
	javaScript  = "js"
	python      = "py"
	shellFamily = "sh"
)

// section maps the words of one section of runners.txt to their families, which may be "".
type section map[string]string

func (s section) has(word string) bool {
	_, found := s[word]
	return found
}

func (s section) hasAny(words []string) bool { return slices.ContainsFunc(words, s.has) }

// runnerTable is runners.txt, whose comments explain the sections.
type runnerTable struct {
	families, ignoredFolders, entryPoints section

	interpreters, launchers, tests, runs, staticChecks, inert section

	taskRunners, bareTasks, testTasks, staticTasks, inertTasks section
}

var runners = sync.OnceValue(func() *runnerTable {
	return &runnerTable{
		families:       readSection("families"),
		ignoredFolders: readSection("ignored-folders"),
		entryPoints:    readSection("entry-points"),
		interpreters:   readSection("interpreters"),
		launchers:      readSection("launchers"),
		tests:          readSection("tests"),
		runs:           readSection("runs"),
		staticChecks:   readSection("static-checks"),
		inert:          readSection("inert"),
		taskRunners:    readSection("task-runners"),
		bareTasks:      readSection("bare-tasks"),
		testTasks:      readSection("test-tasks"),
		staticTasks:    readSection("static-tasks"),
		inertTasks:     readSection("inert-tasks"),
	}
})

func readSection(name string) section {
	words := section{}
	for entry := range strings.FieldsSeq(string(text.Section(runnersFile, name))) {
		word, family, _ := strings.Cut(entry, ":")
		words[word] = family
	}
	return words
}

// FamilyOf returns the family of tools that runs a file, or "" if it is not code.
func FamilyOf(file string) string { return runners().families[path.Ext(file)] }

func isCode(file string) bool { return FamilyOf(file) != "" }
