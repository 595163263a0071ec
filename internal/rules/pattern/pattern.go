// Package pattern runs Python regular expressions. It compiles one only when
// the text holds a word that the pattern requires, which is what keeps the hook
// fast with many rules.
package pattern

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2" // not v2, whose start-up alone would add a tenth to every call of the hook

	"jardim/internal/base/text"
)

// TimeLimit bounds one search by the backtracking engine.
const TimeLimit = 200 * time.Millisecond

const maxMatches = 1000

// ErrTooSlow is a search that ran out of time.
var ErrTooSlow = errors.New("the pattern ran past its time limit")

// Pattern is safe for concurrent use.
type Pattern struct {
	Source   string
	keywords []string
	anyCase  bool

	linearOnce, fullOnce sync.Once
	linear               *regexp.Regexp // nil if RE2 refuses the pattern
	full                 *regexp2.Regexp
	fullErr              error
}

// New does not compile: a fault shows in Check or in a search.
func New(source string) *Pattern {
	p := &Pattern{Source: source}
	p.keywords, p.anyCase = keywords(source)
	return p
}

// Check reports why the pattern cannot run, if it cannot.
func (p *Pattern) Check() error {
	_, err := p.backtracking()
	return err
}

// MayMatch is false if s lacks every word that a match needs.
func (p *Pattern) MayMatch(s string) bool { return holds(s, p.keywords, p.anyCase) }

// Possible is MayMatch without making a Pattern.
func Possible(source, s string) bool {
	words, anyCase := keywords(source)
	return holds(s, words, anyCase)
}

func holds(s string, words []string, anyCase bool) bool {
	if anyCase && words != nil {
		s = strings.ToLower(s)
	}
	return words == nil || text.ContainsAny(s, words...)
}

// Matches is Find for patterns known to be sound.
func (p *Pattern) Matches(s string) bool {
	found, _ := p.Find(s, 1)
	return len(found) > 0
}

// Match holds byte offsets: the whole match, then each group, in pairs.
type Match []int

// Group returns the first group that captured something in s.
func (m Match) Group(s string) string {
	for i := 2; i+1 < len(m); i += 2 {
		if m[i+1] > m[i] {
			return s[m[i]:m[i+1]]
		}
	}
	return ""
}

// Find returns up to limit matches; a negative limit means all.
func (p *Pattern) Find(s string, limit int) ([]Match, error) {
	if !p.MayMatch(s) {
		return nil, nil
	}
	if limit < 0 {
		limit = maxMatches
	}
	p.linearOnce.Do(func() { p.linear, _ = regexp.Compile(translate(p.Source)) })
	var all []Match
	// RE2's \w and \b know only ASCII, and Python's know every alphabet.
	if p.linear != nil && (text.IsASCII(s) || !text.ContainsAny(p.Source, `\w`, `\W`, `\b`, `\B`, `\d`, `\D`, `\s`, `\S`)) {
		for _, found := range p.linear.FindAllStringSubmatchIndex(s, limit) {
			all = append(all, found)
		}
		return all, nil
	}
	engine, err := p.backtracking()
	if err != nil {
		return nil, err
	}
	var offsets []int // the engine counts characters
	for at := range s + " " {
		offsets = append(offsets, at)
	}
	found, err := engine.FindStringMatch(s)
	for ; err == nil && found != nil; found, err = engine.FindNextMatch(found) {
		var match Match
		for _, group := range found.Groups() {
			match = append(match, offsets[group.Index], offsets[group.Index+group.Length])
		}
		if all = append(all, match); len(all) == limit {
			break
		}
	}
	if err != nil {
		return nil, ErrTooSlow // the engine's own message quotes the text, secrets and all
	}
	return all, nil
}

func (p *Pattern) backtracking() (*regexp2.Regexp, error) {
	p.fullOnce.Do(func() {
		if p.full, p.fullErr = regexp2.Compile(translate(p.Source), regexp2.None); p.fullErr == nil {
			p.full.MatchTimeout = TimeLimit
		}
	})
	return p.full, p.fullErr
}

// translate respells what Python writes differently from both engines.
func translate(source string) string {
	var out []byte
	var groups []int // where each open group starts in out
	atom := 0        // where the last atom starts in out
	for i := 0; i < len(source); {
		rest := source[i:]
		size, spelled, quantifier := atomSize(rest), "", false
		switch {
		case strings.HasPrefix(rest, `\Z`):
			spelled = `\z`
		case strings.HasPrefix(rest, "(?P<"):
			size, spelled = 4, "(?<"
		case strings.HasPrefix(rest, "(?P=") && strings.Contains(rest, ")"):
			size = strings.IndexByte(rest, ')') + 1
			spelled = `\k<` + rest[4:size-1] + ">"
		case strings.HasPrefix(rest, "(?u)"), strings.HasPrefix(rest, "(?a)"):
			size, spelled = 4, "(?:)"
		case strings.HasPrefix(rest, "(?"):
			size = 2
		case quantifierSize(rest) > 0:
			size, quantifier = quantifierSize(rest), true
			spelled = strings.Replace(rest[:size], "{,", "{0,", 1)
		}
		if spelled == "" {
			spelled = rest[:size]
		}
		switch {
		case quantifier && strings.HasPrefix(rest[size:], "+"): // possessive
			out, spelled = out[:atom], "(?>"+string(out[atom:])+spelled+")"
			size++
		case spelled[0] == '(' && !strings.HasSuffix(spelled, ")"):
			groups = append(groups, len(out))
		case spelled == ")" && len(groups) > 0:
			atom, groups = groups[len(groups)-1], groups[:len(groups)-1]
		case !quantifier:
			atom = len(out)
		}
		out = append(out, spelled...)
		i += size
	}
	return string(out)
}
