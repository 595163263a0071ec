package lessons

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	markdown "github.com/yuin/goldmark/parser"
	segments "github.com/yuin/goldmark/text"
)

// readSection is a heading and its content. The whole file is a section of level 0.
type readSection struct {
	title    string
	role     role // set if this section is a field of its parent, such as "Root cause"
	level    int
	line     int // 1-based
	end      int // its last line, including sub-sections
	blocks   []block
	children []*readSection
}

type blockKind int

const (
	paragraph blockKind = iota
	listItem
	code
)

// block is a paragraph, a code block, or a top-level list item with everything nested in it.
type block struct {
	kind  blockKind
	line  int // 1-based
	lines []sourceLine
	list  int // the same number for all items of one list
}

type sourceLine struct {
	index int
	text  string
}

type outliner struct {
	*parser
	source []byte
	starts []int // offset of each line
	open   []*readSection
	lists  int
}

// outline builds the tree of sections, and marks the lines of code fences and comments to be skipped.
func (p *parser) outline() *readSection {
	p.removeUnclosedFence()
	o := outliner{parser: p, open: []*readSection{{line: 1}}}
	for i, line := range p.lines {
		o.starts = append(o.starts, len(o.source))
		// readTables reads table rows. If they were left in, a row above "---" would become a heading.
		if !p.skipped[i] && !strings.HasPrefix(line, "|") {
			o.source = append(o.source, line...)
		}
		o.source = append(o.source, '\n')
	}
	// Only blocks are parsed. Inline markup stays in the text.
	blocks := markdown.NewParser(markdown.WithBlockParsers(markdown.DefaultBlockParsers()...))
	for node := blocks.Parse(segments.NewReader(o.source)).FirstChild(); node != nil; node = node.NextSibling() {
		o.addTopLevel(node)
	}
	o.open[0].assignRoles()
	return o.open[0]
}

// removeUnclosedFence blanks the opening line of a code fence that is never closed. Otherwise the rest of the
// file would be read as code.
func (p *parser) removeUnclosedFence() {
	opened := -1
	marker := ""
	for i, line := range p.lines {
		fence, info := cutFence(line)
		if fence == "" || p.skipped[i] {
			continue
		}
		if opened < 0 {
			opened = i
			marker = fence
		} else if strings.HasPrefix(fence, marker) && strings.TrimSpace(info) == "" {
			opened = -1
		}
	}
	if opened >= 0 && strings.HasPrefix(p.lines[opened], marker) {
		p.warn(opened+1, "this code fence is never closed; what follows was read as text")
		p.lines[opened] = ""
	}
}

// cutFence splits the line of a code fence, even inside a list or a quote. fence is "" for any other line.
func cutFence(line string) (fence, info string) {
	line = strings.TrimLeft(line, " \t>-*."+digits)
	fence = leading(line, "`~")
	info = line[len(fence):]
	if len(fence) < len("```") || strings.Contains(info, "`") {
		return "", ""
	}
	return fence, info
}

func (o *outliner) current() *readSection { return o.open[len(o.open)-1] }

func (o *outliner) lineIndex(offset int) int { return sort.SearchInts(o.starts, offset+1) - 1 }

// addTopLevel adds a block that is not nested in another.
func (o *outliner) addTopLevel(node ast.Node) {
	current := o.current()
	switch n := node.(type) {
	case *ast.Heading:
		o.openSection(n)
	case *ast.List:
		o.lists++
		for item := n.FirstChild(); item != nil; item = item.NextSibling() {
			current.add(block{kind: listItem, lines: o.textLines(item, nil), list: o.lists})
		}
	case *ast.FencedCodeBlock:
		o.skip(n)
		current.add(block{kind: code, lines: o.ownLines(n)})
	case *ast.CodeBlock:
		current.add(block{kind: code, lines: o.ownLines(n)})
	default:
		current.add(block{kind: paragraph, lines: o.textLines(n, nil)})
	}
}

// openSection closes the sections that a heading ends, and opens its own.
func (o *outliner) openSection(heading *ast.Heading) {
	lines := o.textLines(heading, nil)
	if len(lines) == 0 {
		return
	}
	s := &readSection{title: joinLines(lines), level: heading.Level, line: lines[0].index + 1, end: len(o.lines)}
	for o.current().level >= s.level {
		o.current().end = s.line - 1
		o.open = o.open[:len(o.open)-1]
	}
	parent := o.current()
	parent.children = append(parent.children, s)
	o.open = append(o.open, s)
}

func (s *readSection) add(b block) {
	if len(b.lines) > 0 {
		b.line = b.lines[0].index + 1
		s.blocks = append(s.blocks, b)
	}
}

func (o *outliner) ownLines(node ast.Node) []sourceLine {
	var lines []sourceLine
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		content := strings.TrimSpace(string(o.source[segment.Start:segment.Stop]))
		lines = append(lines, sourceLine{index: o.lineIndex(segment.Start), text: content})
	}
	return lines
}

// textLines appends the lines of prose below node, and marks code fences and comments to be skipped.
func (o *outliner) textLines(node ast.Node, into []sourceLine) []sourceLine {
	switch n := node.(type) {
	case *ast.FencedCodeBlock:
		o.skip(n)
	case *ast.HTMLBlock:
		o.skipComment(n)
	default:
		into = append(into, o.ownLines(n)...)
	}
	for child := node.FirstChild(); child != nil && child.Type() == ast.TypeBlock; child = child.NextSibling() {
		into = o.textLines(child, into)
	}
	return into
}

func (o *outliner) skip(node ast.Node) {
	for _, line := range o.ownLines(node) {
		o.skipped[line.index] = true
	}
}

func (o *outliner) skipComment(html *ast.HTMLBlock) {
	const comment = ast.HTMLBlockType2
	if html.HTMLBlockType != comment {
		return
	}
	o.skip(html)
	if html.HasClosure() {
		o.skipped[o.lineIndex(html.ClosureLine.Start)] = true
	}
}

func joinLines(lines []sourceLine) string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	return strings.Join(texts, " ")
}
