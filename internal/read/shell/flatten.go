package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxJoiner limits the length of a Joiner, which would otherwise grow with each statement that has no call.
const maxJoiner = 200

// sourceText is the source text of a syntax tree.
type sourceText struct {
	source string
	words  map[string]int // the count of each word, made on first use
}

// builder flattens one syntax tree into calls.
type builder struct {
	*lineParser
	*sourceText
	depth  int
	calls  []Call
	joiner string   // the operators and keywords met since the last call
	piped  []string // text that the previous call writes into the pipe
}

// text returns a node as it was typed. A node can end past the source, if statements closed an open heredoc.
func (b *builder) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(b.source))
	start := min(int(node.Pos().Offset()), end)
	return b.source[start:end]
}

func (b *builder) add(call Call) {
	call.Joiner = b.joiner
	b.joiner = ""
	b.calls = append(b.calls, call)
}

// mark applies change to the calls from index first on.
func (b *builder) mark(first int, change func(*Call)) {
	for i := first; i < len(b.calls); i++ {
		change(&b.calls[i])
	}
}

func (b *builder) list(list []*syntax.Stmt) {
	for i, statement := range list {
		if i > 0 && !list[i-1].Background && len(b.joiner) < maxJoiner {
			b.joiner += "; "
		}
		b.piped = nil
		b.statement(statement)
	}
}

func (b *builder) between(open string, list []*syntax.Stmt, closing string) {
	b.joiner += open
	b.list(list)
	b.joiner += closing
}

func (b *builder) statement(s *syntax.Stmt) {
	if s == nil {
		return
	}
	first := len(b.calls)
	if call, simple := s.Cmd.(*syntax.CallExpr); simple {
		b.simple(call, s.Redirs)
	} else {
		b.compound(s.Cmd)
		b.redirectCompound(first, s.Redirs)
	}
	if s.Background {
		b.mark(first, func(c *Call) { c.Background = true })
		b.joiner += " & "
	}
}

// redirectCompound adds a compound command's redirections to its last call. Its calls start at index first.
func (b *builder) redirectCompound(first int, list []*syntax.Redirect) {
	if len(list) == 0 {
		return
	}
	if len(b.calls) == first {
		b.add(Call{Folder: b.folder, Order: b.nextOrder()})
	}
	redirects, _ := b.redirects(list)
	last := &b.calls[len(b.calls)-1]
	last.Redirects = append(last.Redirects, redirects...)
}

func (b *builder) compound(command syntax.Command) {
	switch c := command.(type) {
	case nil: // only redirections
	case *syntax.BinaryCmd:
		b.binary(c)
	case *syntax.Subshell:
		outer := b.position
		b.between("(", c.Stmts, ")")
		b.position = outer
	case *syntax.Block:
		b.between("{ ", c.Stmts, "; }")
	case *syntax.IfClause:
		b.ifClause(c)
	case *syntax.WhileClause:
		b.whileClause(c)
	case *syntax.ForClause:
		b.substitutions(c.Loop)
		b.between("for "+b.text(c.Loop)+"; do ", c.Do, "; done")
	case *syntax.CaseClause:
		b.caseClause(c)
	case *syntax.FuncDecl:
		b.function(c)
	case *syntax.TimeClause:
		b.joiner += "time "
		b.statement(c.Stmt)
	case *syntax.CoprocClause:
		b.statement(c.Stmt)
	default:
		b.builtin(c)
	}
}

// binary flattens a chain such as a && b && c. It loops, because the parser nests a chain to the left without limit.
func (b *builder) binary(last *syntax.BinaryCmd) {
	chain := []*syntax.BinaryCmd{last}
	for {
		left := chain[len(chain)-1].X
		inner, isChain := left.Cmd.(*syntax.BinaryCmd)
		if !isChain || len(left.Redirs) > 0 {
			break
		}
		chain = append(chain, inner)
	}
	unmarked := len(b.calls)
	b.statement(chain[len(chain)-1].X)
	for _, c := range slices.Backward(chain) {
		if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			b.mark(unmarked, func(c *Call) { c.FeedsPipe = true })
			unmarked = len(b.calls)
		} else {
			b.piped = nil
		}
		b.joiner += " " + c.Op.String() + " "
		right := len(b.calls)
		b.statement(c.Y)
		if c.Op == syntax.OrStmt {
			b.mark(right, func(c *Call) { c.Fallback = true })
		}
	}
}

func (b *builder) ifClause(c *syntax.IfClause) {
	keyword := "if "
	for branch := c; branch != nil; branch = branch.Else {
		if len(branch.Cond) == 0 {
			b.joiner += "; else "
		} else {
			b.between(keyword, branch.Cond, "; then ")
		}
		b.list(branch.Then)
		keyword = "; elif "
	}
	b.joiner += "; fi"
}

func (b *builder) whileClause(c *syntax.WhileClause) {
	keyword := "while "
	if c.Until {
		keyword = "until "
	}
	b.between(keyword, c.Cond, "; do ")
	b.between("", c.Do, "; done")
}

func (b *builder) caseClause(c *syntax.CaseClause) {
	b.substitutions(c.Word)
	b.joiner += "case "
	for _, item := range c.Items {
		b.between("", item.Stmts, ";; ")
	}
	b.joiner += "esac"
}

// function adds a function's body, unless its name appears nowhere else and so it never runs.
func (b *builder) function(c *syntax.FuncDecl) {
	if c.Name == nil || b.countWord(c.Name.Value) > 1 {
		b.statement(c.Body)
	}
}

func (o *sourceText) countWord(name string) int {
	if o.words == nil {
		o.words = map[string]int{}
		endsWord := func(r rune) bool { return strings.ContainsRune(" \t\n;&|(){}'\"`", r) }
		for word := range strings.FieldsFuncSeq(o.source, endsWord) {
			o.words[word]++
		}
	}
	return o.words[name]
}

// builtin adds a command that has a syntax of its own: export, [[ ]], (( )) or let.
func (b *builder) builtin(c syntax.Command) {
	b.substitutions(c)
	var words []Word
	for field := range strings.FieldsSeq(b.text(c)) {
		words = append(words, asTyped(field))
	}
	if len(words) == 0 {
		return
	}
	if declaration, ok := c.(*syntax.DeclClause); ok {
		words = words[:1] // an assignment is one word, whatever blanks it holds
		for _, assign := range declaration.Args {
			words = append(words, asTyped(b.text(assign)))
		}
	}
	b.add(Call{Words: words, Programs: []int{0}, Folder: b.folder, Order: b.nextOrder()})
}
