// Package instructions finds what a project's instruction files, or a user's message, forbid. It parses Portuguese
// and English with a small grammar, and skips any sentence that it cannot parse. It never acts on the text that it
// reads.
package instructions

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// Read returns the lines of a Markdown text that a hook could enforce.
func Read(markdown string) []record.Instruction {
	lines, _ := readAll(markdown)
	return lines
}

// readAll also returns the other lines of prose, each after the heading or label that it stands under.
func readAll(markdown string) (lines, leftAlone []record.Instruction) {
	const fewestWords = 2
	r := reader{english: say.Detect(markdown) != say.Portuguese}
	for _, p := range passagesOf(redact.PrivateKeys(markdown)) {
		p.text = redact.Text(text.Cut(p.text, 2*longestPassage))
		isProse := p.kind == item || p.kind == tableRow || p.kind == paragraph && !p.isLabel()
		if isProse && strings.Count(p.text, " ") >= fewestWords-1 {
			leftAlone = append(leftAlone, record.Instruction{Line: p.line, Text: r.list.before(plain(p.text))})
		}
		r.read(p)
	}
	globs := globsOf(markdown)
	enforced := map[int]bool{}
	for _, f := range r.found {
		if bans := exceptSubpaths(markdown, limitedTo(globs, f.finalBans(r.advised))); len(bans) > 0 {
			lines = append(lines, record.Instruction{Line: f.line, Text: f.words, Bans: bans})
			enforced[f.line] = true
		}
	}
	return lines, slices.DeleteFunc(leftAlone, func(line record.Instruction) bool { return enforced[line.Line] })
}

// Said returns what a message forbids, and whether the user says that they have said it before.
func Said(message string) (bans []record.Ban, again bool) {
	sentences := sentencesOf(text.Cut(message, longestPassage), say.Detect(message) != say.Portuguese)
	again = slices.ContainsFunc(sentences, func(s sentence) bool { return s.has(restated) })
	return parseStatement(sentences, intro{}, nil).finalBans(nil), again
}

// finalBans returns the statement's bans without duplicates, after applying what it and its file recommend.
func (st statement) finalBans(inFile [][]string) []record.Ban {
	var all []record.Ban
	for _, b := range st.bans {
		excepted, ok := b.withExceptions(st.advised, inFile)
		isSame := func(other record.Ban) bool {
			return other.Kind == b.Kind && other.Text == b.Text && other.Limit() == b.Limit()
		}
		isWider := func(other ban) bool {
			return b.strictness == implied && other.strictness <= implied &&
				other.Kind == b.Kind && other.Text != b.Text && other.covers(b.Text)
		}
		if ok && !slices.ContainsFunc(all, isSame) && !slices.ContainsFunc(st.bans, isWider) {
			all = append(all, excepted)
		}
	}
	return all
}

// finding is a passage that forbids something.
type finding struct {
	statement
	line  int
	words string
}

// scope is an intro with its original text.
type scope struct {
	intro
	words string
	depth int
}

// reader tracks a file's structure, so that each passage is read with the intro that applies to it.
type reader struct {
	english bool
	found   []finding
	advised [][]string // the commands that the file tells to run

	section scope   // from the current heading
	list    scope   // from the heading or paragraph above the current list
	parents []scope // from the items that the next item may be nested in
	next    scope   // from the previous passage; it applies to a code fence that follows
	fence   scope
	columns []scope
	topic   []object
}

func (r *reader) read(p passage) {
	switch p.kind {
	case heading:
		r.heading(p)
	case paragraph:
		r.paragraph(p)
	case item:
		r.item(p)
	case tableHead:
		r.tableHead(p)
	case tableRow:
		r.tableRow(p)
	case fenceStart:
		r.fence, r.next = r.next, scope{}
	case fenceComment:
		r.fenceComment(p)
	case fenceLine:
		r.fenceLine(p)
	}
}

func (r *reader) heading(p passage) {
	r.topic, r.parents = nil, nil
	own := r.readProse(p, scope{})
	isSubsection := r.section.forbids && p.depth > r.section.depth
	if own.forbids || !isSubsection || sentenceHas(p.text, r.english, advice, always) {
		r.section = own
	}
	r.list, r.next = r.section, own
}

func sentenceHas(prose string, english bool, roles ...role) bool {
	return slices.ContainsFunc(sentencesOf(prose, english), func(s sentence) bool { return s.has(roles...) })
}

func (r *reader) paragraph(p passage) {
	own := r.readProse(p, scope{})
	r.parents, r.next = nil, scope{}
	switch {
	case !p.isLabel():
		r.list = r.section
	case !own.forbids && slices.Contains(r.section.verbs, toEdit) && !sentenceHas(p.text, r.english, toEdit, advice):
		r.list = r.section
	default:
		r.list, r.next = own, own
	}
}

func (r *reader) item(p passage) {
	r.parents = slices.DeleteFunc(r.parents, func(parent scope) bool { return parent.depth >= p.depth })
	under := r.list
	if len(r.parents) > 0 {
		under = r.parents[len(r.parents)-1]
	}
	own := r.readProse(p, under)
	own.forbids = own.forbids && p.isLabel()
	r.parents, r.next = append(r.parents, own), own
}

func (r *reader) tableHead(p passage) {
	r.columns = nil
	for _, cell := range p.cells() {
		st := parseStatement(sentencesOf(cell, r.english), intro{}, nil)
		r.columns = append(r.columns, scope{intro: st.intro, words: cell})
	}
	if !slices.ContainsFunc(r.columns, func(column scope) bool { return column.forbids }) {
		r.columns[0] = r.list
	}
}

// tableRow moves the cell of the forbidding column to the front, and reads the other cells as comments on it.
func (r *reader) tableRow(p passage) {
	cells := p.cells()
	var under scope
	if at := slices.IndexFunc(r.columns, func(c scope) bool { return c.forbids }); at >= 0 && at < len(cells) {
		under = r.columns[at]
		cells = slices.Concat(cells[at:at+1], cells[:at], cells[at+1:])
	}
	p.shown = strings.Join(cells, "—")
	p.text = strings.Join(cells, " — ")
	if under.forbids && !sentenceHas(p.text, r.english, negation, generated) {
		p.text = strings.Join(cells, " . ✅ ")
	}
	r.readProse(p, under)
}

// fenceComment reads a comment in a code fence, which may start or end a run of wrong examples.
func (r *reader) fenceComment(p passage) {
	sentences := sentencesOf(p.text, r.english)
	st := parseStatement(sentences, intro{}, nil)
	switch {
	case len(sentences) == 0:
	case sentences[0][0].is(verdict) || marked.MatchString(p.text) && sentences[0][0].is(negation):
		r.fence = scope{intro: intro{forbids: true}, words: p.text, depth: commentDepth}
	case st.intro.forbids:
		r.fence = scope{intro: st.intro, words: p.text, depth: commentDepth}
	case r.fence.depth == commentDepth, sentences[0].has(advice, always, toUse):
		r.fence = scope{}
	}
	r.keep(st, p, scope{})
}

// commentDepth is the depth of a scope that comes from a comment inside the fence.
const commentDepth = -1

// fenceLine bans only commands and paths. A line of wrong code is an example, and does not show which part is wrong.
func (r *reader) fenceLine(p passage) {
	sentences := sentencesOf(p.text, r.english)
	st := parseStatement(sentences, r.fence.intro, nil)
	st.bans = slices.DeleteFunc(st.bans, func(b ban) bool { return b.Kind == record.BanCode })
	if len(st.bans) == 0 && !r.fence.forbids {
		_, code, _ := strings.Cut(p.text, "`")
		code, _, _ = strings.Cut(code, "`")
		for command := range strings.SplitSeq(code, "&&") {
			st.advise([]object{{token: token{role: named, text: command}}})
		}
	}
	r.keep(st, p, r.fence)
}

// readProse reads a passage of prose, and returns the scope for a list that may follow it.
func (r *reader) readProse(p passage, under scope) scope {
	st := parseStatement(sentencesOf(p.text, r.english), under.intro, r.topic)
	if st.topic != nil || p.kind != item {
		r.topic = st.topic
	}
	r.keep(st, p, under)
	return scope{intro: st.intro, words: p.text, depth: p.depth}
}

// introLimit is how many characters of an intro are quoted before each of its items.
const introLimit = 80

// before puts the scope's intro, if it has one, before the words of a passage.
func (s scope) before(words string) string {
	if s.words == "" {
		return words
	}
	return strings.TrimSuffix(text.Cut(plain(s.words), introLimit), ":") + ": " + words
}

func (r *reader) keep(st statement, p passage, under scope) {
	for _, advised := range st.advised {
		if advised.Kind == record.BanCommand {
			r.advised = append(r.advised, strings.Fields(advised.Text))
		}
	}
	if len(st.bans) == 0 {
		return
	}
	words := r.fromProhibition(plain(cmp.Or(p.shown, p.text)))
	if under.forbids {
		words = under.before(words)
	}
	r.found = append(r.found, finding{statement: st, line: p.line, words: redact.Text(words)})
}

// fromProhibition drops the sentences of a long passage before the first that forbids something. Otherwise a
// shortened title could lose the prohibition.
func (r *reader) fromProhibition(words string) string {
	const readWhole = 100
	if len(words) <= readWhole {
		return words
	}
	parts := strings.SplitAfter(words, ". ")
	first := slices.IndexFunc(parts, func(part string) bool {
		return len(parseStatement(sentencesOf(part, r.english), intro{}, nil).bans) > 0
	})
	return strings.Join(parts[max(0, first):], "")
}

// plain removes bold marks outside code spans, and terminal control characters.
func plain(markdown string) string {
	parts := strings.Split(markdown, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "**", "")
	}
	return strings.TrimSpace(text.Line(strings.Join(parts, "`")))
}
