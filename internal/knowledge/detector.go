package knowledge

import (
	"slices"
	"strings"
	"unicode"

	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

// detector finds one trap in the output of failed calls.
type detector struct {
	trap    *Trap
	errors  []*pattern.Pattern
	command *pattern.Pattern // nil matches any command
}

func newDetector(trap *Trap, byUser bool) detector {
	d := detector{trap: trap}
	for _, source := range trap.Errors {
		if byUser && source != strings.ToLower(source) {
			source = "(?i)" + source // the output is lower-cased before matching
		}
		d.errors = append(d.errors, pattern.New(source))
	}
	if trap.Command != "" {
		d.command = pattern.New(trap.Command)
	}
	return d
}

// find returns the capture of the first pattern that matches, and the index of the matching line.
func (d detector) find(command string, out *output) (subject string, line int, found bool) {
	for _, signature := range d.errors {
		if !out.mayMatch(signature) {
			continue
		}
		if d.command != nil && !d.command.Matches(command) {
			break
		}
		for i, line := range strings.Split(out.text, "\n") {
			if spans, _ := signature.Find(line, 1); len(spans) > 0 {
				return spans[0].Group(line), i, true
			}
		}
	}
	return "", 0, false
}

// output is what a call printed, prepared for matching against every pattern of the catalogue.
type output struct {
	text string
	// A hashed set of the text's three-byte runs. It rules out most patterns without searching the text for their
	// keywords.
	trigrams [1 << trigramBits / 64]uint64
}

const trigramBits = 13

func newOutput(printed string) output {
	out := output{text: foldToASCII(printed)}
	for i := range len(out.text) - 2 {
		bit := trigramAt(out.text, i)
		out.trigrams[bit/64] |= 1 << (bit % 64)
	}
	return out
}

// mayMatch is false only if the pattern cannot match.
func (o *output) mayMatch(signature *pattern.Pattern) bool {
	keywords := signature.Keywords()
	if keywords != nil && !slices.ContainsFunc(keywords, o.mayContain) {
		return false
	}
	return signature.MayMatch(o.text)
}

func (o *output) mayContain(word string) bool {
	for i := range len(word) - 2 {
		bit := trigramAt(word, i)
		if o.trigrams[bit/64]&(1<<(bit%64)) == 0 {
			return false
		}
	}
	return true
}

func trigramAt(s string, i int) uint32 {
	const golden = 2654435761 // Knuth's multiplicative hash
	run := uint32(s[i])<<16 | uint32(s[i+1])<<8 | uint32(s[i+2])
	return run * golden >> (32 - trigramBits)
}

// foldToASCII lets patterns be plain ASCII, which keeps them simple and on the faster regexp engine.
func foldToASCII(s string) string {
	s = text.Fold(s)
	if text.IsASCII(s) {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '‘' || r == '’':
			return '\''
		case r > unicode.MaxASCII:
			return ' '
		}
		return r
	}, s)
}
