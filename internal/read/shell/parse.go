package shell

import (
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// Limits, far above real use. The parser recurses, and Go cannot recover from
// a stack overflow.
const (
	MaxBytes    = 4 << 20
	MaxNesting  = 1000
	maxEmbedded = 16 // bash -c inside eval inside …
)

var bashParsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// TooComplex reports whether command is past the limits. Parse finds nothing in it.
func TooComplex(command string) bool {
	if len(command) <= MaxNesting {
		return false
	}
	return len(command) > MaxBytes || nestsTooDeep(command)
}

func nestsTooDeep(command string) bool {
	depth := 0
	for i := range len(command) {
		switch command[i] {
		case '(', '{':
			depth++
			if depth > MaxNesting {
				return true
			}
		case ')', '}':
			depth = max(0, depth-1)
		}
	}
	return false
}

// Parse reads a command line. Of one with a syntax error it keeps the
// statements before the error, which is what a shell would run. extraWrappers
// are lines like those of programs.txt.
func Parse(command string, extraWrappers ...string) Line {
	p := lineParser{extraWrappers: extraWrappers}
	p.parse(command, 0)
	return p.line
}

// lineParser collects the scripts of one command line.
type lineParser struct {
	extraWrappers []string
	line          Line
}

// parse adds the scripts of source, which is embedded in depth others.
func (p *lineParser) parse(source string, depth int) {
	if depth > maxEmbedded || TooComplex(source) {
		return
	}
	source = strings.ReplaceAll(source, "\r\n", "\n")
	p.addScript(source, statements(source), depth)
}

func (p *lineParser) addScript(source string, list []*syntax.Stmt, depth int) {
	// The script takes its place first, so that it stands before those found inside it.
	at := len(p.line)
	p.line = append(p.line, Script{})
	b := builder{lineParser: p, source: source, depth: depth}
	b.list(list)
	p.line[at] = Script{Calls: b.calls, Tail: strings.TrimRight(b.joiner, " ")}
}

// statements reads source as bash, then as zsh, and failing both as far as it makes sense.
func statements(source string) []*syntax.Stmt {
	bash := bashParsers.Get().(*syntax.Parser) //nolint:errcheck // the pool holds nothing else
	defer bashParsers.Put(bash)
	list, err := parseWhole(bash, source)
	if err == nil {
		return list
	}
	// A shell ends an open heredoc at the end of the input, with a warning.
	if delimiter, open := openHeredoc(err); open {
		list, err = parseWhole(bash, source+"\n"+delimiter+"\n")
		if err == nil {
			return list
		}
	}
	list, err = parseWhole(syntax.NewParser(syntax.Variant(syntax.LangZsh)), source)
	if err == nil {
		return list
	}
	return parseUpToError(bash, source)
}

func parseWhole(parser *syntax.Parser, source string) ([]*syntax.Stmt, error) {
	file, err := parser.Parse(strings.NewReader(source), "")
	if err != nil {
		return nil, err
	}
	return file.Stmts, nil
}

func parseUpToError(parser *syntax.Parser, source string) []*syntax.Stmt {
	var sound []*syntax.Stmt
	for statement, err := range parser.StmtsSeq(strings.NewReader(source)) {
		if err == nil && statement != nil {
			sound = append(sound, statement)
		}
	}
	return sound
}

// openHeredoc finds the delimiter of a heredoc that never ends. The parser tells it only by quoting it in its error.
func openHeredoc(err error) (delimiter string, open bool) {
	message := err.Error()
	if !strings.Contains(message, "here-document") {
		return "", false
	}
	parts := strings.FieldsFunc(message, func(r rune) bool { return r == '`' || r == '\'' || r == '"' })
	return parts[len(parts)-1], len(parts) > 1
}
