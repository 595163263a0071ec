package pattern

import (
	"flag"
	"regexp"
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
	pieces := []string{"ab", "ba", "a", "b", "aab", `\.`, ".", "|", "(", "(?:", ")", "?", "*", "+", "{0,2}", "{2}", "[ab]", `[\]a]`, `\b`, `\x61`, "^", "$", "(?i)", " "}
	rapid.Check(t, func(t *rapid.T) {
		for range 30 {
			source := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 7).Draw(t, "pattern"), "")
			reference, err := regexp.Compile(source)
			subject := rapid.StringOfN(rapid.SampledFrom([]rune("abAB. ")), 0, 8, -1).Draw(t, "subject")
			if err == nil && reference.MatchString(subject) && !Possible(source, subject) {
				t.Fatalf("%q matches %q, but needs %q", source, subject, New(source).keywords)
			}
		}
	})
}
