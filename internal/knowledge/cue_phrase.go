package knowledge

import (
	"errors"
	"fmt"
	"strings"

	"jardim/internal/base/text"
)

// maxGap is how many words a "~" may stand for.
const maxGap = 4

// phrase is one alternative of one part of a cue.
type phrase struct {
	slots    []slot
	anchored bool // the phrase must start a clause
	cue      int
	part     uint
}

// slot is one position of a phrase.
type slot struct {
	options  []string
	afterGap bool
}

// parseCue returns a cue's phrases, and a bit for each part that must be found. A part that starts with "!" must not be
// found.
func parseCue(cue string) (phrases []*phrase, needed uint32, err error) {
	for i, part := range strings.Split(cue, " + ") {
		part, veto := strings.CutPrefix(strings.TrimSpace(part), "!")
		if !veto {
			needed |= 1 << i
		}
		for alternative := range strings.SplitSeq(part, "|") {
			p, err := parsePhrase(alternative)
			if err != nil {
				return nil, 0, err
			}
			p.part = uint(i)
			phrases = append(phrases, p)
		}
	}
	if needed == 0 {
		return nil, 0, errors.New("it has only vetoes")
	}
	return phrases, needed, nil
}

func parsePhrase(source string) (*phrase, error) {
	p := &phrase{}
	gap := false
	for field := range strings.FieldsSeq(fold(source)) {
		switch {
		case field == "^" && len(p.slots) == 0:
			p.anchored = true
		case field == "~":
			gap = true
		default:
			if err := p.addField(field, gap); err != nil {
				return nil, err
			}
			gap = false
		}
	}
	if len(p.slots) == 0 {
		return nil, errors.New("an alternative has no word")
	}
	return p, nil
}

func (p *phrase) addField(field string, afterGap bool) error {
	add := func(options ...string) {
		p.slots = append(p.slots, slot{options: options, afterGap: afterGap})
		afterGap = false
	}
	switch {
	case field == "$" || field == "^":
		add(boundary)
	case strings.ContainsAny(field, "/*"):
		options := strings.Split(field, "/")
		if err := checkOptions(options); err != nil {
			return err
		}
		add(options...)
	case isWord(field):
		add(field)
	default: // yt-dlp is two words, as in the text
		for _, word := range splitWords(field) {
			if word != boundary {
				add(word)
			}
		}
	}
	return nil
}

func checkOptions(options []string) error {
	for _, option := range options {
		word, isPrefix := strings.CutSuffix(option, "*")
		if !isWord(word) || isPrefix && len(word) < indexSize {
			return fmt.Errorf("%q must be one word, with %d letters or more before a *", option, indexSize)
		}
	}
	return nil
}

func isWord(s string) bool {
	if s == "?" {
		return true
	}
	bare := strings.TrimLeft(s, "-")
	return bare != "" && !strings.ContainsFunc(bare, text.IsSeparator)
}

func (p *phrase) startsAt(words wordList, at int) bool {
	if p.anchored && (at == 0 || words[at-1] != boundary) {
		return false
	}
	return p.slots[0].matches(words[at]) && matchSlots(p.slots[1:], words[at+1:])
}

// matchSlots reports whether the slots match the start of words.
func matchSlots(slots []slot, words wordList) bool {
	if len(slots) == 0 {
		return true
	}
	skipped := 0
	for at, word := range words {
		if slots[0].matches(word) && matchSlots(slots[1:], words[at+1:]) {
			return true
		}
		if word != boundary {
			skipped++
		}
		if !slots[0].afterGap || skipped > maxGap {
			break
		}
	}
	return false
}

func (s slot) matches(word string) bool {
	for _, option := range s.options {
		last := len(option) - 1
		if word == option || option[last] == '*' && strings.HasPrefix(word, option[:last]) {
			return true
		}
	}
	return false
}
