package conduct

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed runners.txt
var runnersFile string

// The families of runners.txt that have rules of their own.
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
	sections := readSections(runnersFile)
	return &runnerTable{
		families:       sections["families"],
		ignoredFolders: sections["ignored-folders"],
		entryPoints:    sections["entry-points"],
		interpreters:   sections["interpreters"],
		launchers:      sections["launchers"],
		tests:          sections["tests"],
		runs:           sections["runs"],
		staticChecks:   sections["static-checks"],
		inert:          sections["inert"],
		taskRunners:    sections["task-runners"],
		bareTasks:      sections["bare-tasks"],
		testTasks:      sections["test-tasks"],
		staticTasks:    sections["static-tasks"],
		inertTasks:     sections["inert-tasks"],
	}
})

func readSections(file string) map[string]section {
	all := map[string]section{}
	var current section
	for line := range strings.Lines(file) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		if strings.HasPrefix(line, "[") {
			current = section{}
			all[strings.Trim(line, "[]\n")] = current
			continue
		}
		for entry := range strings.FieldsSeq(line) {
			word, family, _ := strings.Cut(entry, ":")
			current[word] = family
		}
	}
	return all
}

// FamilyOf returns the family of tools that runs a file, or "" if it is not code.
func FamilyOf(file string) string { return runners().families[path.Ext(file)] }

func isCode(file string) bool { return FamilyOf(file) != "" }
