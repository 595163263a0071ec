package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// isTopic reports whether a section is a topic, such as "## Caching", with a lesson in each item. Otherwise its items
// are the parts of one lesson.
func isTopic(h heading, s *readSection, items []block) bool {
	const maxDeepTopicWords = 3
	if own, _ := takeDate(items[0].lines[0].text); own.found() || announcesLessons(h) {
		return true
	}
	if areConnected(items) {
		return false
	}
	if !h.numbered && hasOnlyLabels(s) && areIndependent(items) {
		return true
	}
	onlyItems := len(items) == len(s.blocks)
	if isLessonTitle(h, s) || !onlyItems && readHeading(s.title).date.found() {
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

// isLessonTitle reports whether a heading has an id such as "L-12", or is a sentence.
func isLessonTitle(h heading, s *readSection) bool {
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

// isLong reports whether an item is long enough to be a lesson.
func isLong(said string) bool {
	const minLesson = 60 // bytes
	return len(said) >= minLesson
}

// areConnected reports whether at least a third of the items continue the previous item.
func areConnected(items []block) bool {
	const oneIn = 3
	return countItems(items[1:], startsWithConnective)*oneIn >= len(items)
}

func startsWithConnective(said string) bool {
	words := append(text.Words(head(said, len("as a result "))), "", "")
	return isConnective(words[0]) || isConnective(words[0]+" "+words[1])
}

// hasOnlyLabels reports whether a section's paragraphs are only short labels for its lists.
func hasOnlyLabels(s *readSection) bool {
	const longestLabel = 160 // bytes
	return !slices.ContainsFunc(s.blocks, func(b block) bool {
		r, _ := splitField(b.lines[0].text)
		return b.kind == paragraph && (r.isContent() || len(joinLines(b.lines)) > longestLabel)
	})
}

// areIndependent reports whether most items have both a statement and its consequence, and none is a field.
func areIndependent(items []block) bool {
	const most, of = 3, 4
	return len(items) > 1 && countItems(items, isNamedField) == 0 &&
		countItems(items, hasTwoParts)*of >= len(items)*most
}

func hasTwoParts(said string) bool {
	const leastWords = 4 // in either half
	if startsWithConnective(said) {
		return false
	}
	for _, separator := range [...]string{".** ", ".* ", "._ ", "**: ", ":** ", "** — ", " → ", " -> ", ". ", "; "} {
		first, second, found := strings.Cut(said, separator)
		if found && len(text.Words(first)) >= leastWords && len(text.Words(second)) >= leastWords-1 {
			return true
		}
	}
	return false
}

func isNamedField(line string) bool {
	r, _ := splitField(line)
	return r != noRole && r != unknownLabel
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
