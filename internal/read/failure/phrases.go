package failure

import (
	_ "embed"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed lines.txt
var linesFile string

// markers holds the lists of lines.txt, where each is explained.
type markers struct {
	noise, starts, proofStarts []string
	anywhere                   *phrases
}

// listSet is a bit set with one bit for each list of phrases that can appear anywhere in a line.
type listSet uint8

const (
	systemList listSet = 1 << iota
	statedList
	weakList
	proofList
	proofStartList // only a prefilter: the phrase must also start the line, after any runner prefix
	rejectionList
	portugueseList // a keyword of portuguese.txt
)

var loadMarkers = sync.OnceValue(func() *markers {
	anywhere := new(phrases)
	for kind, name := range map[listSet]string{
		systemList: "system", statedList: "contains", weakList: "weak",
		proofList: "proof-contains", proofStartList: "proof-starts", rejectionList: "rejections",
	} {
		anywhere.add(kind, section(name)...)
	}
	for _, t := range fromPortuguese() {
		anywhere.add(portugueseList, t.keyword)
	}
	return &markers{
		noise:       section("noise"),
		starts:      section("starts"),
		proofStarts: section("proof-starts"),
		anywhere:    anywhere,
	}
})

func section(name string) []string {
	return strings.FieldsFunc(string(text.Section(linesFile, name)), func(r rune) bool { return r == '\n' })
}

// hasPhrase reports whether a lower-case text contains a phrase from any of the lists.
func hasPhrase(lower string, list listSet) bool { return loadMarkers().anywhere.in(lower)&list != 0 }

// phrases finds many strings, each of four bytes or more, in one pass over a line. Searching for each in turn would
// add over a tenth to the time of a first run.
type phrases struct {
	first [1 << hashBits]uint16 // for each hash, the 1-based index in all of a phrase; 0 is none
	all   []phrase
}

type phrase struct {
	text string
	kind listSet
	next uint16 // the 1-based index of the next phrase with the same hash
}

const hashedBytes, hashBits = 4, 12

// hashStart hashes the first bytes of s.
func hashStart(s string) uint32 {
	const golden = 2654435761 // Knuth's multiplier
	return (uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24) * golden >> (32 - hashBits)
}

func (p *phrases) add(kind listSet, list ...string) {
	for _, each := range list {
		first := &p.first[hashStart(each)]
		p.all = append(p.all, phrase{text: each, kind: kind, next: *first})
		*first = uint16(len(p.all))
	}
}

// in returns the lists that have a phrase in s.
func (p *phrases) in(s string) (found listSet) {
	for ; len(s) >= hashedBytes; s = s[1:] {
		for number := p.first[hashStart(s)]; number != 0; number = p.all[number-1].next {
			if candidate := &p.all[number-1]; strings.HasPrefix(s, candidate.text) {
				found |= candidate.kind
			}
		}
	}
	return found
}
