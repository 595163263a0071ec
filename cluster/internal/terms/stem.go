package terms

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/portuguese"

	"jardim/internal/base/text"
)

const (
	shortestStem = 3
	longestStem  = 7
)

// stem returns the shorter of a word's Portuguese and English stems. Portuguese lessons contain many English words,
// and a word must always give the same stem.
func stem(folded string) string {
	pt := snowballstem.NewEnv(withAccents(folded))
	portuguese.Stem(pt)
	en := snowballstem.NewEnv(folded)
	english.Stem(en)

	best := text.Fold(pt.Current())
	if len(en.Current()) < len(best) {
		best = en.Current()
	}
	if len(best) < shortestStem {
		best = folded
	}
	if runes := []rune(best); len(runes) > longestStem {
		return string(runes[:longestStem])
	}
	return best
}

var endings = [...]struct{ folded, accented string }{
	{"coes", "ções"}, {"cao", "ção"}, {"oes", "ões"},
	{"avel", "ável"}, {"ivel", "ível"}, {"aveis", "ável"}, {"iveis", "ível"},
	{"encia", "ência"}, {"encias", "ências"}, {"ancia", "ância"},
}

// withAccents restores the accents that Snowball's Portuguese suffixes need, so that a word has the same stem with
// and without accents.
func withAccents(folded string) string {
	for _, ending := range endings {
		if root, found := strings.CutSuffix(folded, ending.folded); found {
			return root + ending.accented
		}
	}
	return folded
}
