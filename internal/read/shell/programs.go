package shell

import (
	_ "embed"
	"path"
	"strings"

	"jardim/internal/base/text"
)

//go:embed programs.txt
var programsFile string

// The lists of programs.txt. Finding one is a substring search, which is cheap enough for the hook's start.
var (
	Shells     = text.Section(programsFile, "shells")
	Printers   = text.Section(programsFile, "printers")
	Searchers  = text.Section(programsFile, "searchers")
	Viewers    = text.Section(programsFile, "viewers")
	FileTools  = text.Section(programsFile, "file-tools")
	MultiTools = text.Section(programsFile, "multi-tools")

	wrappers       = newTable("wrappers")
	runners        = newTable("runners")
	globalOptions  = newTable("global-options")
	systemFolders  = text.Section(programsFile, "system-folders")
	messageOptions = text.Section(programsFile, "message-options")
	otherPrograms  = text.Section(programsFile, "other-programs")

	contentViewers  = text.Section(programsFile, "content-viewers")
	destroyers      = text.Section(programsFile, "destroyers")
	readingCommands = text.Section(programsFile, "reading-commands")
	messageCommands = text.Section(programsFile, "message-commands")
	proseFiles      = text.Section(programsFile, "prose-files")
	codeInTxt       = text.Section(programsFile, "code-in-txt")
)

// OnlyReads reports whether the program only prints, searches or views.
func OnlyReads(program string) bool {
	return Printers.Has(program) || Searchers.Has(program) || Viewers.Has(program)
}

// IsKnownProgram reports whether word names a widely known program.
func IsKnownProgram(word string) bool {
	return OnlyReads(word) || FileTools.Has(word) || MultiTools.Has(word) || Shells.Has(word) || otherPrograms.Has(word)
}

// Base drops a program's folder and its Windows ending.
func Base(program string) string {
	name := program[max(strings.LastIndexByte(program, '/'), strings.LastIndexByte(program, '\\'))+1:]
	return withoutWindowsEnding(name)
}

func withoutWindowsEnding(program string) string {
	return strings.TrimSuffix(strings.TrimSuffix(program, ".exe"), ".cmd")
}

// OnWindows returns a Windows program without its .exe or .cmd and without its install folder, as rules name it. A
// relative folder is kept, as in .venv\Scripts\python.
func OnWindows(program string) (name string, isWindows bool) {
	name = withoutWindowsEnding(program)
	if strings.Index(name, ":") == 1 && text.ContainsAny(name, "Program Files", "Windows", "AppData") {
		return Base(name), true
	}
	return name, name != program && !strings.Contains(name, " ")
}

// WithoutSystemFolder turns /usr/bin/git into git, and leaves .venv/bin/python.
func WithoutSystemFolder(program string) string {
	folder, name := path.Split(program)
	if systemFolders.Has(strings.TrimSuffix(folder, "/")) {
		return name
	}
	return program
}
