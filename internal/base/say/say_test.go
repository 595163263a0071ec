package say

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestBothLanguagesTakeTheSameArguments(t *testing.T) {
	arguments := func(template string) []string {
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\d`).FindAllString(template, -1))))
	}
	lines := strings.Split(messages, "\n")
	for i, line := range lines {
		if !strings.HasPrefix(line, "[") {
			continue
		}
		if pt, en := lines[i+1], lines[i+2]; pt == "" || en == "" || en[0] == '[' || !slices.Equal(arguments(pt), arguments(en)) {
			t.Errorf("%s: %q and %q", line, pt, en)
		}
	}
	if got := Language("pt").T("count.licao", 1) + Language("en").T("remedy", "{0}"); got != "1 lição**Remedy:** {0}" {
		t.Errorf("got %q", got)
	}
}
