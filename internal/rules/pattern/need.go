package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// Need is what a text must hold, in some case, for a pattern to match it: its stretch,
// all of All, and one of Any if there are some. The zero value asks for nothing.
// It tells more than keywords do, and costs more than the hook can spend.
type Need struct {
	Stretch
	All, Any []Need
}

// NeedOf reads a pattern's need. One that it cannot read needs nothing.
func NeedOf(source string) Need {
	tree, err := syntax.Parse(relaxed(translate(source)), syntax.Perl)
	if err != nil {
		return Need{}
	}
	return needOf(tree)
}

// isMetBy takes a text in lower case.
func (n *Need) isMetBy(lower string) bool {
	if !n.IsIn(lower) {
		return false
	}
	for i := range n.All {
		if !n.All[i].isMetBy(lower) {
			return false
		}
	}
	for i := range n.Any {
		if n.Any[i].isMetBy(lower) {
			return true
		}
	}
	return n.Any == nil
}

// apart keeps what stands on its two sides from being taken for one text.
const apart = "(?:.*)"

// relaxed respells what only the backtracking engine knows, so that the pattern needs no more than it did.
// What a lookaround wants to see is needed too, though not where it stands.
func relaxed(source string) string {
	var out strings.Builder
	for source != "" {
		size := atomSize(source)
		switch {
		case text.HasAnyPrefix(source, "(?!", "(?<!"):
			size = groupSize(source)
			out.WriteString("(?:)")
		case text.HasAnyPrefix(source, "(?=", "(?<="):
			size = groupSize(source)
			_, seen, _ := strings.Cut(source[:size], "=")
			out.WriteString("(?:" + apart + "(?:" + relaxed(seen) + apart + ")")
		case strings.HasPrefix(source, "(?>"):
			size = len("(?>")
			out.WriteString("(?:")
		case strings.HasPrefix(source, `\k<`):
			size = max(size, strings.IndexByte(source, '>')+1)
			out.WriteString(apart)
		default:
			out.WriteString(source[:size])
		}
		source = source[size:]
	}
	return out.String()
}

func needOf(re *syntax.Regexp) Need {
	if texts := spellings(re); texts != nil {
		return oneOf(texts)
	}
	switch re.Op {
	case syntax.OpConcat:
		return needOfSequence(re.Sub)
	case syntax.OpAlternate:
		var need Need
		for _, branch := range re.Sub {
			need.Any = append(need.Any, needOf(branch))
		}
		return need
	case syntax.OpCapture, syntax.OpPlus:
		return needOf(re.Sub[0])
	default:
		return Need{}
	}
}

// needOfSequence joins the neighbours that have few spellings, since longer texts are rarer.
func needOfSequence(parts []*syntax.Regexp) (need Need) {
	run := []string{""}
	for _, part := range parts {
		texts := spellings(part)
		if joined := product(run, texts); joined != nil {
			run = joined
			continue
		}
		need.All = append(need.All, oneOf(run))
		run = texts
		if texts == nil {
			need.All = append(need.All, needOf(part))
			run = []string{""}
		}
	}
	need.All = append(need.All, oneOf(run))
	return need
}

func oneOf(texts []string) (need Need) {
	for _, each := range texts {
		need.Any = append(need.Any, needOfSpelling(each))
	}
	return need
}

func needOfSpelling(spelling string) (need Need) {
	for _, stretch := range (Stretch{Text: spelling}).Cut(edge + boundary) {
		// Before a sign, a boundary wants a word to end.
		if !isAlphanumeric(stretch.Text[0]) && strings.Contains(spelling, boundary+stretch.Text) {
			stretch.Opens = false
		}
		need.All = append(need.All, Need{Stretch: stretch})
	}
	return need
}

const maxSpellings = 4

// In a spelling, edge stands for blanks, signs or an end of the text, and boundary for \b.
const edge, boundary = "\x00", "\x01"

// spellings returns every text that a part matches, in lower case, or nil if there are many.
func spellings(re *syntax.Regexp) []string {
	switch re.Op {
	case syntax.OpLiteral:
		return []string{strings.ToLower(string(re.Rune))}
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpWordBoundary:
		return []string{boundary}
	case syntax.OpBeginText, syntax.OpEndText:
		return []string{edge}
	case syntax.OpCharClass:
		return members(re.Rune)
	case syntax.OpPlus:
		if texts := spellings(re.Sub[0]); slices.Equal(texts, []string{edge}) {
			return texts
		}
		return nil
	case syntax.OpConcat:
		all := []string{""}
		for _, part := range re.Sub {
			all = product(all, spellings(part))
		}
		return all
	case syntax.OpAlternate:
		return spellingsOfAny(re.Sub)
	default:
		return nil
	}
}

func spellingsOfAny(branches []*syntax.Regexp) (all []string) {
	for _, branch := range branches {
		texts := spellings(branch)
		all = slices.Compact(append(all, texts...))
		if texts == nil || len(all) > maxSpellings {
			return nil
		}
	}
	return all
}

// members takes a class as pairs of first and last character.
func members(ranges []rune) (all []string) {
	for pair := range slices.Chunk(ranges, 2) {
		if len(all)+int(pair[1]-pair[0]) >= maxSpellings {
			return edgeIfNoWord(ranges)
		}
		for member := pair[0]; member <= pair[1]; member++ {
			all = append(all, strings.ToLower(string(member)))
		}
	}
	return all
}

func edgeIfNoWord(ranges []rune) []string {
	for pair := range slices.Chunk(ranges, 2) {
		for member := pair[0]; member <= min(pair[1], 'z'); member++ {
			if isAlphanumeric(byte(member)) {
				return nil
			}
		}
	}
	return []string{edge}
}

func product(heads, tails []string) (all []string) {
	if len(heads)*len(tails) > maxSpellings {
		return nil
	}
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}
