package shell

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

var bashParsers = sync.Pool{New: func() any { return syntax.NewParser() }}

// Parse reads a command line. After a syntax error it keeps the statements before the error, as a shell would run
// them. extraWrappers are lines in the format of [wrappers] in programs.txt.
func Parse(command string, extraWrappers ...string) Line {
	return ParseFor("", command, extraWrappers...)
}

// ParseFor is Parse in the language of the tool that runs the command: PowerShell or else bash.
func ParseFor(tool, command string, extraWrappers ...string) Line {
	p := lineParser{extraWrappers: extraWrappers}
	p.parse(command, IsPowerShell(tool), 0)
	return p.line
}

// lineParser collects the scripts of one command line.
type lineParser struct {
	extraWrappers []string
	line          Line
	counted       int // the calls so far
	position
}

func (p *lineParser) nextOrder() int {
	p.counted++
	return p.counted
}

// parse adds the scripts of source. depth is the number of scripts that source is embedded in.
func (p *lineParser) parse(source string, isPowerShell bool, depth int) {
	if depth > maxEmbedded || len(source) > MaxBytes {
		return
	}
	source = strings.ReplaceAll(source, "\r\n", "\n")
	if isPowerShell {
		r := powerShell{lineParser: p, rest: source, depth: depth}
		r.script(0)
		return
	}
	list, source, err := statements(source)
	if err == nil {
		p.addScript(&sourceText{source: source}, list, depth)
	}
}

// analyse sets a call's programs and folder, and parses the scripts that the call passes to a shell.
func (p *lineParser) analyse(call *Call, depth int) {
	call.embedded = p.resolve(call, call.input)
	call.Folder = folderOf(*call, p.folder)
	call.embedded = append(call.embedded, p.direct(call)...)
	outer := p.position
	for _, script := range call.embedded {
		p.folder = call.Folder
		program := call.Program()
		p.parse(script, IsPowerShell(program) || windowsShells.Has(program), depth+1)
	}
	p.position = outer
	p.move(*call)
	call.Order = p.nextOrder()
}

func (p *lineParser) addScript(source *sourceText, list []*syntax.Stmt, depth int) {
	// Reserve the slot first, so that this script comes before the scripts nested in it.
	at := len(p.line)
	p.line = append(p.line, Script{})
	b := builder{lineParser: p, sourceText: source, depth: depth}
	outer := p.position
	b.list(list)
	p.position = outer
	p.line[at] = Script{Calls: b.calls, Tail: strings.TrimRight(b.joiner, " ")}
}

// statements parses source as bash. If that fails it tries repairing heredocs and parsing as zsh, and last keeps the
// statements before the error. read is the text that the statements' offsets refer to. The only error is errTooDeep.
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
	// A bad expansion in a heredoc fails only its own command, so quote the delimiters and try again.
	if literal := bareHeredoc().ReplaceAllString(source, "$1'$2'"); literal != source {
		if list, err := parseWhole(bash, literal); err == nil {
			return list, literal, nil
		}
	}
	return parseUpToError(bash, source), source, nil
}

var bareHeredoc = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([^<]<<-? ?)([A-Za-z_]\w*)`) })

func parseWhole(parser *syntax.Parser, source string) ([]*syntax.Stmt, error) {
	input := limitDepth(source)
	file, err := parser.Parse(input, "")
	if input.tooDeep {
		return nil, errTooDeep
	}
	if err != nil {
		return nil, err
	}
	return file.Stmts, nil
}

func parseUpToError(parser *syntax.Parser, source string) []*syntax.Stmt {
	var valid []*syntax.Stmt
	for statement, err := range parser.StmtsSeq(limitDepth(source)) {
		if err == nil && statement != nil {
			valid = append(valid, statement)
		}
	}
	return valid
}

// openHeredoc returns the delimiter of an unclosed heredoc. The parser gives it only in the text of its error.
func openHeredoc(err error) (delimiter string, open bool) {
	message := err.Error()
	if !strings.Contains(message, "here-document") {
		return "", false
	}
	parts := strings.FieldsFunc(message, func(r rune) bool { return r == '`' || r == '\'' || r == '"' })
	return parts[len(parts)-1], len(parts) > 1
}
