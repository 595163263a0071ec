package pattern

import (
	"flag"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The seed is fixed unless -rapid.seed gives another; 0 is random.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

// The keywords only save time: they must never hide a match.
func TestKeywordsNeverHideAMatch(t *testing.T) {
	pieces := []string{
		"ab", "ba", "a", "b", "aab", `\.`, ".", "|", "(", "(?:", ")", "?", "*", "+", "{0,2}", "{2}",
		"[ab]", `[\]a]`, `\b`, `\x61`, "^", "$", "(?i)", " ",
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 7).Draw(t, "pattern"), "")
			reference, err := regexp.Compile(source)
			subject := rapid.StringOfN(rapid.SampledFrom([]rune("abAB. ")), 0, 8, -1).Draw(t, "subject")
			if err == nil && reference.MatchString(subject) && !Possible(source, subject) {
				t.Fatalf("%q matches %q, but needs %q", source, subject, New(source).keywords.words)
			}
		}
	})
}

func TestScreeningChangesNoMatch(t *testing.T) {
	pieces := []string{
		"ab", "A", "b", " ", "|", "(?:a|b )", "(?P<n>a|b)", "(?P=n)", "(?=.*b)", "(?!a)", "(?<=a)", "(?i:B)",
		"?", "*", "+", "[ab]", `\b`, `\s`, "^", "$",
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			plain := New(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 5).Draw(t, "pattern"), ""))
			subject := rapid.StringOfN(rapid.SampledFrom([]rune("abAB ")), 0, 8, -1).Draw(t, "subject")
			if got, want := plain.Screened().Matches(subject), plain.Matches(subject); got != want {
				t.Fatalf("%q in %q: got %v, want %v", plain.Source, subject, got, want)
			}
		}
	})
}

func TestAScreenedPatternKnowsMoreThanItsKeywords(t *testing.T) {
	plain := New(`sort (?=.* > )`)
	if !plain.MayMatch("sort a 2>b") || plain.Screened().MayMatch("sort a 2>b") {
		t.Error("only the screened pattern should miss the lookahead's text")
	}
}

func TestKeywords(t *testing.T) {
	for source, want := range map[string][]string{
		`\bgit\s+push\b`:    {"push"},
		`git push`:          {"git push"},
		`a\.out`:            {"a.out"},
		`colou?r`:           {"colo"},
		`ab+cd`:             {"ab"},
		`ab+?cde`:           {"cde"},
		`npm|yarn`:          {"npm", "yarn"},
		`go (?:build|test)`: {"build", "test"},
		`cargo (build|t)`:   {"cargo "},
		`(sudo )?rm`:        {"rm"},
		`rm(?!.*--dry-run)`: {"rm"},
		`(?<!timeout )curl`: {"curl"},
		`[abc]{2}de`:        {"de"},
		`npm|.`:             nil,
		`a`:                 nil,
		`abc\x41`:           nil,
		`(?P<name>abc)`:     nil,
		`abc[`:              nil,
		`abc)`:              nil,
		`(?i)abc`:           nil,
	} {
		if got := New(source).Keywords(); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", source, got, want)
		}
	}
}

func TestPossibleIgnoresCaseWhenThePatternDoes(t *testing.T) {
	if !Possible(`(?i)Drop`, "dROP") || Possible(`(?i)Drop`, "ls") || Possible(`Drop`, "drop") {
		t.Error("only (?i) should ignore case, and it should still need its word")
	}
}

func TestTranslate(t *testing.T) {
	for python, want := range map[string]string{
		`a\Z`:            `a\z`,
		`a\\Z`:           `a\\Z`,
		`(?P<n>a)(?P=n)`: `(?<n>a)\k<n>`,
		`(?u)a{,2}`:      `(?:)a{0,2}`,
		`a[*+]++`:        `a(?>[*+]+)`,
		`x(a(b)c)*+`:     `x(?>(a(b)c)*)`,
		`a+?`:            `a+?`,
	} {
		if got := translate(python); got != want {
			t.Errorf("%s: got %s, want %s", python, got, want)
		}
	}
}

func TestFindCountsBytes(t *testing.T) {
	for _, c := range []struct {
		source, subject string
		limit           int
		want            []Match
	}{
		{`a(b)`, "ab ab", -1, []Match{{0, 2, 1, 2}, {3, 5, 4, 5}}},
		{`ab`, "ab ab", 1, []Match{{0, 2}}},
		{`\w+`, "pé ação", -1, []Match{{0, 3}, {4, 10}}},
		{`(?<=é)x`, "éx éx", 1, []Match{{2, 3}}},
		{`ab`, "ba", -1, nil},
	} {
		got, err := New(c.source).Find(c.subject, c.limit)
		if err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s in %q: got %v, %v, want %v", c.source, c.subject, got, err, c.want)
		}
	}
}

func TestGroupIsTheFirstThatCaptured(t *testing.T) {
	found, err := New(`(a)|(b)`).Find("xb", 1)
	if err != nil || len(found) != 1 || found[0].Group("xb") != "b" {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestABrokenPatternSaysSo(t *testing.T) {
	broken := New(`(`)
	_, err := broken.Find("a", 1)
	if err == nil || broken.Check() == nil || broken.Matches("(") {
		t.Error("an open group was accepted")
	}
}
