package instructions

import (
	"regexp"
	"strings"

	"jardim/internal/base/text"
)

// shape is a passage's place in the Markdown.
type shape int

const (
	paragraph shape = iota
	heading
	item
	tableHead
	tableRow
	fenceStart
	fenceComment
	fenceLine
)

// passage is a piece of a file that is read as one, with its wrapped lines joined.
type passage struct {
	shape  shape
	line   int
	depth  int    // a heading's level, or an item's indentation
	text   string // in a fence, the code is put between backticks
	quoted string // how it is shown, if not as text
}

var (
	bullet      = regexp.MustCompile(`^(?:[-*+•]|\d+[.)]|[a-z]\)|[IVX]+ [-–—])\s+(?:\[[ x]\]\s+)?`)
	marked      = regexp.MustCompile(`^[` + crossesAndTicks + `]`)
	tableRule   = regexp.MustCompile(`^\|?[\s:|-]+\|[\s:|-]*$`)
	codeComment = regexp.MustCompile(`(?:^|\s)(?:#+|//|←|<-)(?:\s|$)|[` + crossesAndTicks + `]`)
)

// splitter cuts Markdown into passages.
type splitter struct {
	passages []passage
	open     bool   // the last passage may go on in the next line
	closing  string // what ends the fence or comment that is open
}

const commentEnd = "-->"

func passagesOf(markdown string) []passage {
	var s splitter
	for i, line := range strings.Split(markdown, "\n") {
		content := strings.TrimSpace(strings.TrimLeft(line, "> \t"))
		p := passage{line: i + 1, text: content, depth: len(line) - len(strings.TrimLeft(line, " \t"))}
		switch {
		case s.closing == commentEnd, s.closing == "" && strings.HasPrefix(content, "<!--"):
			s.comment(content)
		case s.closing != "":
			s.fenced(p)
		default:
			s.prose(p)
		}
	}
	return s.passages
}

func (s *splitter) add(p passage, as shape) {
	p.shape = as
	s.passages = append(s.passages, p)
	s.open = (as == paragraph || as == item) && !endsInColon(p.text)
}

func (s *splitter) comment(line string) {
	s.closing = commentEnd
	if strings.Contains(line, commentEnd) {
		s.closing = ""
	}
}

func (s *splitter) prose(p passage) {
	line := p.text
	switch {
	case line == "":
		s.open = false
	case text.HasAnyPrefix(line, "```", "~~~") && !strings.Contains(strings.TrimLeft(line, "`"), "`"):
		s.closing = line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
		s.add(p, fenceStart)
	case line[0] == '#':
		p.text = strings.TrimLeft(line, "#")
		p.depth = len(line) - len(p.text)
		s.add(p, heading)
	case tableRule.MatchString(line) && len(s.passages) > 0:
		s.passages[len(s.passages)-1].shape = tableHead
	case line[0] == '|':
		s.add(p, tableRow)
	case bullet.MatchString(line), marked.MatchString(line):
		p.text = bullet.ReplaceAllString(line, "")
		s.add(p, item)
	default:
		s.continued(p)
	}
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

// fenced makes a line of code read as a sentence: the code, a dash, and its comment.
func (s *splitter) fenced(p passage) {
	if strings.HasPrefix(p.text, s.closing) {
		s.closing = ""
		return
	}
	p.quoted = p.text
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

// isLabel is true of a paragraph that stands for a heading.
func (p passage) isLabel() bool {
	inner, opens := strings.CutPrefix(p.text, "**")
	return endsInColon(p.text) || opens && strings.Index(inner, "**") == len(inner)-len("**")
}

func (p passage) cells() []string {
	row := strings.ReplaceAll(p.text, `\|`, "¦")
	return strings.Split(strings.Trim(row, "|"), "|")
}
