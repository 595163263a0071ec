package report

import (
	"bytes"
	"flag"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	unsafe "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// The seed is fixed unless -rapid.seed gives another; 0 is random.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

var hostile = []string{
	"`", "``", "|", "<b>", "<script>", "</p>", "[a](b)", "![", "*", "_", "a_b", "~~", "#", "&amp;", "&#60;", `\`,
	"\n", "\n\n# ", " ", "x", "https://a.bc", "www.a.bc", "a@b.cd", "@b.cd", "(", "\x1b[31m", "\u202e", "$",
}

// A viewer with every extension on, and raw HTML allowed, shows the text and nothing else.
func TestUsersTextStaysText(t *testing.T) {
	viewer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(unsafe.WithUnsafe()))
	ours := regexp.MustCompile(`</?code>|^<p>|</p>\n$`)
	bare := strings.NewReplacer("`", "", " ", "")
	check := func(t *rapid.T, s, written string) {
		var out strings.Builder
		if err := viewer.Convert([]byte("a "+written+" z"), &out); err != nil {
			t.Fatal(err)
		}
		shown := ours.ReplaceAllString(out.String(), "")
		same := bare.Replace(html.UnescapeString(shown)) == bare.Replace("a"+text.Line(s)+"z")
		if strings.ContainsAny(shown, "<\x1b\u202e") || !same {
			t.Fatalf("%q, written %q, shows as %q", s, written, out.String())
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			s := strings.Join(rapid.SliceOfN(rapid.SampledFrom(hostile), 1, 8).Draw(t, "text"), "")
			check(t, s, escape(s))
			check(t, s, code(s))
		}
	})
}

func TestPageIsSelfContainedAndEscaped(t *testing.T) {
	const attack = `<img src=x onerror=alert(1)>"'` + "```\n</pre>"
	r := &record.Record{
		Kind: record.Lesson, Project: attack, File: "/a/" + attack + ").md",
		Problem: text.Line(attack), Fix: text.Line(attack), Date: "2026-12-24",
	}
	g := &group.Group{
		ID: "g1", Records: []*record.Record{r}, Typical: r, Occurrences: []group.Occurrence{{Record: r}}, Count: 2,
		Projects: []string{attack}, Worthwhile: true, Candidate: true, Target: record.Test,
	}
	page, err := HTML(&snapshot.Snapshot{
		Frame:    snapshot.Frame{Today: "2026-12-25", Top: 5, Places: []string{attack}},
		Evidence: snapshot.Evidence{Records: g.Records},
		Groups:   []*group.Group{g},
		Warnings: []text.Warning{{File: attack, Message: attack}},
	}, "/a")
	found := regexp.MustCompile(`<img|<script|<link|https?:|url\(`).Find(
		bytes.Replace(page, []byte("<script>"+pageScript+"</script>"), nil, 1))
	if err != nil || found != nil || !strings.Contains(string(page), "&lt;img") {
		t.Errorf("%v: the page holds %q", err, found)
	}
}

func TestTrendNeedsEvidence(t *testing.T) {
	p := page{Snapshot: &snapshot.Snapshot{Frame: snapshot.Frame{Language: "en"}}}
	for want, counts := range map[string][3]int{
		"Too few": {4, 4, 0}, "Falling": {20, 12, 4}, "Rising": {20, 4, 12}, "No clear": {20, 9, 8},
	} {
		var weeks []group.Week
		for i := range 8 {
			weeks = append(weeks, group.Week{Total: counts[0], Repeats: counts[1+i/4]})
		}
		if got := p.trend(weeks); !strings.HasPrefix(got, want) {
			t.Errorf("%v: %s", counts, got)
		}
	}
}
