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

// This file turns bans into regular expressions for the hook. Text from an instruction file is always escaped.

// anyOptions matches a program's own options, before its subcommand.
const anyOptions = `(?:\s+-[^\s;&|]+(?:\s+[^\s;&|-][^\s;&|]*)?)*?`

// CommandPattern returns a pattern for the commands that a ban describes. It is wider than [shell.Pattern]: it also
// matches the command's other spellings, and the command started by a runner such as npx.
func CommandPattern(command string) string {
	words := strings.Fields(command)
	if isOption(words[0]) || variable.MatchString(words[0]) {
		return shell.Pattern(words[:1])
	}
	program, rest := words[0], words[1:]
	pattern := "^" + runnersOf(program) + programPattern(program)
	hasSubcommands := shell.MultiTools.Has(program) || !shell.IsKnownProgram(program) && program != "rm"
	for depth := 0; hasSubcommands && len(rest) > 0 && isSubcommand(program, rest[0], depth); depth++ {
		pattern += anyOptions + `\s+` + anySpelling(program, rest[0])
		rest = rest[1:]
	}
	return pattern + arguments(program, rest) + shell.NameEnd
}

// isSubcommand is false for the branch in "git push main", because other arguments may come before it.
func isSubcommand(program, word string, depth int) bool {
	return plainWord.MatchString(word) && (program != "git" || depth == 0)
}

func runnersOf(program string) string {
	if interpreters.Has(program) || shell.MultiTools.Has(program) && !runByOthers.Has(program) ||
		shell.OnlyReads(program) || shell.FileTools.Has(program) || strings.Contains(program, "/") {
		return ""
	}
	return `(?:(?:` + strings.Join(runners, "|") + `)(?:\s+-\S+)*\s+)?`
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
			options += shell.AnyWords + `\s+` + anySpelling(program, word)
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
	return anySpelling(program, word)
}

func anySpelling(program, word string) string {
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

// mostWildcards limits how much a pattern can backtrack.
const mostWildcards = 4

// globPattern turns a glob into a pattern. Its wildcards never match the characters in class.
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

// Under returns a pattern for the start of a path inside a folder, or of any path if folder is "". It keeps a ban on
// "build" from matching a parent folder with that name.
func Under(folder string) string {
	if folder == "" {
		return "^"
	}
	return "^" + regexp.QuoteMeta(strings.TrimSuffix(filepath.ToSlash(folder), "/")) + "/"
}

// PathPattern returns the pattern to put after Under. It matches a file, or anything in a folder, at any depth.
func PathPattern(glob string) string {
	glob = strings.TrimSuffix(strings.TrimSuffix(glob, "/**"), "/")
	if rooted, isRooted := strings.CutPrefix(glob, "/"); isRooted {
		return globPattern(rooted, `\n`) + `(?:/|$)`
	}
	return `(?:.*/)?` + globPattern(glob, `\n`) + `(?:/|$)`
}

// usedWord matches WORD as a call, a bare clause such as "except:", an import or a type.
const usedWord = `(?:\bWORD(?:!?\(|:\n)|(?:\bimport |\bfrom |\brequire\()["']?WORD\b|` +
	`(?::|\bas) WORD(?:[,;)\[\n]| [={]|$)|<WORD>)`

// anyMember matches the escaped star of "console.*", which is a wildcard. The star of "import *" or "char*" is
// literal.
var anyMember = regexp.MustCompile(`([._/:-])\\\*`)

// CodePattern returns a pattern for a piece of code. An ordinary word matches only as a call, an import or a type.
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
