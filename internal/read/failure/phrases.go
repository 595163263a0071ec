package failure

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed lines.txt
var linesFile string

// markers is lines.txt, which explains each list.
type markers struct {
	chatter, starts, proofStarts, quotes *openings
	anywhere                             *phrases
}

// sign is a list of phrases that count anywhere in a line, or several such lists.
type sign uint8

const (
	systemSign sign = 1 << iota
	statedSign
	weakSign
	proofSign
	proofStartSign // it counts only at the start of a line, behind any prefix
	rejectionSign
	portugueseSign // a keyword of portuguese.txt
)

var marks = sync.OnceValue(func() *markers {
	anywhere := new(phrases)
	for kind, name := range map[sign]string{
		systemSign: "system", statedSign: "contains", weakSign: "weak",
		proofSign: "proof-contains", proofStartSign: "proof-starts", rejectionSign: "rejections",
	} {
		anywhere.add(kind, section(name)...)
	}
	for _, t := range fromPortuguese() {
		anywhere.add(portugueseSign, t.keyword)
	}
	return &markers{
		chatter:     newOpenings(section("chatter")),
		starts:      newOpenings(section("starts")),
		proofStarts: newOpenings(section("proof-starts")),
		quotes:      newOpenings(quoteOpenings),
		anywhere:    anywhere,
	}
})

func section(name string) []string {
	return strings.FieldsFunc(string(text.Section(linesFile, name)), func(r rune) bool { return r == '\n' })
}

// shows reports whether a text in lower case holds a phrase of a list.
func shows(lower string, list sign) bool { return marks().anywhere.in(lower)&list != 0 }

// openings are phrases by their first byte.
type openings [256][]string

func newOpenings(list []string) *openings {
	var all openings
	for _, phrase := range list {
		all[phrase[0]] = append(all[phrase[0]], phrase)
	}
	return &all
}

// start reports whether s starts with a phrase.
func (o *openings) start(s string) bool { return s != "" && text.HasAnyPrefix(s, o[s[0]]...) }

// phrases finds any of many strings, of four bytes or more, in one pass over a line.
type phrases struct {
	first [1 << openerBits]uint16 // by its opener, the number of a phrase in all; 0 is none
	all   []phrase
}

type phrase struct {
	text string
	kind sign
	next uint16 // with the same opener
}

const openerBytes, openerBits = 4, 12

// opener hashes the first bytes of s.
func opener(s string) uint32 {
	const golden = 2654435761 // Knuth's multiplier
	return (uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24) * golden >> (32 - openerBits)
}

func (p *phrases) add(kind sign, list ...string) {
	for _, each := range list {
		first := &p.first[opener(each)]
		p.all = append(p.all, phrase{text: each, kind: kind, next: *first})
		*first = uint16(len(p.all))
	}
}

// in returns the kinds of the phrases that s holds.
func (p *phrases) in(s string) (found sign) {
	for ; len(s) >= openerBytes; s = s[1:] {
		for number := p.first[opener(s)]; number != 0; number = p.all[number-1].next {
			if candidate := &p.all[number-1]; strings.HasPrefix(s, candidate.text) {
				found |= candidate.kind
			}
		}
	}
	return found
}
