package propose

import (
	"path"
	"regexp"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// term is a name that a lesson uses and that a call could contain.
type term struct {
	kind termKind
	name string // as written; for a subcommand, with its program
	// program is the one that an option was given to, if the lesson shows it.
	program string
}

// termKind orders terms by how well they tell one mistake, the best first.
type termKind int

const (
	option termKind = iota
	identifier
	subcommand
	script
	program
	file
)

func (t term) key() string { return strings.ToLower(t.name) }

var (
	// codeWord is a run of the characters that names, options and paths are made of.
	codeWord = regexp.MustCompile(`[\pL\pN_.@/-]+`)
	// compound is a name that no prose would have: snake_case, camelCase or a.dotted.call.
	compound = regexp.MustCompile(`^(?:\w*[A-Za-z]_\w+|[a-z]{2,}[A-Z]\w+|[A-Z][a-z]+[A-Z][a-z]+[A-Z]\w+|` +
		`[A-Za-z_]\w+(?:\.[A-Za-z_]\w\w+)+)$`)
	plainName  = regexp.MustCompile(`^@?[A-Za-z][\w/-]{3,}$`)
	longOption = regexp.MustCompile(`^--?[A-Za-z][\w-]{2,}$`)
)

// termsIn finds the names in some prose: anything in a code span, and elsewhere what only code would be.
func termsIn(prose string) []term {
	var found []term
	parts := strings.Split(prose, "`")
	for i, part := range parts {
		isSpan := i%2 == 1 && i < len(parts)-1
		if argv := argvOfSpan(part, isSpan); argv != nil {
			found = append(found, termsOfCommand(argv)...)
			continue
		}
		// A span of several plain words is a message, whose words name nothing.
		isName := isSpan && len(strings.Fields(part)) <= 2
		for _, word := range codeWord.FindAllString(part, -1) {
			if t, isTerm := termOf(strings.TrimRight(word, "./-"), isName); isTerm {
				found = append(found, t)
			}
		}
	}
	return found
}

func argvOfSpan(part string, isSpan bool) []string {
	if !isSpan || !strings.Contains(part, " ") {
		return nil
	}
	if argv := argvOf(part); readsAsCommand(argv) {
		return argv
	}
	return nil
}

func termsOfCommand(argv []string) []term {
	var found []term
	name := shell.Base(argv[0])
	if t, isTerm := termOf(name, true); isTerm {
		found = append(found, t)
	}
	if shell.MultiTools.Has(name) && plainName.MatchString(argv[1]) {
		found = append(found, term{kind: subcommand, name: name + " " + argv[1]})
	}
	for _, arg := range argv[1:] {
		word, _, _ := strings.Cut(arg, "=")
		if t, isTerm := termOf(word, false); isTerm {
			t.program = name
			found = append(found, t)
		}
	}
	return found
}

// termOf takes a plain word for a name only if the writer marked it as code.
func termOf(word string, marked bool) (t term, isTerm bool) {
	base := path.Base(word)
	ending := strings.ToLower(path.Ext(base))
	switch {
	case len(base) < 4, !text.IsASCII(word), ordinaryNames.Has(strings.ToLower(base)),
		strings.Contains(word, "REDACTED"):
		return term{}, false
	case longOption.MatchString(word):
		return term{kind: option, name: word}, marked || strings.HasPrefix(word, "--") || len(word) > 4
	case scriptEndings.Has(ending):
		return term{kind: script, name: base}, base != ending
	case fileEndings.Has(ending):
		return term{kind: file, name: base}, base != ending
	case compound.MatchString(word):
		return term{kind: identifier, name: word}, !isErrorCode(word)
	}
	return term{kind: program, name: word}, marked && plainName.MatchString(word) && !shell.IsKnownProgram(word)
}

// pattern matches the term as a whole word.
func (t term) pattern() string {
	words := strings.Fields(t.name)
	for i, word := range words {
		words[i] = regexp.QuoteMeta(word)
	}
	whole := `(?:^|[^\w-])` + strings.Join(words, `\s+`) + `(?:[^\w-]|$)`
	if t.kind == option && t.program != "" {
		return `\b` + regexp.QuoteMeta(t.program) + `\b[^;&|]*?` + whole
	}
	return whole
}

// example is the least that has the term.
func (t term) example() string {
	if t.kind == option {
		return strings.TrimSpace(t.program + " " + t.name)
	}
	return t.name
}
