package say

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestBothLanguagesTakeTheSameArguments(t *testing.T) {
	arguments := func(template string) []string {
		used := regexp.MustCompile(`\{\d`).FindAllString(template, -1)
		return slices.Compact(slices.Sorted(slices.Values(used)))
	}
	isKey := regexp.MustCompile(`^\[[\w.:-]+\]$`).MatchString
	all := files()
	lines := strings.Split(strings.Join(all[:], "\n"), "\n")
	for i, line := range lines {
		if !isKey(line) {
			continue
		}
		pt, en := lines[i+1], lines[i+2]
		if pt == "" || en == "" || isKey(en) || !slices.Equal(arguments(pt), arguments(en)) {
			t.Errorf("%s: %q and %q", line, pt, en)
		}
	}
	got := Language("pt").T("count.licao", 1) + Language("en").T("remedy", "{0}")
	if got != "1 lição**Remedy:** {0}" {
		t.Errorf("got %q", got)
	}
}

func TestPlural(t *testing.T) {
	for n, want := range map[int]string{0: "0 lessons", 1: "1 lesson", 11: "11 lessons"} {
		if got := Language("en").T("count.licao", n); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDay(t *testing.T) {
	for date, want := range map[string]string{"2026-02-06": "6 fev", "2025-12-31": "31 dez 2025", "": "sem data"} {
		if got := Language("pt").Day(date, "2026-03-01"); got != want {
			t.Errorf("%q: got %q, want %q", date, got, want)
		}
	}
}

func TestDetect(t *testing.T) {
	for prose, want := range map[string]Language{
		"Não use o npm, que é lento.":        Portuguese,
		"| data | o que quebrou |":           Portuguese,
		"What broke was the export.":         English,
		"no `grep -o -e x` on example.com/o": English,
		"npm install":                        "",
	} {
		if got := Detect(prose); got != want {
			t.Errorf("%q: got %q, want %q", prose, got, want)
		}
	}
}
