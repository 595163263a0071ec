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
type markers struct{ chatter, system, starts, contains, weak, proofStarts, proofContains, rejections *phrases }

var marks = sync.OnceValue(func() *markers {
	return &markers{
		chatter:       readPhrases("chatter"),
		system:        readPhrases("system"),
		starts:        readPhrases("starts"),
		contains:      readPhrases("contains"),
		weak:          readPhrases("weak"),
		proofStarts:   readPhrases("proof-starts"),
		proofContains: readPhrases("proof-contains"),
		rejections:    readPhrases("rejections"),
	}
})

// phrases finds any of many short strings in one pass over a line.
type phrases struct {
	byFirst [256][]string
	openers [1 << 16 / 64]uint64 // a bit for the first three bytes of each, hashed
}

func readPhrases(section string) *phrases {
	return newPhrases(strings.Split(string(text.Section(linesFile, section)), "\n"))
}

func newPhrases(list []string) *phrases {
	var all phrases
	for _, phrase := range list {
		if phrase == "" {
			continue
		}
		all.byFirst[phrase[0]] = append(all.byFirst[phrase[0]], phrase)
		bit := opener(phrase+"  ", 0)
		all.openers[bit/64] |= 1 << (bit % 64)
	}
	return &all
}

// opener hashes the three bytes at i to 16 bits.
func opener(s string, i int) uint32 {
	const golden = 2654435761 // Knuth's multiplier
	return (uint32(s[i])<<16 | uint32(s[i+1])<<8 | uint32(s[i+2])) * golden >> 16
}

// start reports whether s starts with a phrase.
func (p *phrases) start(s string) bool {
	if s == "" {
		return false
	}
	for _, phrase := range p.byFirst[s[0]] {
		// The last byte spares comparing most of them.
		if last := len(phrase) - 1; last < len(s) && s[last] == phrase[last] && strings.HasPrefix(s, phrase) {
			return true
		}
	}
	return false
}

// in reports whether s holds a phrase. It needs phrases of three bytes or more.
func (p *phrases) in(s string) bool {
	for i := range len(s) - 2 {
		if bit := opener(s, i); p.openers[bit/64]&(1<<(bit%64)) != 0 && p.start(s[i:]) {
			return true
		}
	}
	return false
}
