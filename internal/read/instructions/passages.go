package instructions

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	segments "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// passageKind is the kind of Markdown element that a passage is.
type passageKind int

const (
	paragraph passageKind = iota
	heading
	item
	tableHead
	tableRow
	fenceStart
	fenceComment
	fenceLine
)

// passage is a piece of a file that is parsed as a unit, with its wrapped lines joined.
type passage struct {
	kind  passageKind
	line  int
	depth int    // a heading's level, or an item's indentation
	text  string // in a fence, the code is put between backticks
	shown string // the text to show to the user, if it differs from text
}

var (
	// bullet matches a list marker that Markdown did not recognise, or a task's checkbox.
	bullet      = regexp.MustCompile(`^(?:(?:[-*+•]|\d+[.)]|[a-z]\)|[IVX]+ [-–—]|\[[ x]\])\s+)+`)
	marked      = regexp.MustCompile(`^[` + crossesAndTicks + `]`)
	tableRule   = regexp.MustCompile(`^\|?[\s:|-]+\|[\s:|-]*$`)
	codeComment = regexp.MustCompile(`(?:^|\s)(?:#+|//|←|<-)(?:\s|$)|[` + crossesAndTicks + `]`)
)

// blocks parses only block structure. The only HTML it recognises is comments, because in these files tags such as
// <rules> contain Markdown. A line of dashes does not make a heading, because one ends the front matter.
var blocks = parser.NewParser(parser.WithBlockParsers(
	util.Prioritized(parser.NewThematicBreakParser(), 1),
	util.Prioritized(parser.NewListParser(), 2),
	util.Prioritized(parser.NewListItemParser(), 3),
	util.Prioritized(parser.NewCodeBlockParser(), 4),
	util.Prioritized(parser.NewATXHeadingParser(), 5),
	util.Prioritized(parser.NewFencedCodeBlockParser(), 6),
	util.Prioritized(parser.NewBlockquoteParser(), 7),
	util.Prioritized(commentParser{parser.NewHTMLBlockParser()}, 8),
	util.Prioritized(parser.NewParagraphParser(), 9),
))

type commentParser struct{ parser.BlockParser }

func (c commentParser) Open(parent ast.Node, r segments.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := r.PeekLine(); !bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--")) {
		return nil, parser.NoChildren
	}
	return c.BlockParser.Open(parent, r, pc)
}

// splitter cuts Markdown's blocks into passages.
type splitter struct {
	source   []byte
	passages []passage
	open     bool // the next line may continue the last passage

	line, counted int // line is the line number at the byte offset counted
}

func passagesOf(markdown string) []passage {
	const deepest = 200 // bytes of markers before a line's text; goldmark's time is quadratic in this
	s := splitter{line: 1}
	for line := range strings.Lines(markdown) {
		if len(line)-len(strings.TrimLeft(line, " \t>*+-.)0123456789")) > deepest {
			line = "\n"
		}
		s.source = append(s.source, line...)
	}
	_ = ast.Walk(blocks.Parse(segments.NewReader(s.source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering && n.Type() == ast.TypeBlock && n.Kind() != ast.KindHTMLBlock {
			s.block(n)
		}
		return ast.WalkContinue, nil
	})
	return s.passages
}

func (s *splitter) block(n ast.Node) {
	s.open = false
	if n.Kind() == ast.KindFencedCodeBlock {
		s.add(passage{}, fenceStart)
	}
	for i := range n.Lines().Len() {
		p := s.passageAt(n.Lines().At(i))
		switch title, isHeading := n.(*ast.Heading); {
		case isHeading:
			p.depth = title.Level
			s.add(p, heading)
		case n.Kind() == ast.KindFencedCodeBlock:
			s.fenced(p)
		default:
			s.prose(p, i == 0 && n.PreviousSibling() == nil && n.Parent().Kind() == ast.KindListItem)
		}
	}
}

// passageAt returns a line as a passage. It must be called for lines in their order.
func (s *splitter) passageAt(line segments.Segment) passage {
	s.line += bytes.Count(s.source[s.counted:line.Start], []byte("\n"))
	s.counted = line.Start
	whole := s.source[bytes.LastIndexByte(s.source[:line.Start], '\n')+1 : line.Stop]
	indent := len(whole) - len(bytes.TrimLeft(whole, " \t"))
	return passage{line: s.line, depth: indent, text: strings.TrimSpace(string(line.Value(s.source)))}
}

// prose reads a line of a paragraph or an indented block. It also finds list items that Markdown does not recognise.
func (s *splitter) prose(p passage, opensItem bool) {
	switch {
	case p.text == "":
		s.open = false
	case tableRule.MatchString(p.text) && len(s.passages) > 0:
		s.passages[len(s.passages)-1].kind = tableHead
	case p.text[0] == '|':
		s.add(p, tableRow)
	case opensItem, bullet.MatchString(p.text), marked.MatchString(p.text):
		p.text = bullet.ReplaceAllString(p.text, "")
		s.add(p, item)
	default:
		s.continued(p)
	}
}

func (s *splitter) add(p passage, as passageKind) {
	p.kind = as
	s.passages = append(s.passages, p)
	s.open = (as == paragraph || as == item) && !endsInColon(p.text)
}

// longestPassage, in bytes, bounds the work on a file with no blank lines.
const longestPassage = 2000

func (s *splitter) continued(p passage) {
	if !s.open || len(s.passages[len(s.passages)-1].text) > longestPassage {
		s.add(p, paragraph)
		return
	}
	s.passages[len(s.passages)-1].text += " " + p.text
	s.open = !endsInColon(p.text)
}

// fenced rewrites a line of code as a sentence: the code in backticks, a dash, and its comment.
func (s *splitter) fenced(p passage) {
	p.shown = p.text
	line := strings.TrimLeft(p.text, "│├└─ ")
	mark := marked.FindString(line)
	code, remark := strings.TrimLeft(line[len(mark):], "\ufe0f "), ""
	if at := codeComment.FindStringIndex(code); at != nil {
		code, remark = strings.TrimSpace(code[:at[0]]), strings.TrimLeft(code[at[0]:], "#/←<- \t")
	}
	switch {
	case line == "", strings.Contains(code, "`"):
	case code == "":
		p.text = mark + remark
		s.add(p, fenceComment)
	default:
		p.text = mark + " `" + code + "` — " + remark
		s.add(p, fenceLine)
	}
}

func endsInColon(line string) bool { return strings.HasSuffix(strings.TrimRight(line, "*_ "), ":") }

// isLabel reports whether a passage acts as a heading: it ends in a colon, or is all bold.
func (p passage) isLabel() bool {
	inner, opens := strings.CutPrefix(p.text, "**")
	return endsInColon(p.text) || opens && strings.Index(inner, "**") == len(inner)-len("**")
}

func (p passage) cells() []string {
	row := strings.ReplaceAll(p.text, `\|`, "¦")
	return strings.Split(strings.Trim(row, "|"), "|")
}
