// Package pattern runs Python regular expressions. It compiles a pattern only when the text contains one of the
// pattern's keywords, which keeps the hook fast with many rules.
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
	keywords keywords
	need     func() *Need // nil unless made by Screened

	linearOnce sync.Once
	linear     *regexp.Regexp // nil if RE2 refuses the pattern

	backtrackingOnce sync.Once
	backtracking     *regexp2.Regexp
	backtrackingErr  error
}

// New returns a pattern without compiling it. Check or Find reports an invalid one.
func New(source string) *Pattern {
	return &Pattern{Source: source, keywords: keywordsOf(source)}
}

// Screened returns a copy that checks its [Need] before each search, which pays off over thousands of texts. It
// returns nil for a nil pattern.
func (p *Pattern) Screened() *Pattern {
	if p == nil {
		return nil
	}
	need := sync.OnceValue(func() *Need { return new(NeedOf(p.Source)) })
	return &Pattern{Source: p.Source, keywords: p.keywords, need: need}
}

// Check reports why the pattern cannot run, if it cannot.
func (p *Pattern) Check() error {
	_, err := p.compileBacktracking()
	return err
}

// MayMatch is a quick test that returns false only if the pattern cannot match s.
func (p *Pattern) MayMatch(s string) bool {
	return p.keywords.foundIn(s) && (p.need == nil || p.need().isMetBy(strings.ToLower(s)))
}

// Possible is MayMatch without making a Pattern.
func Possible(source, s string) bool { return keywordsOf(source).foundIn(s) }

// Words returns words of which every match of a pattern contains at least one, ignoring case, or nil.
func Words(source string) []string { return keywordsOf(source).words }

// Keywords returns words of which every match contains at least one, or nil.
// They are exact in case.
func (p *Pattern) Keywords() []string {
	if p.keywords.anyCase {
		return nil
	}
	return p.keywords.words
}

// Matches reports whether the pattern matches s. An error counts as no match.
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
	if !p.enginesAgreeOn(s) || p.compileLinear() == nil {
		return p.findBacktracking(s, limit)
	}
	var all []Match
	for _, found := range p.linear.FindAllStringSubmatchIndex(s, limit) {
		all = append(all, found)
	}
	return all, nil
}

// enginesAgreeOn is false where RE2 would differ: its \w and \b know only ASCII, and Python's know every alphabet.
func (p *Pattern) enginesAgreeOn(s string) bool {
	return text.IsASCII(s) || !text.ContainsAny(p.Source, `\w`, `\W`, `\b`, `\B`, `\d`, `\D`, `\s`, `\S`)
}

func (p *Pattern) findBacktracking(s string, limit int) ([]Match, error) {
	engine, err := p.compileBacktracking()
	if err != nil {
		return nil, err
	}
	offsets := characterOffsets(s)
	var all []Match
	found, err := engine.FindStringMatch(s)
	for err == nil && found != nil {
		all = append(all, inBytes(found, offsets))
		if len(all) == limit {
			break
		}
		found, err = engine.FindNextMatch(found)
	}
	if err != nil {
		return nil, ErrTooSlow // the engine's own error quotes the text, which may hold secrets
	}
	return all, nil
}

// characterOffsets returns where each character of s starts, and then where s ends.
func characterOffsets(s string) []int {
	offsets := make([]int, 0, len(s)+1)
	for at := range s {
		offsets = append(offsets, at)
	}
	return append(offsets, len(s))
}

// inBytes converts a match of the backtracking engine, which counts characters.
func inBytes(found *regexp2.Match, offsets []int) Match {
	var match Match
	for _, group := range found.Groups() {
		match = append(match, offsets[group.Index], offsets[group.Index+group.Length])
	}
	return match
}

func (p *Pattern) compileLinear() *regexp.Regexp {
	p.linearOnce.Do(func() { p.linear, _ = regexp.Compile(translate(p.Source)) })
	return p.linear
}

func (p *Pattern) compileBacktracking() (*regexp2.Regexp, error) {
	p.backtrackingOnce.Do(func() {
		p.backtracking, p.backtrackingErr = regexp2.Compile(translate(p.Source), regexp2.None)
		if p.backtrackingErr == nil {
			p.backtracking.MatchTimeout = TimeLimit
		}
	})
	return p.backtracking, p.backtrackingErr
}
