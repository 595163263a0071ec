package replay

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jardim/internal/rules/pattern"
)

func itself(s string) string { return s }

func anything(string) bool { return true }

func passing(source string, texts ...string) (passed []string) {
	for _, at := range newIndex(texts, itself).find(new(newFilter(pattern.NeedOf(source))), anything) {
		passed = append(passed, texts[at])
	}
	return passed
}

func TestAFilterHoldsBackWhatCannotMatch(t *testing.T) {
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

func TestAFilterAllowsForHowAWordWasTyped(t *testing.T) {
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

func TestOnlyACommandsFilterHoldsBackAQuotedGlob(t *testing.T) {
	index := newIndex([]string{"find -name *.go", "find -name '*.go'", "rg --glob=*.go", `rg --glob="*.go"`}, itself)
	need := pattern.NeedOf(`-name \*|--glob=\*`)
	if got := index.find(new(newCommandFilter(need)), anything); !slices.Equal(got, []int32{0, 2}) {
		t.Errorf("as commands, %v passed", got)
	}
	if got := index.find(new(newFilter(need)), anything); len(got) != 4 {
		t.Errorf("as content, only %v passed", got)
	}
}

func TestAFilterNeverHidesAMatch(t *testing.T) {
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

func TestAnIndexKeepsItsOrderAcrossBlocks(t *testing.T) {
	texts := slices.Repeat([]string{"git status"}, 2*textsInBlock+3)
	var want []string
	for i, at := range []int{0, textsInBlock - 1, textsInBlock, len(texts) - 1} {
		texts[at] = fmt.Sprint([]string{"GIT push ", "git pull "}[i%2], at)
		want = append(want, texts[at])
	}
	if got := passing(`git (?:push|pull)`, texts...); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestHasShellWord(t *testing.T) {
	for command, want := range map[string]bool{
		"jq": true, "a|jq .": true, "/usr/bin/jq .": true, "jquery; jq": true, "jquery": false, "./jq": false,
	} {
		if hasShellWord(command, "jq") != want {
			t.Errorf("%q: want %v", command, want)
		}
	}
}
