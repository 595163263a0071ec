// Package instructions finds what a project's instruction files forbid, and
// what a person's message does. It goes by grammar, in Portuguese and English,
// and passes over a sentence that it cannot follow. It obeys nothing that it reads.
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
	r := reader{english: say.Detect(markdown) != say.Portuguese}
	for _, p := range passagesOf(redact.PrivateKeys(markdown)) {
		p.text = redact.Text(text.Cut(p.text, 2*longestPassage))
		r.read(p)
	}
	var all []record.Instruction
	globs := globsOf(markdown)
	for _, f := range r.found {
		if bans := sparingSubpaths(markdown, limitedTo(globs, f.standing(r.advised))); len(bans) > 0 {
			all = append(all, record.Instruction{Line: f.line, Text: f.words, Bans: bans})
		}
	}
	return all
}

// Said returns what a message forbids, and whether it claims to have been said before.
func Said(message string) (bans []record.Ban, again bool) {
	sentences := sentencesOf(text.Cut(message, longestPassage), say.Detect(message) != say.Portuguese)
	again = slices.ContainsFunc(sentences, func(s sentence) bool { return s.has(restated) })
	return understand(sentences, lead{}, nil).standing(nil), again
}

// standing returns the bans that are left beside what is recommended, each once.
func (st statement) standing(inFile [][]string) []record.Ban {
	var all []record.Ban
	for _, b := range st.bans {
		spared, stands := b.spared(st.advised, inFile)
		isSame := func(other record.Ban) bool { return other.Kind == b.Kind && other.Text == b.Text }
		isWider := func(other ban) bool {
			return b.force == implied && other.force <= implied && other.Kind == b.Kind && other.Text != b.Text &&
				other.reaches(b.Text)
		}
		if stands && !slices.ContainsFunc(all, isSame) && !slices.ContainsFunc(st.bans, isWider) {
			all = append(all, spared)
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

// scope is a lead, with the words that it was said in.
type scope struct {
	lead
	words string
	depth int
}

// reader follows a file's structure, so that each passage is read under its lead.
type reader struct {
	english bool
	found   []finding
	advised [][]string // the commands that the file tells to run

	section scope   // of the heading
	list    scope   // of the heading or the paragraph above
	parents []scope // of the items that the next may be nested in
	next    scope   // of the passage just before, which a fence continues
	fence   scope
	columns []scope
	topic   []object
}

func (r *reader) read(p passage) {
	switch p.shape {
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
	own := r.note(p, scope{})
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
	own := r.note(p, scope{})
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
	own := r.note(p, under)
	own.forbids = own.forbids && p.isLabel()
	r.parents, r.next = append(r.parents, own), own
}

func (r *reader) tableHead(p passage) {
	r.columns = nil
	for _, cell := range p.cells() {
		st := understand(sentencesOf(cell, r.english), lead{}, nil)
		r.columns = append(r.columns, scope{lead: st.lead, words: cell})
	}
	if !slices.ContainsFunc(r.columns, func(column scope) bool { return column.forbids }) {
		r.columns[0] = r.list
	}
}

// tableRow reads the forbidding cell first, and the others as what is said of it.
func (r *reader) tableRow(p passage) {
	cells := p.cells()
	var under scope
	if at := slices.IndexFunc(r.columns, func(c scope) bool { return c.forbids }); at >= 0 && at < len(cells) {
		under = r.columns[at]
		cells = slices.Concat(cells[at:at+1], cells[:at], cells[at+1:])
	}
	p.quoted = strings.Join(cells, "—")
	p.text = strings.Join(cells, " — ")
	if under.forbids && !sentenceHas(p.text, r.english, negation, generated) {
		p.text = strings.Join(cells, " . ✅ ")
	}
	r.note(p, under)
}

// fenceComment starts the wrong examples of a fence, or ends them.
func (r *reader) fenceComment(p passage) {
	sentences := sentencesOf(p.text, r.english)
	st := understand(sentences, lead{}, nil)
	switch {
	case len(sentences) == 0:
	case sentences[0][0].is(verdict) || marked.MatchString(p.text) && sentences[0][0].is(negation):
		r.fence = scope{lead: lead{forbids: true}, words: p.text, depth: ownComment}
	case st.lead.forbids:
		r.fence = scope{lead: st.lead, words: p.text, depth: ownComment}
	case r.fence.depth == ownComment, sentences[0].has(advice, always, toUse):
		r.fence = scope{}
	}
	r.keep(st, p, scope{})
}

// ownComment is the depth of a lead that is a comment in the fence.
const ownComment = -1

// fenceLine takes only commands and paths: a line of wrong code is an example, and says not which part is wrong.
func (r *reader) fenceLine(p passage) {
	sentences := sentencesOf(p.text, r.english)
	st := understand(sentences, r.fence.lead, nil)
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

// note reads a passage of prose, and returns what it says of the list that may follow.
func (r *reader) note(p passage, under scope) scope {
	st := understand(sentencesOf(p.text, r.english), under.lead, r.topic)
	if st.topic != nil || p.shape != item {
		r.topic = st.topic
	}
	r.keep(st, p, under)
	return scope{lead: st.lead, words: p.text, depth: p.depth}
}

// leadLimit is how much of a lead is quoted before each of its items.
const leadLimit = 80

func (r *reader) keep(st statement, p passage, under scope) {
	for _, advised := range st.advised {
		if advised.Kind == record.BanCommand {
			r.advised = append(r.advised, strings.Fields(advised.Text))
		}
	}
	if len(st.bans) == 0 {
		return
	}
	words := r.fromProhibition(plain(cmp.Or(p.quoted, p.text)))
	if under.forbids {
		words = strings.TrimSuffix(text.Cut(plain(under.words), leadLimit), ":") + ": " + words
	}
	r.found = append(r.found, finding{statement: st, line: p.line, words: redact.Text(words)})
}

// fromProhibition starts a long passage at the sentence that forbids, or a title would be cut before it.
func (r *reader) fromProhibition(words string) string {
	const readWhole = 100
	if len(words) <= readWhole {
		return words
	}
	parts := strings.SplitAfter(words, ". ")
	first := slices.IndexFunc(parts, func(part string) bool {
		return len(understand(sentencesOf(part, r.english), lead{}, nil).bans) > 0
	})
	return strings.Join(parts[max(0, first):], "")
}

// plain drops the bold marks outside code spans, and all that a terminal would obey.
func plain(markdown string) string {
	parts := strings.Split(markdown, "`")
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], "**", "")
	}
	return strings.TrimSpace(text.Line(strings.Join(parts, "`")))
}
