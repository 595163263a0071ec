package instructions

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// Each ban as a regular expression for the hook. The writer's text is always quoted.

// anyOptions passes over a program's own options, before its subcommand.
const anyOptions = `(?:\s+-[^\s;&|]+(?:\s+[^\s;&|-][^\s;&|]*)?)*?`

// CommandPattern matches the commands that a ban's words describe. It is wider than [shell.Pattern], since a
// person's ban also means the command's other spellings, and the command behind a runner.
func CommandPattern(command string) string {
	words := strings.Fields(command)
	if isOption(words[0]) || variable.MatchString(words[0]) {
		return shell.Pattern(words[:1])
	}
	program, rest := words[0], words[1:]
	pattern := "^" + runnersOf(program) + programPattern(program)
	hasSubcommands := shell.MultiTools.Has(program) || !shell.IsKnownProgram(program) && program != "rm"
	for depth := 0; hasSubcommands && len(rest) > 0 && isSubcommand(program, rest[0], depth); depth++ {
		pattern += anyOptions + `\s+` + spelled(program, rest[0])
		rest = rest[1:]
	}
	return pattern + arguments(program, rest) + shell.NameEnd
}

// isSubcommand is false of the branch in "git push main", which need not come next.
func isSubcommand(program, word string, depth int) bool {
	return plainWord.MatchString(word) && (program != "git" || depth == 0)
}

func runnersOf(program string) string {
	if interpreters.Has(program) || shell.MultiTools.Has(program) && !runByOthers.Has(program) ||
		shell.OnlyReads(program) || shell.FileTools.Has(program) || strings.Contains(program, "/") {
		return ""
	}
	return `(?:(?:` + strings.Join(runners(), "|") + `)(?:\s+-\S+)*\s+)?`
}

func programPattern(program string) string {
	if strings.Contains(program, "/") || strings.HasSuffix(program, ".sh") {
		return `(?:(?:ba)?sh\s+)?(?:\S*/)?` + regexp.QuoteMeta(strings.TrimPrefix(program, "./"))
	}
	return anyOf(append([]string{program}, spellings()[program]...))
}

// arguments matches the options before or after the operands.
func arguments(program string, words []string) string {
	var options, operands string
	for _, word := range words {
		if isOption(word) {
			options += shell.AnyWords + `\s+` + spelled(program, word)
		} else {
			operands += shell.AnyWords + `\s+` + operand(program, word)
		}
	}
	if options == "" || operands == "" {
		return options + operands
	}
	return "(?:" + options + operands + "|" + operands + options + ")"
}

func operand(program, word string) string {
	switch {
	case program == "git" && branches.Has(word):
		return `(?:\S*:|\+)?` + word
	case isPath(word) && strings.HasSuffix(word, "/"):
		return `(?:\S*/)?` + globPattern(strings.TrimSuffix(word, "/"), `\s`) + `(?:/\S*)?`
	case isPath(word):
		return `(?:\S*/)?` + globPattern(word, `\s`)
	}
	return spelled(program, word)
}

func spelled(program, word string) string {
	return anyOf(append([]string{word}, spellings()[program+" "+word]...))
}

func anyOf(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = regexp.QuoteMeta(word)
	}
	if len(quoted) == 1 {
		return quoted[0]
	}
	return "(?:" + strings.Join(quoted, "|") + ")"
}

var wildcard = regexp.MustCompile(`\*\*/|\*+|<[^<>]*>|\{[^{}]*\}`)

// mostWildcards keeps a pattern from taking long to fail.
const mostWildcards = 4

// globPattern never lets a wildcard match the characters of a class.
func globPattern(glob, class string) string {
	pattern, from := "", 0
	for _, at := range wildcard.FindAllStringIndex(glob, mostWildcards) {
		pattern += regexp.QuoteMeta(glob[from:at[0]])
		from = at[1]
		switch found := glob[at[0]:at[1]]; {
		case found == "**/":
			pattern += `(?:[^` + class + `]*/)?`
		case strings.Contains(found, ","):
			pattern += anyOf(strings.Split(strings.Trim(found, "{}"), ","))
		default:
			pattern += `[^/` + class + `]*`
		}
	}
	return pattern + regexp.QuoteMeta(glob[from:])
}

// Under matches the start of a path in a folder. The folders above it must not count: one may be called "build".
// With no folder it is any path.
func Under(folder string) string {
	if folder == "" {
		return "^"
	}
	return "^" + regexp.QuoteMeta(strings.TrimSuffix(filepath.ToSlash(folder), "/")) + "/"
}

// PathPattern matches, after Under, a file or anything in a folder, at any depth.
func PathPattern(glob string) string {
	glob = strings.TrimSuffix(strings.TrimSuffix(glob, "/**"), "/")
	if rooted, isRooted := strings.CutPrefix(glob, "/"); isRooted {
		return globPattern(rooted, `\n`) + `(?:/|$)`
	}
	return `(?:.*/)?` + globPattern(glob, `\n`) + `(?:/|$)`
}

// usedWord is a call, a bare clause, an import or a type.
const usedWord = `(?:\bWORD(?:!?\(|:\n)|(?:\bimport |\bfrom |\brequire\()["']?WORD\b|` +
	`(?::|\bas) WORD(?:[,;)\[\n]| [={]|$)|<WORD>)`

// anyMember is the quoted star of "console.*". That of "import *" or "char*" is only itself.
var anyMember = regexp.MustCompile(`([._/:-])\\\*`)

// CodePattern matches a piece of code. An ordinary word counts only where it is called, imported or a type.
func CodePattern(code string) string {
	if plainWord.MatchString(code) {
		return strings.ReplaceAll(usedWord, "WORD", code)
	}
	code = strings.Replace(code, "()", "(", 1)
	if name, _, isCall := strings.Cut(code, "("); isCall && !strings.Contains(code, ")") {
		code = name + "("
	}
	pattern := anyMember.ReplaceAllString(regexp.QuoteMeta(code), `$1\w+`)
	if text.IsWordByte(code[0]) {
		pattern = `\b` + pattern
	}
	if text.IsWordByte(code[len(code)-1]) {
		pattern += `\b`
	}
	return pattern
}

// Example returns something that a ban forbids. A path is relative to the instruction's folder.
func Example(b record.Ban) string {
	switch {
	case b.Kind == record.BanCode && plainWord.MatchString(b.Text):
		return b.Text + "(x)"
	case b.Kind == record.BanCode:
		return strings.NewReplacer(".*", ".x", "_*", "_x", "/*", "/x", ":*", ":x", "-*", "-x").Replace(b.Text)
	case b.Kind == record.BanTool:
		return "{}"
	case b.Kind == record.BanCommand && isOption(b.Text):
		return "x " + b.Text
	case b.Kind == record.BanCommand && variable.MatchString(b.Text):
		return b.Text + " x"
	}
	example := wildcard.ReplaceAllStringFunc(b.Text, func(found string) string {
		if first, _, isChoice := strings.Cut(strings.Trim(found, "{}"), ","); isChoice {
			return first
		}
		return "x" + strings.TrimLeft(found[len(found)-1:], "*>}")
	})
	if b.Kind == record.BanCommand && !slices.ContainsFunc(strings.Fields(b.Text)[1:], isPath) {
		return b.Text
	}
	if b.Kind != record.BanCommand && strings.HasSuffix(example, "/") {
		return path.Join(example, "x")
	}
	return example
}
