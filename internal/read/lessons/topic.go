package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// isTopic tells "## Caching" over a list of lessons from a lesson told in bullets.
func isTopic(h heading, s *section, items []block) bool {
	const maxDeepTopicWords = 3
	if own, _ := takeDate(items[0].lines[0].text); own.found() || announcesLessons(h) {
		return true
	}
	if leanOnEachOther(items) {
		return false
	}
	if !h.numbered && hasOnlyLabels(s) && eachTellsItsOwn(items) {
		return true
	}
	onlyItems := len(items) == len(s.blocks)
	if titlesOneLesson(h, s) || !onlyItems && readHeading(s.title).date.found() {
		return false
	}
	long := countItems(items, isLong)
	if s.level <= 2 {
		return onlyItems || long*2 >= len(items)
	}
	return onlyItems && long == len(items) && len(text.Words(h.title)) <= maxDeepTopicWords
}

func announcesLessons(h heading) bool {
	const plurals = text.List("lessons learnings gotchas licoes aprendizados pitfalls armadilhas")
	return h.title == "" || !h.numbered && slices.ContainsFunc(text.Words(h.title), plurals.Has)
}

// titlesOneLesson is true of a heading with an id like "L-12", or that is a sentence.
func titlesOneLesson(h heading, s *section) bool {
	const maxID, maxTopicWords = 12, 5
	hasID := h.numbered && strings.Contains(head(s.title, maxID), "-")
	return hasID || len(text.Words(h.title)) > maxTopicWords
}

func countItems(items []block, fits func(said string) bool) (count int) {
	for _, item := range items {
		if fits(joinLines(item.lines)) {
			count++
		}
	}
	return count
}

// isLong is true of an item that is long enough to be a lesson.
func isLong(said string) bool {
	const minLesson = 60 // bytes
	return len(said) >= minLesson
}

// leanOnEachOther is true if a third of the items go on from the one before.
func leanOnEachOther(items []block) bool {
	const oneIn = 3
	return countItems(items[1:], goesOn)*oneIn >= len(items)
}

func goesOn(said string) bool {
	words := append(text.Words(head(said, len("as a result "))), "", "")
	return isConnective(words[0]) || isConnective(words[0]+" "+words[1])
}

// hasOnlyLabels is true if the paragraphs only head the lists, and tell no story that the items are part of.
func hasOnlyLabels(s *section) bool {
	const longestLabel = 160 // bytes
	return !slices.ContainsFunc(s.blocks, func(b block) bool {
		r, _ := splitField(b.lines[0].text)
		return b.kind == paragraph && (r.tells() || len(joinLines(b.lines)) > longestLabel)
	})
}

// eachTellsItsOwn is true if nearly every item has both a claim and what follows from it, and none is a field.
func eachTellsItsOwn(items []block) bool {
	const most, of = 3, 4
	return len(items) > 1 && countItems(items, isNamedField) == 0 && countItems(items, isWhole)*of >= len(items)*most
}

func isWhole(said string) bool {
	const leastWords = 4 // in either half
	if goesOn(said) {
		return false
	}
	for _, joint := range [...]string{".** ", ".* ", "._ ", "**: ", ":** ", "** — ", " → ", " -> ", ". ", "; "} {
		claim, sequel, found := strings.Cut(said, joint)
		if found && len(text.Words(claim)) >= leastWords && len(text.Words(sequel)) >= leastWords-1 {
			return true
		}
	}
	return false
}

func isNamedField(line string) bool {
	r, _ := splitField(line)
	return r != noRole && r != unnamed
}

// areFields reports whether at least half of the items open with a field's name.
func areFields(items []block) bool {
	named := 0
	for _, item := range items {
		if isNamedField(item.lines[0].text) {
			named++
		}
	}
	return named*2 >= len(items)
}
