// Package cue finds phrases in prose, whatever their case and accents. It is
// the small language of jardim's word lists:
//
//	porta ~ ocupad*        "~" allows up to four words between; "*" ends a prefix
//	nao era/foi isso       "/" gives alternatives for one word
//	^ errado $             the start and the end of a clause
//	a|b + c|d + !e         one of a and b, and one of c and d, and not e
//
// Options keep their dashes (-f, --force), "?" is a word, and other
// punctuation only separates words.
package cue

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"jardim/internal/base/text"
)

const (
	maxGap    = 4
	boundary  = "^"
	indexSize = 3 // letters of a prefix that index it
)

// Words is a text prepared for matching.
type Words []string

var contractions = strings.NewReplacer("n't", "nt", "t's", "ts", "u're", "ure", "i'm", "im")

// fold also joins contractions, which people type with and without the apostrophe.
func fold(s string) string {
	if s = strings.ReplaceAll(text.Fold(s), "’", "'"); strings.Contains(s, "'") {
		return contractions.Replace(s)
	}
	return s
}

// Split prepares a text. Clause boundaries become words of their own.
func Split(s string) Words {
	s = fold(s)
	words := make(Words, 1, len(s)/5+2)
	words[0] = boundary
	start := -1
	for i, r := range s + " " {
		inWord := 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r > 0x7f && unicode.IsLetter(r)
		option := r == '-' && (start >= 0 && s[start:i] == "-" || start < 0 && (i == 0 || strings.IndexByte(" `'\"(", s[i-1]) >= 0))
		if inWord || option {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 && s[i-1] != '-' {
			words = append(words, s[start:i])
		}
		start = -1
		if r == '?' {
			words = append(words, "?")
		}
		endsClause := r == '\n' || strings.ContainsRune(".,;:!?—…", r) && (i+1 >= len(s) || s[i+1] <= ' ' || r > 0x7f || r == ',')
		if endsClause && words[len(words)-1] != boundary {
			words = append(words, boundary)
		}
	}
	if words[len(words)-1] != boundary {
		words = append(words, boundary)
	}
	return words
}

// slot is one position of a phrase.
type slot struct {
	options  []string
	afterGap bool
}

func (s slot) fits(word string) bool {
	for _, option := range s.options {
		if word == option || option[len(option)-1] == '*' && strings.HasPrefix(word, option[:len(option)-1]) {
			return true
		}
	}
	return false
}

// phrase is one alternative of one part of a cue.
type phrase struct {
	slots    []slot
	anchored bool
	cue      int
	part     uint
}

// matches tries the slots after the first, from words[at] on.
func (w Words) matches(slots []slot, at int) bool {
	if len(slots) == 0 {
		return true
	}
	for skipped := 0; at < len(w); at++ {
		if slots[0].fits(w[at]) && w.matches(slots[1:], at+1) {
			return true
		}
		if w[at] != boundary {
			if skipped++; !slots[0].afterGap || skipped > maxGap {
				break
			}
		} else if !slots[0].afterGap {
			break
		}
	}
	return false
}

// Set holds many cues, each with a value, and finds them all in one pass.
type Set[T any] struct {
	values   []T
	needed   []uint32 // a bit for each part that must be found; vetoes have none
	byWord   map[string][]*phrase
	byPrefix map[string][]*phrase
}

// Add compiles a cue.
func (s *Set[T]) Add(cue string, value T) error {
	if s.byWord == nil {
		s.byWord, s.byPrefix = map[string][]*phrase{}, map[string][]*phrase{}
	}
	var needed uint32
	var phrases []*phrase
	for i, part := range strings.Split(cue, " + ") {
		part, veto := strings.CutPrefix(strings.TrimSpace(part), "!")
		if !veto {
			needed |= 1 << i
		}
		for source := range strings.SplitSeq(part, "|") {
			p, err := compile(source)
			if err != nil {
				return fmt.Errorf("cue %q: %w", cue, err)
			}
			p.cue, p.part = len(s.values), uint(i)
			phrases = append(phrases, p)
		}
	}
	if needed == 0 {
		return fmt.Errorf("cue %q: it has only vetoes", cue)
	}
	for _, p := range phrases {
		for _, option := range p.slots[0].options {
			if strings.HasSuffix(option, "*") {
				s.byPrefix[option[:indexSize]] = append(s.byPrefix[option[:indexSize]], p)
			} else {
				s.byWord[option] = append(s.byWord[option], p)
			}
		}
	}
	s.values, s.needed = append(s.values, value), append(s.needed, needed)
	return nil
}

func compile(source string) (*phrase, error) {
	p := &phrase{}
	gap := false
	for field := range strings.FieldsSeq(fold(source)) {
		switch {
		case field == "^" && len(p.slots) == 0:
			p.anchored = true
			continue
		case field == "~":
			gap = true
			continue
		case field == "$" || field == "^":
			p.slots = append(p.slots, slot{[]string{boundary}, gap})
		case strings.ContainsAny(field, "/*"):
			options := strings.Split(field, "/")
			for _, option := range options {
				word, prefix := strings.CutSuffix(option, "*")
				if !isWord(word) || prefix && len(word) < indexSize {
					return nil, fmt.Errorf("%q must be one word, with %d letters or more before a *", option, indexSize)
				}
			}
			p.slots = append(p.slots, slot{options, gap})
		case isWord(field):
			p.slots = append(p.slots, slot{[]string{field}, gap})
		default: // yt-dlp is two words, as in the text
			for _, word := range Split(field) {
				if word != boundary {
					p.slots, gap = append(p.slots, slot{[]string{word}, gap}), false
				}
			}
		}
		gap = false
	}
	if len(p.slots) == 0 {
		return nil, errors.New("an alternative has no word")
	}
	return p, nil
}

func isWord(s string) bool {
	bare := strings.TrimLeft(s, "-")
	return s == "?" || bare != "" && !strings.ContainsFunc(bare, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Hit is a cue that a text satisfies.
type Hit[T any] struct {
	Value T
	At    int // the position of its first word
}

// Find returns the satisfied cues, in the order they were added.
func (s *Set[T]) Find(words Words) []Hit[T] {
	type progress struct {
		cue, at int
		parts   uint32
	}
	var buffer [32]progress
	seen := buffer[:0]
	try := func(candidates []*phrase, at int) {
		for _, p := range candidates {
			if p.anchored && (at == 0 || words[at-1] != boundary) || !p.slots[0].fits(words[at]) || !words.matches(p.slots[1:], at+1) {
				continue
			}
			i := slices.IndexFunc(seen, func(s progress) bool { return s.cue == p.cue })
			if i < 0 {
				i, seen = len(seen), append(seen, progress{cue: p.cue, at: at})
			}
			seen[i].parts |= 1 << p.part
		}
	}
	for at, word := range words {
		try(s.byWord[word], at)
		if len(word) >= indexSize {
			try(s.byPrefix[word[:indexSize]], at)
		}
	}
	seen = slices.DeleteFunc(seen, func(p progress) bool { return p.parts != s.needed[p.cue] })
	slices.SortFunc(seen, func(a, b progress) int { return a.cue - b.cue })
	var hits []Hit[T]
	for _, p := range seen {
		hits = append(hits, Hit[T]{s.values[p.cue], p.at})
	}
	return hits
}
