package instructions

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// What a named thing is, by its looks.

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

// longestThing keeps a pasted example from becoming a pattern.
const longestThing = 100

func isOption(word string) bool { return strings.HasPrefix(word, "-") && option.MatchString(word) }

// isPlainlyPath needs no verb to say that it is a file or a folder.
func isPlainlyPath(word string) bool {
	if !strings.ContainsAny(word, "./") || !isPathShaped(word) {
		return false
	}
	isFolder := strings.HasSuffix(word, "/") || strings.Contains(word, "/*")
	return isFolder || strings.HasPrefix(word, ".env") || extensions.Has(strings.TrimPrefix(path.Ext(word), "."))
}

// isPath is true of what can be a path, where one is expected.
func isPath(word string) bool {
	isSuffix := extensions.Has(strings.TrimPrefix(word, ".")) && word != ".env"
	if isSuffix || !isPathShaped(word) || word[0] == '@' {
		return false
	}
	isHidden := word[0] == '.'
	return isPlainlyPath(word) || isHidden || strings.Contains(word, "/") || capitalised.MatchString(word) ||
		outputFolders.Has(word)
}

// isOutput is true of a path whose name says that all in it is generated.
func isOutput(path string) bool { return slices.ContainsFunc(text.Words(path), outputFolders.Has) }

func isPathShaped(word string) bool {
	return pathShape.MatchString(word) && len(text.Words(word)) > 0 && !strings.Contains(word, "..")
}

// commandIn returns a command's words up to its first operator, less the placeholders, or nil if it is none.
// told says that the sentence speaks of running it.
func commandIn(span string, told bool) []string {
	words := strings.Fields(strings.TrimPrefix(span, "$ "))
	for len(words) > 1 && variable.MatchString(words[0]) {
		words = words[1:]
	}
	if len(words) == 0 || !startsCommand(words, told) {
		return nil
	}
	if slices.ContainsFunc(words, isOperator) {
		return nil // the fault may lie in any part, or in their being together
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

func startsCommand(words []string, told bool) bool {
	first := words[0]
	switch {
	case isOption(first):
		return len(words) == 1
	case variable.MatchString(first):
		return told
	case !programName.MatchString(first):
		return false
	case keywords.Has(first):
		return told || first == "task" && len(words) > 1
	case programs()[first], shell.IsKnownProgram(first):
		return true
	case strings.Contains(first, ":"):
		return told
	case isPlainlyPath(first):
		return told || strings.HasPrefix(first, "./") && strings.HasSuffix(first, ".sh")
	}
	return told || slices.ContainsFunc(words, isOption) || len(words) > 1 && subcommands.Has(words[1])
}

// isCode is true of a name or a short phrase of a programming language.
func isCode(span string) bool {
	const fewestLetters, mostWords = 3, 4
	isShort := len(strings.Join(text.Words(span), "")) < fewestLetters
	isSketch := strings.Contains(span, "...") || strings.Contains(span, "…")
	isPlace := isPlainlyPath(span) || extensions.Has(strings.TrimPrefix(span, "."))
	isMarkup := text.HasAnyPrefix(span, "-", "##")
	return !isShort && !isSketch && !isPlace && !isMarkup && len(strings.Fields(span)) <= mostWords
}

// unwrapped returns a command without the runner that it starts with, if any.
func unwrapped(words []string) []string {
	for _, runner := range runners() {
		if prefix := strings.Fields(runner); len(words) > len(prefix) && slices.Equal(words[:len(prefix)], prefix) {
			rest := words[len(prefix):]
			return rest[max(0, slices.IndexFunc(rest, func(word string) bool { return !isOption(word) })):]
		}
	}
	return words
}

// covers reports whether to forbid one command is to forbid another.
func covers(banned, other []string) bool {
	if !isOption(banned[0]) && banned[0] != other[0] && banned[0] != unwrapped(other)[0] {
		return false
	}
	return !slices.ContainsFunc(banned, func(word string) bool { return !slices.Contains(other, word) })
}
