package propose

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
)

//go:embed gates.txt
var gateWords string

// checkKind is what a check judges. The values are sections of gates.txt.
type checkKind string

const (
	lintCheck  checkKind = "lint"
	typeCheck  checkKind = "types"
	buildCheck checkKind = "build"
	testCheck  checkKind = "test"
	anyCheck   checkKind = "any"
)

// checkKinds are in the order in which a gate runs them: the quickest first.
var checkKinds = []checkKind{lintCheck, typeCheck, buildCheck, testCheck, anyCheck}

var (
	clauseEnd = regexp.MustCompile(`[.!?;,](?:\s|$)|\n`)
	testName  = regexp.MustCompile(`\b[Tt]est[A-Z_]\w*`)
)

// complaintIn returns the gate that would have spared the user a correction, or "", and the checks complained of.
func complaintIn(message string) (gate.Kind, []checkKind) {
	const opening = 600 // characters; what follows is usually pasted output
	message = text.Cut(message, opening)
	if strings.Contains(message, "est") {
		message = testName.ReplaceAllString(message, "test")
	}
	var failing []checkKind
	neverRun := false
	for _, part := range clauseEnd.Split(message, -1) {
		said := wordRun(text.Words(part))
		failing = append(failing, said.failingChecks()...)
		neverRun = neverRun || said.has("never-run")
	}
	switch {
	case len(failing) > 0:
		return gate.Test, failing
	case neverRun:
		return gate.Execution, nil
	}
	return "", nil
}

// wordRun is some folded words in a row.
type wordRun []string

// gatePhrase is an entry of gates.txt.
type gatePhrase struct {
	section string
	words   wordRun
}

// gatePhrases holds them by their first word.
var gatePhrases = sync.OnceValue(func() map[string][]gatePhrase {
	phrases := map[string][]gatePhrase{}
	for line := range strings.Lines(gateWords) {
		if line[0] != '[' {
			continue
		}
		section := strings.Trim(line, "[]\n")
		for phrase := range strings.FieldsSeq(string(text.Section(gateWords, section))) {
			words := strings.Split(phrase, "_")
			phrases[words[0]] = append(phrases[words[0]], gatePhrase{section: section, words: words})
		}
	}
	return phrases
})

// places returns where the phrases of a section of gates.txt start.
func (w wordRun) places(section string) []int {
	var found []int
	for start, word := range w {
		startsHere := func(p gatePhrase) bool {
			return p.section == section && slices.Equal(p.words, w[start:min(len(w), start+len(p.words))])
		}
		if slices.ContainsFunc(gatePhrases()[word], startsHere) {
			found = append(found, start)
		}
	}
	return found
}

func (w wordRun) has(section string) bool { return len(w.places(section)) > 0 }

func (w wordRun) failingChecks() []checkKind {
	var failing []checkKind
	for _, kind := range checkKinds {
		saidInOne := (kind == typeCheck || kind == buildCheck) && w.has(string(kind)+"-fail")
		if saidInOne || w.saysFailing(kind) {
			failing = append(failing, kind)
		}
	}
	return failing
}

func (w wordRun) saysFailing(kind checkKind) bool {
	const wordsBefore, wordsAfter = 4, 5
	for _, at := range w.places(string(kind)) {
		before, after := w[max(0, at-wordsBefore):at], w[at:min(len(w), at+1+wordsAfter)]
		if before.affirms("fails-before") || after.affirms("fails-after") {
			return true
		}
	}
	return false
}

func (w wordRun) affirms(section string) bool {
	for _, at := range w.places(section) {
		if at == 0 || !text.Section(gateWords, "denials").Has(w[at-1]) {
			return true
		}
	}
	return false
}
