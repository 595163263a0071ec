package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// Need is what a text must contain, ignoring case, for a pattern to match: the Stretch, all of All, and one of Any
// unless Any is empty. The zero value requires nothing. A Need rejects more texts than keywords do, but is too slow to
// compute in the hook.
type Need struct {
	Stretch
	All, Any []Need
}

// NeedOf returns a pattern's Need, or the zero Need if the pattern cannot be parsed.
func NeedOf(source string) Need {
	tree, err := syntax.Parse(withoutBacktracking(translate(source)), syntax.Perl)
	if err != nil {
		return Need{}
	}
	return needOf(tree)
}

// isMetBy reports whether a lower-case text has all that the Need requires.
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

// gap separates two parts of a pattern, so that their literals are not joined into one text.
const gap = "(?:.*)"

// withoutBacktracking rewrites the syntax that regexp/syntax cannot parse, without adding a requirement. The body of a
// positive lookaround is still required, but at any position.
func withoutBacktracking(source string) string {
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
			out.WriteString("(?:" + gap + "(?:" + withoutBacktracking(seen) + gap + ")")
		case strings.HasPrefix(source, "(?>"):
			size = len("(?>")
			out.WriteString("(?:")
		case strings.HasPrefix(source, `\k<`):
			size = max(size, strings.IndexByte(source, '>')+1)
			out.WriteString(gap)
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

// needOfSequence joins adjacent parts that have few spellings, because a longer text rejects more.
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
		// A \b before punctuation means that a letter or a digit comes right before it.
		if !isAlphanumeric(stretch.Text[0]) && strings.Contains(spelling, boundary+stretch.Text) {
			stretch.Opens = false
		}
		need.All = append(need.All, Need{Stretch: stretch})
	}
	return need
}

const maxSpellings = 4

// In a spelling, edge stands for whitespace, punctuation or either end of the text, and boundary stands for \b.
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

// members returns the spellings of a character class, given as pairs of first and last character.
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
