package space

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"jardim/cluster/internal/vector"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// spaceOf reads texts written as "[project@]problem[ => fix][ !trap]". One that
// begins with "error: " is an error. Semicolons keep words from making pairs.
func spaceOf(written ...string) *Space {
	var records []*record.Record
	var texts []int
	var traps []string
	for i, s := range written {
		r := &record.Record{Kind: record.Lesson, Project: fmt.Sprint(i)}
		if project, rest, found := strings.Cut(s, "@"); found {
			r.Project, s = project, rest
		}
		if rest, found := strings.CutPrefix(s, "error: "); found {
			r.Kind, s = record.Error, rest
		}
		s, trap, _ := strings.Cut(s, " !")
		r.Problem, r.Fix, _ = strings.Cut(s, " => ")
		records = append(records, r)
		texts = append(texts, i)
		traps = append(traps, trap)
	}
	draft := Read(knowledge.OrBuiltIn(nil), records, texts)
	for i, trap := range traps {
		if trap != "" {
			draft.Vote(i, trap, 1, true)
		}
	}
	return draft.Weigh()
}

// similarity compares the first two texts, among the others.
func similarity(written ...string) float64 {
	s := spaceOf(written...)
	return float64(vector.Dot(s.Vectors[0], s.Vectors[1]))
}

func twice(text string) float64 { return similarity(text, text) }

func TestEachKindOfEvidenceHasItsPlace(t *testing.T) {
	var (
		oneWord    = twice("zebra")
		twoWords   = twice("zebra; girafa")
		threeWords = twice("zebra; girafa; lontra")
		sameWord   = twice("travou")
		everywhere = similarity(slices.Repeat([]string{"zebra"}, 9)...)
	)
	for _, c := range []struct {
		name              string
		below, got, above float64
	}{
		{"the fix counts, but less than the symptom", oneWord / 2, twice(" => zebra"), oneWord},
		{"an option counts on top of its word", oneWord, twice("--zebra"), threeWords},
		{"a trap counts for less than a word", oneWord / 4, twice(" !trap"), oneWord},
		{"two traps count against", 0, similarity("zebra !one", "zebra !other"), oneWord / 2},
		{"a part of a word counts a little", 0, similarity("zebrafish", "zebralight"), oneWord / 2},
		{"a pair adds less than a word", twoWords, twice("zebra girafa"), threeWords},
		{"a synonym is nearly the same word", sameWord / 2, similarity("travou", "hung"), sameWord},
		{"weak words count for little", 0, twice("erro; falha; arquivo; projeto"), oneWord / 2},
		{"a word of many texts proves less", oneWord / 2, everywhere, oneWord},
		{
			"a word of one text dilutes it, but less than a word of others",
			similarity("zebra; girafa", "zebra", "girafa"), similarity("zebra; girafa", "zebra"), oneWord,
		},
		{
			"a project's own word proves less, but something",
			everywhere / 3, similarity(slices.Repeat([]string{"zoo@zebra"}, 9)...), everywhere,
		},
	} {
		if c.got <= c.below || c.got >= c.above {
			t.Errorf("%s: %.3f is not between %.3f and %.3f", c.name, c.got, c.below, c.above)
		}
	}
}

// If the scale changed, a threshold in the user's settings would change its meaning.
func TestScale(t *testing.T) {
	// The words give 0.72 w² / (w²+20), with w = kind × 2√ln((2+200) / (2+prior)). The letters give the rest.
	for text, want := range map[string]float64{
		"zebra":  0.478,
		"travou": 0.526, // half as much again for the exact word
		"erro":   0.049, // its kind weighs 0.3
		"de":     0,
	} {
		if got := twice(text); math.Abs(got-want) > 0.002 {
			t.Errorf("%q twice: %.3f, want %.3f", text, got, want)
		}
	}
}

func TestAMisspellingCountsAsTheWord(t *testing.T) {
	if got := similarity("tamandua", "tamndua", "tamandua"); got < 0.4 {
		t.Errorf("similarity %.3f", got)
	}
}

func TestQuotes(t *testing.T) {
	for _, c := range []struct {
		lesson, failure string
		want            bool
	}{
		{"deu zebra girafa lontra ontem", "zebra girafa lontra", true},
		{"zebra girafa", "zebra girafa", false}, // too few words
		{"zebra girafa lontra", "zebra girafa lontra tucano", true},
		{"zebra girafa lontra", "zebra girafa lontra tucano bambu jacare capivara", false},
	} {
		if got := spaceOf(c.lesson, "error: "+c.failure).Quotes(0, 1); got != c.want {
			t.Errorf("%q quotes %q: %v", c.lesson, c.failure, got)
		}
	}
}

func TestSummary(t *testing.T) {
	s := spaceOf("zebra; tucano", "zebra; girafa; erro", "girafa; zebra; erro", "girafa; zebra; lontra")
	for _, c := range []struct {
		members []int
		typical int
		words   string
	}{
		{[]int{0, 1, 2, 3}, 1, "zebra girafa"}, // the earlier of two that tie, and no weak word
		{[]int{0, 3}, 0, "zebra"},
		{[]int{3}, 3, ""},
	} {
		typical, words := s.Summary(c.members)
		if typical != c.typical || strings.Join(words, " ") != c.words {
			t.Errorf("%v: text %d with %q", c.members, typical, words)
		}
	}
}
