package shell

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

var bashParsers = sync.Pool{New: func() any { return syntax.NewParser() }}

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
	position
}

// parse adds the scripts of source, which is embedded in depth others.
func (p *lineParser) parse(source string, depth int) {
	if depth > maxEmbedded || len(source) > MaxBytes {
		return
	}
	list, source, err := statements(strings.ReplaceAll(source, "\r\n", "\n"))
	if err == nil {
		p.addScript(&origin{source: source}, list, depth)
	}
}

// follow finds what a call runs, and adds the scripts that it hands to a shell.
func (p *lineParser) follow(call *Call, depth int) {
	call.embedded = p.resolve(call, call.input)
	call.Folder = folderOf(*call, p.folder)
	call.embedded = append(call.embedded, p.direct(call)...)
	outer := p.position
	for _, script := range call.embedded {
		p.folder = call.Folder
		if program := call.Program(); IsPowerShell(program) || windowsShells.Has(program) {
			p.parsePowerShell(script, depth+1)
		} else {
			p.parse(script, depth+1)
		}
	}
	p.position = outer
	p.move(*call)
}

func (p *lineParser) addScript(source *origin, list []*syntax.Stmt, depth int) {
	// The script takes its place first, so that it stands before those found inside it.
	at := len(p.line)
	p.line = append(p.line, Script{})
	b := builder{lineParser: p, origin: source, depth: depth}
	outer := p.position
	b.list(list)
	p.position = outer
	p.line[at] = Script{Calls: b.calls, Tail: strings.TrimRight(b.joiner, " ")}
}

// statements reads source as bash, then mended or as zsh, and failing those as far as it makes sense.
// It returns the text that the statements are of. Its only error is errTooDeep.
func statements(source string) (list []*syntax.Stmt, read string, err error) {
	bash := bashParsers.Get().(*syntax.Parser) //nolint:errcheck // the pool holds nothing else
	defer bashParsers.Put(bash)
	list, fault := parseWhole(bash, source)
	if fault == nil || errors.Is(fault, errTooDeep) {
		return list, source, fault
	}
	// A shell ends an open heredoc at the end of the input, with a warning.
	if delimiter, open := openHeredoc(fault); open {
		if list, err := parseWhole(bash, source+"\n"+delimiter+"\n"); err == nil {
			return list, source, nil
		}
	}
	if list, err := parseWhole(syntax.NewParser(syntax.Variant(syntax.LangZsh)), source); err == nil {
		return list, source, nil
	}
	// A heredoc that cannot be expanded fails only its own command.
	if literal := bareHeredoc().ReplaceAllString(source, "$1'$2'"); literal != source {
		if list, err := parseWhole(bash, literal); err == nil {
			return list, literal, nil
		}
	}
	return parseUpToError(bash, source), source, nil
}

var bareHeredoc = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([^<]<<-? ?)([A-Za-z_]\w*)`) })

func parseWhole(parser *syntax.Parser, source string) ([]*syntax.Stmt, error) {
	input := guarded(source)
	file, err := parser.Parse(input, "")
	if input.tripped {
		return nil, errTooDeep
	}
	if err != nil {
		return nil, err
	}
	return file.Stmts, nil
}

func parseUpToError(parser *syntax.Parser, source string) []*syntax.Stmt {
	var sound []*syntax.Stmt
	for statement, err := range parser.StmtsSeq(guarded(source)) {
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
