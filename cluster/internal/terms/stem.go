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

// stem tries both languages and keeps the shorter: a Portuguese lesson is full
// of English words, and the same word must always give the same stem.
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

// withAccents gives Snowball back the accents that its Portuguese suffixes need,
// so that a word stems alike with and without them.
func withAccents(folded string) string {
	for _, ending := range endings {
		if root, found := strings.CutSuffix(folded, ending.folded); found {
			return root + ending.accented
		}
	}
	return folded
}
