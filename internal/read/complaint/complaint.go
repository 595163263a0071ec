// Package complaint reads what a correction says is wrong with the agent's work: a check that
// fails, code that was never run, or just that it still does not work.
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

// Check is what a check judges. The values are sections of words.txt.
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
	Failing     []Check // those that it names
	NeverRun    bool
	DoesNotWork bool
}

var testName = regexp.MustCompile(`\b[Tt]est[A-Z_]\w*`)

// In reads a correction.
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

// Names reports whether some words, such as a command's, name a check.
func Names(words string, check Check) bool { return wordsOf(words).has(string(check)) }

// wordRun is some words in a row.
type wordRun []word

type word struct {
	folded string
	opens  []phrase
}

func wordsOf(s string) wordRun {
	all, known := text.Words(s), phrases()
	run := make(wordRun, len(all))
	for i, folded := range all {
		run[i].folded = folded
		for _, p := range known[folded] {
			if slices.Equal(p.words, all[i:min(len(all), i+len(p.words))]) {
				run[i].opens = append(run[i].opens, p)
			}
		}
	}
	return run
}

// phrase is an entry of words.txt.
type phrase struct {
	section string
	words   []string
}

// phrases holds them by their first word.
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

// places returns where the phrases of a section start.
func (w wordRun) places(section string) []int {
	var found []int
	for start := range w {
		for _, p := range w[start].opens {
			if p.section == section && start+len(p.words) <= len(w) {
				found = append(found, start)
			}
		}
	}
	return found
}

func (w wordRun) has(section string) bool { return len(w.places(section)) > 0 }

func (w wordRun) failingChecks() []Check {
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

func (w wordRun) after(at int) wordRun { return w[at:min(len(w), at+1+wordsAfter)] }

func (w wordRun) saysFailing(check Check) bool {
	for _, at := range w.places(string(check)) {
		if w[max(0, at-wordsBefore):at].affirms("fails-before") || w.after(at).affirms("fails-after") {
			return true
		}
	}
	return false
}

func (w wordRun) saysBroken() bool {
	isStillWrong := func(at int) bool { return w.after(at).affirms("fails-after") || w.after(at).has("unchanged") }
	return !w.has("conditions") && (w.has("does-not-work") || slices.ContainsFunc(w.places("still"), isStillWrong))
}

func (w wordRun) affirms(section string) bool {
	for _, at := range w.places(section) {
		if at == 0 || !text.Section(wordsFile, "denials").Has(w[at-1].folded) {
			return true
		}
	}
	return false
}
