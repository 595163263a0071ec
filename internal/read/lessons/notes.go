package lessons

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// What a log holds besides lessons: notes of where the work stands, options being weighed, and descriptions.

// isStatusNote is true of a section that its heading calls a state, a plan or a list of options, and that tells of no
// mistake. A long heading is a sentence, in which those words mean something else.
func (p *parser) isStatusNote(s *section) bool {
	const longest = 4 // words, besides a remark in brackets
	h := readHeading(s.title)
	name, remark, _ := strings.Cut(h.title, " (")
	words := text.Words(name)
	if s.level <= 1 || h.numbered || len(words) == 0 || len(words) > longest || speaksOfLessons(words) {
		return false
	}
	namesState := endsWithStatus(words) ||
		slices.ContainsFunc(text.Words(remark), text.List("snapshot requirements").Has)
	f, _ := p.gather(s)
	return namesState && !f.tell() && len(s.children) == 0
}

func endsWithStatus(words []string) bool {
	for i := range words {
		if isStatusPhrase(strings.Join(words[i:], " ")) {
			return true
		}
	}
	return false
}

// isOption is true of "Option A: …".
func isOption(said string) bool {
	const longestLabel = 2
	label, _, labelled := strings.Cut(said, ":")
	words := text.Words(label)
	return labelled && len(words) == 2 && len(words[1]) <= longestLabel &&
		text.List("option opcao alternative alternativa").Has(words[0])
}

// onlyDescribes is true of a short heading over a few fragments, none of which warns or advises.
func onlyDescribes(h heading, s *section) bool {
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

// isOnlyAHeading is true of a section that holds a quoted remark on what will go there, and a placeholder.
func isOnlyAHeading(s *section) bool {
	last := len(s.blocks) - 1
	return last >= 0 && last <= 1 && len(s.children) == 0 && isPlaceholder(joinLines(s.blocks[last].lines)) &&
		s.blocks[last].kind == paragraph && !s.opensWithProblem()
}

// isPlan is true of a section of open questions, or one that lays out the phases of work still to do, unless it tells
// of a mistake.
func (p *parser) isPlan(s *section) bool {
	const longest = 5 // words
	const questions = text.List("questions perguntas duvidas")
	const plans = text.List("plan plano strategy estrategia implementation implementacao rollout roadmap")
	words := text.Words(s.title)
	if s.level <= 1 || speaksOfLessons(words) {
		return false
	}
	isShort := len(words) <= longest
	isPhased := slices.ContainsFunc(words, plans.Has) && slices.ContainsFunc(s.children, isPhase)
	isNamedSo := isShort && (isPhased || slices.ContainsFunc(words, questions.Has))
	return (isNamedSo || isPhase(s) && !p.isNamedALog) && !p.tellsOfAMistake(s)
}

func isPhase(s *section) bool {
	words := append(text.Words(s.title), "", "")
	return text.List("phase step stage fase etapa passo").Has(words[0]) && strings.ContainsAny(words[1], digits)
}
