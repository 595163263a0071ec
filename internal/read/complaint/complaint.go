// Package complaint finds what a correction says is wrong with the agent's work: a check fails, the code was never
// run, or it still does not work.
package complaint

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
)

//go:embed words.txt
var wordsFile string

// Check is a kind of check. The values are sections of words.txt.
type Check string

// The checks.
const (
	Lint  Check = "lint"
	Types Check = "types"
	Build Check = "build"
	Test  Check = "test"
	Any   Check = "any"
)

// Checks are in the order in which a gate runs them: the quickest first.
var Checks = []Check{Lint, Types, Build, Test, Any}

// Complaint is what one message says.
type Complaint struct {
	Failing     []Check // the checks that the message says are failing
	NeverRun    bool
	DoesNotWork bool
}

var testName = regexp.MustCompile(`\b[Tt]est[A-Z_]\w*`)

// In returns the complaint in a correction.
func In(message string) (c Complaint) {
	const opening = 600 // characters; what follows is usually pasted output
	message = text.Cut(message, opening)
	if strings.Contains(message, "est") {
		message = testName.ReplaceAllString(message, "test")
	}
	for message != "" {
		end := text.ClauseEnd(message, ".!?;,")
		said := wordsOf(message[:end])
		message = message[end:]
		c.Failing = append(c.Failing, said.failingChecks()...)
		c.NeverRun = c.NeverRun || said.has("never-run")
		c.DoesNotWork = c.DoesNotWork || said.saysBroken()
	}
	return c
}

// Names reports whether some words, such as those of a command, name a check.
func Names(words string, check Check) bool { return wordsOf(words).has(string(check)) }

// clause is a sequence of words.
type clause []word

type word struct {
	folded  string
	phrases []phrase // the phrases that start at this word
}

func wordsOf(s string) clause {
	all, known := text.Words(s), phrases()
	words := make(clause, len(all))
	for i, folded := range all {
		words[i].folded = folded
		for _, p := range known[folded] {
			if slices.Equal(p.words, all[i:min(len(all), i+len(p.words))]) {
				words[i].phrases = append(words[i].phrases, p)
			}
		}
	}
	return words
}

// phrase is an entry of words.txt.
type phrase struct {
	section string
	words   []string
}

// phrases holds the entries of words.txt, by their first word.
var phrases = sync.OnceValue(func() map[string][]phrase {
	all := map[string][]phrase{}
	for line := range strings.Lines(wordsFile) {
		if line[0] != '[' {
			continue
		}
		section := strings.Trim(line, "[]\n")
		for written := range strings.FieldsSeq(string(text.Section(wordsFile, section))) {
			words := strings.Split(written, "_")
			all[words[0]] = append(all[words[0]], phrase{section: section, words: words})
		}
	}
	return all
})

// positions returns the indexes at which a phrase of the section starts.
func (w clause) positions(section string) []int {
	var found []int
	for start := range w {
		for _, p := range w[start].phrases {
			if p.section == section && start+len(p.words) <= len(w) {
				found = append(found, start)
			}
		}
	}
	return found
}

func (w clause) has(section string) bool { return len(w.positions(section)) > 0 }

func (w clause) failingChecks() []Check {
	var failing []Check
	for _, check := range Checks {
		saidInOne := (check == Types || check == Build) && w.has(string(check)+"-fail")
		if saidInOne || w.saysFailing(check) {
			failing = append(failing, check)
		}
	}
	return failing
}

const wordsBefore, wordsAfter = 4, 5

func (w clause) after(at int) clause { return w[at:min(len(w), at+1+wordsAfter)] }

func (w clause) saysFailing(check Check) bool {
	for _, at := range w.positions(string(check)) {
		if w[max(0, at-wordsBefore):at].affirms("fails-before") || w.after(at).affirms("fails-after") {
			return true
		}
	}
	return false
}

func (w clause) saysBroken() bool {
	isStillWrong := func(at int) bool { return w.after(at).affirms("fails-after") || w.after(at).has("unchanged") }
	return !w.has("conditions") && (w.has("does-not-work") || slices.ContainsFunc(w.positions("still"), isStillWrong))
}

// affirms reports whether the words have a phrase of the section that is not negated.
func (w clause) affirms(section string) bool {
	for _, at := range w.positions(section) {
		if at == 0 || !text.Section(wordsFile, "denials").Has(w[at-1].folded) {
			return true
		}
	}
	return false
}
