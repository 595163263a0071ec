package shell

import (
	"slices"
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
	if len(command) > MaxBytes {
		return true
	}
	depth := 0
	for i := 0; len(command) > MaxNesting && i < len(command); i++ {
		switch command[i] {
		case '(', '{':
			if depth++; depth > MaxNesting {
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
	p := lineParser{wrappers: extraWrappers}
	p.parse(command, 0)
	return p.line
}

type lineParser struct {
	wrappers []string
	line     Line
}

func (p *lineParser) parse(source string, depth int) {
	if depth > maxEmbedded || TooComplex(source) {
		return
	}
	source = strings.ReplaceAll(source, "\r\n", "\n")
	p.script(source, statements(source), depth)
}

func statements(source string) []*syntax.Stmt {
	bash := bashParsers.Get().(*syntax.Parser) //nolint:errcheck // the pool holds nothing else
	defer bashParsers.Put(bash)
	file, err := bash.Parse(strings.NewReader(source), "")
	if err == nil {
		return file.Stmts
	}
	if strings.Contains(err.Error(), "here-document") {
		// A shell ends an open heredoc at the end of the input, with a warning.
		if parts := strings.FieldsFunc(err.Error(), func(r rune) bool { return r == '`' || r == '\'' || r == '"' }); len(parts) > 1 {
			if file, err := bash.Parse(strings.NewReader(source+"\n"+parts[len(parts)-1]+"\n"), ""); err == nil {
				return file.Stmts
			}
		}
	}
	if file, err := syntax.NewParser(syntax.Variant(syntax.LangZsh)).Parse(strings.NewReader(source), ""); err == nil {
		return file.Stmts
	}
	var sound []*syntax.Stmt
	for statement, err := range bash.StmtsSeq(strings.NewReader(source)) {
		if err == nil && statement != nil {
			sound = append(sound, statement)
		}
	}
	return sound
}

func (p *lineParser) script(source string, list []*syntax.Stmt, depth int) {
	at := len(p.line)
	p.line = append(p.line, Script{})
	b := builder{lineParser: p, source: source, depth: depth}
	b.list(list)
	p.line[at] = Script{Calls: b.calls, Tail: strings.TrimRight(b.joiner, " ")}
}

// builder flattens one syntax tree into calls.
type builder struct {
	*lineParser
	source string
	depth  int
	calls  []Call
	joiner string
	piped  []string // text that the previous call writes into the pipe
}

func (b *builder) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(b.source))
	return b.source[min(int(node.Pos().Offset()), end):end]
}

func (b *builder) list(list []*syntax.Stmt) {
	for i, statement := range list {
		if i > 0 && !list[i-1].Background {
			b.joiner += "; "
		}
		b.piped = nil
		b.statement(statement)
	}
}

func (b *builder) between(open string, list []*syntax.Stmt, shut string) {
	b.joiner += open
	b.list(list)
	b.joiner += shut
}

// mark changes the calls added since first.
func (b *builder) mark(first int, change func(*Call)) {
	for i := first; i < len(b.calls); i++ {
		change(&b.calls[i])
	}
}

func (b *builder) statement(s *syntax.Stmt) {
	if s == nil {
		return
	}
	first := len(b.calls)
	if call, simple := s.Cmd.(*syntax.CallExpr); simple {
		b.call(call, s.Redirs)
	} else {
		b.compound(s.Cmd)
		if len(s.Redirs) > 0 {
			if len(b.calls) == first {
				b.add(Call{})
			}
			last := &b.calls[len(b.calls)-1]
			redirects, _ := b.redirects(s.Redirs)
			last.Redirects = append(last.Redirects, redirects...)
		}
	}
	if s.Background {
		b.mark(first, func(c *Call) { c.Background = true })
		b.joiner += " & "
	}
}

func (b *builder) compound(command syntax.Command) {
	switch c := command.(type) {
	case nil:
	case *syntax.BinaryCmd:
		b.binary(c)
	case *syntax.Subshell:
		b.between("(", c.Stmts, ")")
	case *syntax.Block:
		b.between("{ ", c.Stmts, "; }")
	case *syntax.IfClause:
		for keyword := "if "; c != nil; c, keyword = c.Else, "; elif " {
			if len(c.Cond) == 0 {
				b.between("; else ", c.Then, "")
				continue
			}
			b.between(keyword, c.Cond, "; then ")
			b.list(c.Then)
		}
		b.joiner += "; fi"
	case *syntax.WhileClause:
		keyword := "while "
		if c.Until {
			keyword = "until "
		}
		b.between(keyword, c.Cond, "; do ")
		b.between("", c.Do, "; done")
	case *syntax.ForClause:
		b.substitutions(c.Loop)
		b.between("for "+b.text(c.Loop)+"; do ", c.Do, "; done")
	case *syntax.CaseClause:
		b.substitutions(c.Word)
		b.joiner += "case "
		for _, item := range c.Items {
			b.between("", item.Stmts, ";; ")
		}
		b.joiner += "esac"
	case *syntax.FuncDecl:
		// A function that nothing names again never runs.
		if c.Name == nil || mentions(b.source, c.Name.Value) > 1 {
			b.statement(c.Body)
		}
	case *syntax.TimeClause:
		b.joiner += "time "
		b.statement(c.Stmt)
	case *syntax.CoprocClause:
		b.statement(c.Stmt)
	default: // export, [[ ]], (( )), let
		b.substitutions(c)
		call := Call{Programs: []int{0}}
		for field := range strings.FieldsSeq(b.text(c)) {
			call.Words = append(call.Words, Word{Value: field, Source: field, Expands: true})
		}
		if declaration, ok := c.(*syntax.DeclClause); ok && len(call.Words) > 0 {
			call.Words = call.Words[:1]
			for _, assign := range declaration.Args {
				call.Words = append(call.Words, Word{Value: b.text(assign), Source: b.text(assign), Expands: true})
			}
		}
		if len(call.Words) > 0 {
			b.add(call)
		}
	}
}

func mentions(source, name string) (count int) {
	for word := range strings.FieldsFuncSeq(source, func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}'\"`", r) }) {
		if word == name {
			count++
		}
	}
	return count
}

func (b *builder) binary(c *syntax.BinaryCmd) {
	first := len(b.calls)
	b.statement(c.X)
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		b.mark(first, func(c *Call) { c.FeedsPipe = true })
	} else {
		b.piped = nil
	}
	b.joiner += " " + c.Op.String() + " "
	first = len(b.calls)
	b.statement(c.Y)
	if c.Op == syntax.OrStmt {
		b.mark(first, func(c *Call) { c.Fallback = true })
	}
}

func (b *builder) add(call Call) {
	call.Joiner, b.joiner = b.joiner, ""
	b.calls = append(b.calls, call)
}

func (b *builder) call(expr *syntax.CallExpr, redirects []*syntax.Redirect) {
	call := Call{Words: make([]Word, len(expr.Args))}
	for _, assign := range expr.Assigns {
		b.substitutions(assign)
		call.Assigns = append(call.Assigns, Word{Value: b.text(assign), Source: b.text(assign), Expands: true})
	}
	for i, word := range expr.Args {
		call.Words[i] = b.word(word)
	}
	var input []string
	call.Redirects, input = b.redirects(redirects)
	input = append(input, b.piped...)
	for _, embedded := range b.resolve(&call, input) {
		b.parse(embedded, b.depth+1)
	}
	switch call.Program() {
	case "echo", "printf":
		operands := slices.DeleteFunc(call.Argv()[1:], func(s string) bool { return strings.HasPrefix(s, "%") || s == "-e" || s == "-n" })
		b.piped = []string{strings.ReplaceAll(strings.Join(operands, " "), `\n`, "\n")}
	case "cat", "tee":
		b.piped = input
	default:
		b.piped = nil
	}
	b.add(call)
}

// redirects also returns the text that heredocs put on standard input.
func (b *builder) redirects(list []*syntax.Redirect) (all []Redirect, input []string) {
	for _, r := range list {
		target := b.word(r.Word)
		start := int(r.Pos().Offset())
		all = append(all, Redirect{r.Op.String(), target, b.source[start:max(start, min(int(r.Word.End().Offset()), len(b.source)))]})
		switch {
		case r.Hdoc != nil:
			input = append(input, b.value(r.Hdoc.Parts, keepBackslashes, new(bool)))
		case r.Op == syntax.WordHdoc:
			input = append(input, target.Value)
		}
	}
	return all, input
}

func (b *builder) word(w *syntax.Word) Word {
	word := Word{Source: b.text(w)}
	word.Value = b.value(w.Parts, "", &word.Expands)
	return word
}

// Characters that a backslash escapes, by context; "" means any.
const (
	inDoubleQuotes  = "$`\"\\\n"
	keepBackslashes = "\x00"
)

func (b *builder) value(parts []syntax.WordPart, escapable string, expands *bool) string {
	var value string
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			value += unescape(p.Value, escapable)
		case *syntax.SglQuoted:
			if p.Dollar {
				value += strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\'`, "'", `\\`, `\`).Replace(p.Value)
			} else {
				value += p.Value
			}
		case *syntax.DblQuoted:
			value += b.value(p.Parts, inDoubleQuotes, expands)
		default:
			*expands = true
			b.substitutions(p)
			value += b.text(p)
		}
	}
	return value
}

func unescape(s, escapable string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (escapable == "" || strings.IndexByte(escapable, s[i+1]) >= 0) {
			if i++; s[i] == '\n' {
				continue
			}
		}
		out.WriteByte(s[i])
	}
	return out.String()
}

// substitutions adds a script for each $(…) and <(…) below node.
func (b *builder) substitutions(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		switch sub := n.(type) {
		case *syntax.CmdSubst:
			b.script(b.source, sub.Stmts, b.depth)
		case *syntax.ProcSubst:
			b.script(b.source, sub.Stmts, b.depth)
		default:
			return true
		}
		return false
	})
}
