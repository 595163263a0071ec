package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// This file recognises the sections of a log that are not lessons: status notes, plans, options and descriptions.

// isStatusNote reports whether a section's heading names a status, a plan or a list of options, and the section
// describes no mistake. A long heading does not count: it is a sentence, in which those words mean something else.
func (p *parser) isStatusNote(s *readSection) bool {
	const longest = 4 // words, besides a remark in brackets
	h := readHeading(s.title)
	name, remark, _ := strings.Cut(h.title, " (")
	words := text.Words(name)
	if s.level <= 1 || h.numbered || len(words) == 0 || len(words) > longest || mentionsLessons(words) {
		return false
	}
	namesState := endsWithStatus(words) ||
		slices.ContainsFunc(text.Words(remark), text.List("snapshot requirements").Has)
	f, _ := p.sectionFields(s)
	return namesState && !f.hasContent() && len(s.children) == 0
}

func endsWithStatus(words []string) bool {
	for i := range words {
		if isStatusPhrase(strings.Join(words[i:], " ")) {
			return true
		}
	}
	return false
}

// isOption is true for "Option A: …".
func isOption(said string) bool {
	const longestLabel = 2
	label, _, labelled := strings.Cut(said, ":")
	words := text.Words(label)
	return labelled && len(words) == 2 && len(words[1]) <= longestLabel &&
		text.List("option opcao alternative alternativa").Has(words[0])
}

// onlyDescribes reports whether a section is a short heading over a few short items, with no warning or advice.
func onlyDescribes(h heading, s *readSection) bool {
	const longestTitle, longestFragment, fewest = 3, 80, 3
	if h.numbered || len(text.Words(h.title)) > longestTitle || len(s.blocks) < fewest {
		return false
	}
	all := h.title
	for _, b := range s.blocks {
		said := joinLines(b.lines)
		if b.kind != listItem || len(said) > longestFragment {
			return false
		}
		all += " " + said
	}
	words := text.Words(all)
	isKnownLanguage := text.IsASCII(strings.Join(words, ""))
	return isKnownLanguage && !slices.ContainsFunc(words, isAdviceWord)
}

// isEmptySection reports whether a section holds only a placeholder, perhaps after a note on what will go there.
func isEmptySection(s *readSection) bool {
	last := len(s.blocks) - 1
	return last >= 0 && last <= 1 && len(s.children) == 0 && isPlaceholder(joinLines(s.blocks[last].lines)) &&
		s.blocks[last].kind == paragraph && !s.opensWithProblem()
}

// isPlan reports whether a section lists open questions or phases of future work, and describes no mistake.
func (p *parser) isPlan(s *readSection) bool {
	const longest = 5 // words
	const questions = text.List("questions perguntas duvidas")
	const plans = text.List("plan plano strategy estrategia implementation implementacao rollout roadmap")
	words := text.Words(s.title)
	if s.level <= 1 || mentionsLessons(words) {
		return false
	}
	isShort := len(words) <= longest
	isPhased := slices.ContainsFunc(words, plans.Has) && slices.ContainsFunc(s.children, isPhase)
	isNamedSo := isShort && (isPhased || slices.ContainsFunc(words, questions.Has))
	return (isNamedSo || isPhase(s) && !p.hasLogName) && !p.describesMistake(s)
}

func isPhase(s *readSection) bool {
	words := append(text.Words(s.title), "", "")
	return text.List("phase step stage fase etapa passo").Has(words[0]) && strings.ContainsAny(words[1], digits)
}
