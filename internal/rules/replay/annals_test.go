package replay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

func itself(s string) string { return s }

func passing(source string, texts ...string) (passed []string) {
	sieve := NewSieve(pattern.NeedOf(source))
	for at := range NewIndex(texts, itself).Passing(&sieve) {
		passed = append(passed, texts[at])
	}
	return passed
}

func TestASieveHoldsBackWhatCannotMatch(t *testing.T) {
	texts := []string{
		"git Push -f", "pushd /a", "ls", "7z a", `git add "-p"`, "git add .", `gh --base="main"`,
		`echo 'it'\''s'`, "sed a f > f", "make 2>&1",
	}
	for source, want := range map[string]string{
		`push`:                       "[git Push -f pushd /a]",
		`ls|git\s+push`:              "[git Push -f ls]",
		`7z`:                         "[7z a]",
		`; git push`:                 "[git Push -f]",
		`zap`:                        "[]",
		`git\s+add\s+-[ip]\b`:        `[git add "-p"]`,
		`(?<!x)git(?! add).*-f`:      "[git Push -f]",
		`--base=main`:                `[gh --base="main"]`,
		`(?i)PUSHD|(?>7z)\s++a(?=$)`: "[pushd /a 7z a]",
		`it's`:                       `[echo 'it'\''s']`,
		`\w's`:                       `[echo 'it'\''s']`,
		`git(?=.*-f)`:                "[git Push -f]",
		`(?<=push)d`:                 "[pushd /a]",
		`(?P<file>\w+) > (?P=file)`:  "[sed a f > f]",
		`\bpush\b`:                   "[git Push -f]",
		`(?:^|[\s;|])s(?:\W|$)`:      `[echo 'it'\''s']`,
		`\s+-(?:f|base|a)`:           `[git Push -f gh --base="main"]`,
		`(l)\1`:                      fmt.Sprint(texts),
	} {
		if got := fmt.Sprint(passing(source, texts...)); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestASieveAllowsForHowAWordWasTyped(t *testing.T) {
	for source, typed := range map[string]string{
		`\bimport os\b`: `printf 'x = 1\nimport os\n' > a.py`,
		`sort f >f`:     "sort f>f",
		`^jest\s`:       "npx jest@29 -u",
		`café com`:      "echo cafe\u0301 com leite",
		`git\b-c`:       "git-c",
	} {
		if passing(source, typed) == nil {
			t.Errorf("%s: %q was held back", source, typed)
		}
	}
}

func TestOnlyACommandsSieveHoldsBackAQuotedGlob(t *testing.T) {
	index := NewIndex([]string{"find -name *.go", "find -name '*.go'", "rg --glob=*.go", `rg --glob="*.go"`}, itself)
	need := pattern.NeedOf(`-name \*|--glob=\*`)
	if got := slices.Collect(index.Passing(new(NewCommandSieve(need)))); !slices.Equal(got, []int{0, 2}) {
		t.Errorf("as commands, %v passed", got)
	}
	if got := slices.Collect(index.Passing(new(NewSieve(need)))); len(got) != 4 {
		t.Errorf("as content, only %v passed", got)
	}
}

func TestASieveNeverHidesAMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	some := func(pieces []string, most int) (s string) {
		for range 1 + random.IntN(most) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	atoms := strings.Fields(`ab abc b+ c? | (?:ab|c) (a|bc)* [ab] [^a] \b (?!ab) (?=c) (?<=a) \s (?i:AB) é
		a{0,2} - = $ ' (?=.*ab) (?=c|-) (?=a(?!b))? (?<=ab) (?P<x>a|c)-(?P=x)
		> 2 \b \B \s+ \W [^\w-] (?:^|[\s;=]) ^`)
	matched := 0
	for range 30000 {
		source, typed := some(atoms, 4), some([]string{"a", "ab", "c", " ", "AB", "é", "-", "=", "'", ">", "2"}, 8)
		if pattern.New(source).Matches(typed) {
			matched++
			if passing(source, typed) == nil {
				t.Fatalf("%s matches %q, which was held back", source, typed)
			}
		}
	}
	if matched < 300 {
		t.Errorf("only %d matches were tried", matched)
	}
}

// search returns what a word matches, up to a limit, and how many chapters were opened for it.
func search(notes *Notes, word string, limit int, chapters ...string) (found []string, opened int32) {
	var count atomic.Int32
	var all []Chapter[string]
	for _, chapter := range chapters {
		all = append(all, Chapter[string]{Stamp: text.Hash(chapter), Items: func() []string {
			count.Add(1)
			return strings.Fields(chapter)
		}})
	}
	query := Query[string]{
		Stamp:   text.Hash(word),
		Sieve:   func() Sieve { return Sieve{} },
		Matches: func(item string) bool { return strings.HasPrefix(item, word) },
	}
	for chapter, at := range New("words", all, itself, notes).Matches(query) {
		found = append(found, strings.Fields(chapters[chapter])[at])
		if len(found) == limit {
			break
		}
	}
	return found, count.Load()
}

func TestOnlyWhatIsNewIsSearchedAgain(t *testing.T) {
	notes := &Notes{}
	for i, step := range []struct {
		word     string
		limit    int
		chapters []string
		want     []string
		opened   int32
	}{
		{"a", 1, []string{"b a1 a2", "a3"}, []string{"a1"}, 2},
		{"a", 1, []string{"b a1 a2", "a3"}, []string{"a1"}, 0},
		{"a", 9, []string{"b a1 a2", "a3"}, []string{"a1", "a2", "a3"}, 1},
		{"a", 9, []string{"b a1 a2", "a3"}, []string{"a1", "a2", "a3"}, 0},
		{"a", 9, []string{"a4", "a3", "b a1 a2"}, []string{"a4", "a3", "a1", "a2"}, 1},
		{"a", 9, []string{"b a1 a2 a5"}, []string{"a1", "a2", "a5"}, 1},
		{"b", 9, []string{"b a1 a2 a5"}, []string{"b"}, 1},
	} {
		notes = Recall(notes.Ledger())
		got, opened := search(notes, step.word, step.limit, step.chapters...)
		if !slices.Equal(got, step.want) || opened != step.opened {
			t.Errorf("run %d: found %v in %d chapters, want %v in %d", i, got, opened, step.want, step.opened)
		}
	}
}

func TestAnIndexKeepsPositionsAcrossItsBlocks(t *testing.T) {
	texts := slices.Repeat([]string{"git status"}, 2*textsInBlock+3)
	want := []int{0, textsInBlock - 1, textsInBlock, len(texts) - 1}
	for i, at := range want {
		texts[at] = []string{"GIT push", "git pull"}[i%2]
	}
	index := NewIndex(texts, func(text string) string { return text })
	sieve := NewSieve(pattern.NeedOf(`git (?:push|pull)`))
	if got := slices.Collect(index.Passing(&sieve)); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestATextThatHeldNothingIsNotReadAgain(t *testing.T) {
	notes := &Notes{}
	for i, step := range []struct {
		texts, want []string
		reads       int32
	}{
		{[]string{"b", "a1", "c"}, []string{"", "1", ""}, 3},
		{[]string{"b", "a1", "c"}, []string{"", "1", ""}, 1},
		{[]string{"a2", "c", "d", "a1"}, []string{"2", "", "", "1"}, 3},
		{[]string{"d", "b", "c"}, []string{"", "", ""}, 1},
	} {
		notes = Recall(notes.Ledger())
		var reads atomic.Int32
		gleaned := Glean(notes, "words", step.texts, itself, func(s string) (string, bool) {
			reads.Add(1)
			return strings.CutPrefix(s, "a")
		})
		var got []string
		for _, each := range step.texts {
			got = append(got, gleaned[each])
		}
		if !slices.Equal(got, step.want) || reads.Load() != step.reads {
			t.Errorf("run %d: got %q in %d reads, want %q in %d", i, got, reads.Load(), step.want, step.reads)
		}
	}
}
