package instructions

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// This file decides from its form whether a name is an option, a path, a command or code.

var (
	option      = regexp.MustCompile(`^--?[A-Za-z][\w-]*(=\S*)?$`)
	variable    = regexp.MustCompile(`^[A-Z][A-Z0-9_]*=\S*$`)
	programName = regexp.MustCompile(`^(\./)?[a-z][\w./:-]*$`)
	toolName    = regexp.MustCompile(`^mcp__[\w-]+__[\w-]+$`)
	pathShape   = regexp.MustCompile(`^[\pL\d_.*/@{}<>,\[\]+-]+$`)
	suffix      = regexp.MustCompile(`^(_[a-z]\w*|\.(gen|generated|pb|g|d|min))\.\w+$`) // _gen.go, .pb.go
	plainWord   = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
	capitalised = regexp.MustCompile(`^([A-Z]{4,}|[A-Z][a-z]+file)$`) // LICENSE, Makefile

	extensions = text.Section(filesFile, "extensions")
)

// longestName keeps a pasted example from becoming a pattern.
const longestName = 100

func isOption(word string) bool { return strings.HasPrefix(word, "-") && option.MatchString(word) }

// isClearlyPath reports whether a word is a file or a folder whatever its context.
func isClearlyPath(word string) bool {
	if !strings.ContainsAny(word, "./") || !isPathShaped(word) {
		return false
	}
	isFolder := strings.HasSuffix(word, "/") || strings.Contains(word, "/*")
	return isFolder || strings.HasPrefix(word, ".env") || extensions.Has(strings.TrimPrefix(path.Ext(word), "."))
}

// isPath reports whether a word can be a path, in a position where one is expected.
func isPath(word string) bool {
	isSuffix := extensions.Has(strings.TrimPrefix(word, ".")) && word != ".env"
	if isSuffix || !isPathShaped(word) || word[0] == '@' {
		return false
	}
	isHidden := word[0] == '.'
	return isClearlyPath(word) || isHidden || strings.Contains(word, "/") || capitalised.MatchString(word) ||
		outputFolders.Has(word)
}

// isOutput reports whether a path has the name of a folder of generated files, such as dist.
func isOutput(path string) bool { return slices.ContainsFunc(text.Words(path), outputFolders.Has) }

func isPathShaped(word string) bool {
	return pathShape.MatchString(word) && len(text.Words(word)) > 0 && !strings.Contains(word, "..")
}

// commandIn returns the words of a command without its placeholders, or nil if span is not one simple command.
// afterRun means that the sentence has a verb such as "run".
func commandIn(span string, afterRun bool) []string {
	words := strings.Fields(strings.TrimPrefix(span, "$ "))
	for len(words) > 1 && variable.MatchString(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || !startsCommand(words, afterRun) {
		return nil
	}
	if slices.ContainsFunc(words, isOperator) {
		return nil // the ban could be on any of the commands, or on their combination
	}
	var kept []string
	for _, word := range words {
		if strings.ContainsAny(word, `"'#`) {
			break
		}
		if !strings.ContainsAny(word, "<>[]{}$…") && !strings.Contains(word, "...") || word == "./..." {
			kept = append(kept, word)
		}
	}
	return kept
}

func isOperator(word string) bool { return text.List("| || && ; & > >> < = := 2>&1").Has(word) }

func startsCommand(words []string, afterRun bool) bool {
	first := words[0]
	switch {
	case isOption(first):
		return len(words) == 1
	case variable.MatchString(first):
		return afterRun
	case !programName.MatchString(first):
		return false
	case keywords.Has(first):
		return afterRun || first == "task" && len(words) > 1
	case programs()[first], shell.IsKnownProgram(first):
		return true
	case strings.Contains(first, ":"):
		return afterRun
	case isClearlyPath(first):
		return afterRun || strings.HasPrefix(first, "./") && strings.HasSuffix(first, ".sh")
	}
	return afterRun || slices.ContainsFunc(words, isOption) || len(words) > 1 && subcommands.Has(words[1])
}

// isCode reports whether a span is a name or a short phrase of a programming language.
func isCode(span string) bool {
	const fewestLetters, mostWords = 3, 4
	isShort := len(strings.Join(text.Words(span), "")) < fewestLetters
	isSketch := strings.Contains(span, "...") || strings.Contains(span, "…")
	isPlace := isClearlyPath(span) || extensions.Has(strings.TrimPrefix(span, "."))
	isMarkup := text.HasAnyPrefix(span, "-", "##")
	return !isShort && !isSketch && !isPlace && !isMarkup && len(strings.Fields(span)) <= mostWords
}

// withoutRunner returns a command without its leading runner, such as npx.
func withoutRunner(words []string) []string {
	for _, runner := range runners {
		if prefix := strings.Fields(runner); len(words) > len(prefix) && slices.Equal(words[:len(prefix)], prefix) {
			rest := words[len(prefix):]
			return rest[max(0, slices.IndexFunc(rest, func(word string) bool { return !isOption(word) })):]
		}
	}
	return words
}

// covers reports whether a ban on one command also bans another.
func covers(banned, other []string) bool {
	if !isOption(banned[0]) && banned[0] != other[0] && banned[0] != withoutRunner(other)[0] {
		return false
	}
	return !slices.ContainsFunc(banned, func(word string) bool { return !slices.Contains(other, word) })
}
