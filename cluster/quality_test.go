package cluster

import (
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

//go:embed testdata/lessons.txt
var labelledLessons string

// labelled is a made-up lesson with a label that identifies its mistake.
type labelled struct {
	*record.Record
	label    string // "-" if no other lesson is the same mistake
	language string
}

func readLabelled(t *testing.T) (rows []labelled) {
	t.Helper()
	for i, line := range strings.Split(labelledLessons, "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		cells := strings.Split(line, " | ")
		if len(cells) != 5 {
			t.Fatalf("line %d has %d cells, want 5", i+1, len(cells))
		}
		// Multiplying the index spreads neighbouring lines over the year.
		date := record.AddDays("2026-01-01", i*37%350)
		rows = append(rows, labelled{
			Record:   lesson(cells[2], date, cells[3], cells[4]),
			label:    cells[0],
			language: cells[1],
		})
	}
	return rows
}

// pairCount counts pairs of lessons: those in one group, those of one mistake, and those that are both.
type pairCount struct{ joined, same, right int }

func (c pairCount) precision() float64 { return float64(c.right) / float64(max(c.joined, 1)) }
func (c pairCount) recall() float64    { return float64(c.right) / float64(max(c.same, 1)) }
func (c pairCount) f1() float64        { return float64(2*c.right) / float64(max(c.joined+c.same, 1)) }

func (c pairCount) String() string {
	return fmt.Sprintf("precision %.3f (%d/%d), recall %.3f (%d/%d), F1 %.3f",
		c.precision(), c.right, c.joined, c.recall(), c.right, c.same, c.f1())
}

// countPairs groups all the rows at once, and counts by language; "across" is a pair of two languages.
func countPairs(rows []labelled) map[string]pairCount {
	var records []*record.Record
	for _, row := range rows {
		records = append(records, row.Record)
	}
	groupOf := map[string]*group.Group{}
	for _, g := range groupsOf(records, Options{}) {
		for _, r := range g.Records {
			groupOf[r.ID] = g
		}
	}
	counts := map[string]pairCount{}
	for i, a := range rows {
		for _, b := range rows[:i] {
			language := a.language
			if b.language != language {
				language = "across"
			}
			joined := groupOf[a.ID] == groupOf[b.ID]
			same := a.label == b.label && a.label != "-"
			counts[language] = counts[language].with(joined, same)
		}
	}
	return counts
}

func (c pairCount) with(joined, same bool) pairCount {
	if joined {
		c.joined++
	}
	if same {
		c.same++
	}
	if joined && same {
		c.right++
	}
	return c
}

// When grouping gets better, raise the figures: go test -v prints them.
func TestGroupingIsNoWorse(t *testing.T) {
	const margin = 0.06 // one pair of a language may be lost
	counts := countPairs(readLabelled(t))
	for _, measured := range []struct {
		language              string
		precision, recall, f1 float64
	}{
		{"pt", 0.947, 0.857, 0.900},
		{"en", 1, 0.722, 0.839},
		{"across", 1, 0.526, 0.690},
	} {
		got := counts[measured.language]
		t.Logf("%s: %v", measured.language, got)
		worse := got.precision() < measured.precision-margin ||
			got.recall() < measured.recall-margin ||
			got.f1() < measured.f1-margin
		if worse {
			t.Errorf("grouping got worse than %+v", measured)
		}
	}
}

// The catalogue alone nearly joins lessons about its traps, so too many of them would hide a broken similarity.
func TestLabelledLessonsAreMostlyOutsideTheCatalogue(t *testing.T) {
	rows := readLabelled(t)
	trapped := 0
	for _, row := range rows {
		if alone := groupsOf([]*record.Record{row.Record}, Options{}); alone[0].Named {
			trapped++
		}
	}
	t.Logf("the catalogue knows %d of %d lessons", trapped, len(rows))
	if trapped*5 > len(rows) {
		t.Error("that is over a fifth: add lessons on other subjects")
	}
}
