package knowledge

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for s, want := range map[string]string{
		"":                         "^",
		"Não, AÇÃO":                "^ nao ^ acao ^",
		"don’t run a.py: it's bad": "^ dont run a py ^ its bad ^",
		"rm -rf (--force) yt-dlp":  "^ rm -rf --force yt dlp ^",
		"a - b -- c":               "^ a b c ^",
		"why?! so…\n\nok":          "^ why ? ^ so ^ ok ^",
	} {
		if got := strings.Join(splitWords(s), " "); got != want {
			t.Errorf("%q: got %q, want %q", s, got, want)
		}
	}
}

func TestTheLanguage(t *testing.T) {
	for _, c := range []struct{ cue, matches, misses string }{
		{"porta ocupada", "a PORTA ocupada", "porta já ocupada"},
		{"porta ocupada", "porta-ocupada", "porta, ocupada"},
		{"porta ~ ocupad*", "porta 1 2, 3 4 ocupadas", "porta 1 2 3 4 5 ocupada"},
		{"nao era/foi isso", "não foi isso", "não é isso"},
		{"trav*", "travou", "trapo"},
		{"^ errado", "ok, errado de novo", "nada errado"},
		{"errado $", "tá errado. refaz", "errado mesmo"},
		{"a|b + c + !e", "c b", "b c e"},
		{"a + c", "c a", "a"},
		{"yt-dlp", "o yt-dlp", "yt"},
		{"push --force", "git push --force", "push force"},
	} {
		var set cueSet[int]
		if err := set.Add(c.cue, 1); err != nil {
			t.Fatal(err)
		}
		if len(set.Find(splitWords(c.matches))) != 1 {
			t.Errorf("%q misses %q", c.cue, c.matches)
		}
		if len(set.Find(splitWords(c.misses))) != 0 {
			t.Errorf("%q matches %q", c.cue, c.misses)
		}
	}
}

func TestHitsComeInTheOrderOfTheCues(t *testing.T) {
	var set cueSet[string]
	for _, cue := range []string{"dois", "zero", "um"} {
		if err := set.Add(cue, cue); err != nil {
			t.Fatal(err)
		}
	}
	got := set.Find(splitWords("um dois um"))
	if want := []cueHit[string]{{"dois", 2}, {"um", 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFaults(t *testing.T) {
	for cue, want := range map[string]string{
		"!a":  `cue "!a": it has only vetoes`,
		"a|~": `cue "a|~": an alternative has no word`,
		"ab*": `cue "ab*": "ab*" must be one word, with 3 letters or more before a *`,
	} {
		var set cueSet[int]
		if err := set.Add(cue, 1); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
