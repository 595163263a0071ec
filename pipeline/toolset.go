package pipeline

import (
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/read/shell"
)

// signs are the files that show a tool in a project that has no session yet.
var signs = map[string]text.List{
	"package.json": "node npm", "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun",
	"tsconfig.json": "tsc typescript", "pyproject.toml": "python python3 pytest", "uv.lock": "uv",
	"requirements.txt": "python python3 pip", "go.mod": "go", "Cargo.toml": "cargo", "Gemfile": "bundle",
	"Dockerfile": "docker", "compose.yaml": "docker", "docker-compose.yml": "docker", "Makefile": "make",
}

// everyday are the programs that every project uses, or whose names are also ordinary words.
const everyday = text.List("cd git sh bash zsh sleep test true false export set source env time kill wait open read")

// toolset holds programs' names.
type toolset map[string]bool

// toolsetOf goes by the files in a project's folder, and by its latest commands.
func toolsetOf(folder string, commands []record.Command) toolset {
	const commandsRead = 2000
	tools := toolset{}
	for file, programs := range signs {
		if folder != "" && fsx.IsFile(filepath.Join(folder, file)) {
			for program := range strings.FieldsSeq(string(programs)) {
				tools[program] = true
			}
		}
	}
	for _, command := range commands[max(0, len(commands)-commandsRead):] {
		for _, program := range programsIn(command.Text) {
			tools[program] = true
		}
	}
	return tools
}

func programsIn(command string) (programs []string) {
	for _, call := range shell.Parse(command).Calls() {
		name := call.Program()
		isCommon := everyday.Has(name) || shell.OnlyReads(name) || shell.FileTools.Has(name)
		if name != "" && !isCommon {
			programs = append(programs, name)
		}
	}
	return programs
}

// LessonsIn returns the groups that have a fix and are about one of the tools, in their order.
func (t toolset) LessonsIn(groups []*group.Group) (lessons []snapshot.ToolLesson) {
	for _, g := range groups {
		_, fix := g.OwnFix()
		if g.Ignored || !g.Worthwhile || g.ByClient() || fix == "" && !g.Named && g.Retried() == nil {
			continue
		}
		named := toolsNamedIn(g.Typical)
		if at := slices.IndexFunc(named, func(name string) bool { return t[name] }); at >= 0 {
			lessons = append(lessons, snapshot.ToolLesson{Tool: named[at], Group: g})
		}
	}
	return lessons
}

// toolsNamedIn ignores a short name in prose, such as "go" or "make", unless it opens a code span.
func toolsNamedIn(r *record.Record) []string {
	const shortName = 4
	if r.Kind == record.Error {
		return programsIn(r.Culprit)
	}
	var names []string
	for i, span := range strings.Split(r.Problem, "`") {
		if words := strings.Fields(span); i%2 == 1 && len(words) > 0 {
			names = append(names, words[0])
		}
	}
	isWord := func(word string) bool { return len(word) <= shortName && !text.List("npm pnpm pip tsc").Has(word) }
	return append(names, slices.DeleteFunc(text.Words(r.Problem), isWord)...)
}
