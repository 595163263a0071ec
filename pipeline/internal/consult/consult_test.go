package consult

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"jardim/cluster"
	"jardim/internal/base/say"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/propose"
)

func stateOf(records []*record.Record, opinions group.Opinions) State {
	groups, _ := cluster.Group(records, cluster.Options{Opinions: opinions})
	found := &snapshot.Snapshot{Groups: cluster.Rank(groups, nil, nil, "2026-01-01")}
	found.Records, found.Opinions, found.Language = records, opinions, say.English
	return State{Snapshot: found, Opinions: opinions, Proposer: propose.After(found)}
}

// lessons are alike in their words, and differ in the cause that the oracle reads off them.
func lessons(count, causes int, random *rand.Rand) (all []*record.Record) {
	for n := range count {
		all = append(all, &record.Record{
			ID: record.NewID(record.Lesson, random.Uint64()), Kind: record.Lesson, Line: n, Project: fmt.Sprint("p", n),
			Problem: fmt.Sprintf("the build broke cause%d", random.IntN(causes)),
		})
	}
	return all
}

var labelled = regexp.MustCompile(`(?m)^(\w+) ".*(cause\d+)`)

// oracle names everything alike, which leaves all the work to the second pass.
func oracle(t *testing.T, q *Question) []byte {
	answer := reply{Causes: map[string]string{}, Groups: []joined{}, Cards: map[string]*writtenCard{}}
	byCause := map[string][]string{}
	for _, row := range labelled.FindAllStringSubmatch(q.Text, -1) {
		answer.Causes[row[1]] = "broken build"
		answer.Cards[row[1]] = &writtenCard{Title: row[2], Remedy: "Mend it."}
		byCause[row[2]] = append(byCause[row[2]], row[1])
	}
	for _, members := range byCause {
		answer.Groups = append(answer.Groups, joined{members})
	}
	encoded, err := json.Marshal(answer)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestAConsultationEndsWithTheModelsGroups(t *testing.T) {
	for seed, size := range [][2]int{{2, 1}, {30, 6}, {400, 20}} {
		records := lessons(size[0], size[1], rand.New(rand.NewPCG(uint64(seed), 1)))
		m := stateOf(records, group.Opinions{})
		for asked := 0; m.Next() != nil; asked++ {
			q := m.Next()[0]
			after, err := q.Answered(m.Opinions, oracle(t, q))
			if err != nil || q.Rows > rowsAsked || asked > 20 {
				t.Fatalf("%v: question %d, of %d rows: %v", size, asked, q.Rows, err)
			}
			m = stateOf(records, after)
		}
		if len(m.Groups) != size[1] {
			t.Errorf("%v: %d groups", size, len(m.Groups))
		}
		for _, g := range m.Groups {
			if g.Count > 1 && !strings.HasSuffix(g.Typical.Problem, g.Card.Title) {
				t.Errorf("%v: %q has the card %q", size, g.Typical.Problem, g.Card.Title)
			}
		}
	}
}

func TestAnswers(t *testing.T) {
	records := lessons(3, 1, rand.New(rand.NewPCG(1, 1)))
	ids := strings.NewReplacer("@A", records[0].ID[:6], "@B", records[1].ID[:6])
	named := group.Opinions{Causes: map[string]string{records[0].ID: "x", records[1].ID: "x", records[2].ID: "x"}}
	for _, c := range []struct {
		before        group.Opinions
		answer, fault string
	}{
		{answer: "\ufeffI {think}:\n```\n" + `{"causas": {"@A": "x", "@B": "-"}}` + "\n```\nDone {}"},
		{answer: `{"causas": {"ID": "x"}} then {"causas": {"@A": "x", "@B": "y"}}`},
		{answer: `{"causas": {"@A": "x"}}`, fault: "more than half"},
		{answer: `{"causas": {"@A": "x", "@B": "y"`, fault: "no whole JSON object"},
		{answer: `{"causas": null}`, fault: "no whole JSON object"},
		{answer: `{"causas": ["@A"]}`, fault: "causas has a JSON array"},
		{answer: `{"causas": {"@A": "x", "@B": "x", "l0": "x"}}`, fault: `"l0", which is not in the question`},
		{before: named, answer: `{"grupos": []}`},
		{before: named, answer: `{"grupos": [{"ids": ["@A", "@B"]}, {"ids": ["@B"]}]}`, fault: "two places"},
		{before: named, answer: `{"grupos": [{"rows": ["@A", "@B"]}]}`, fault: "no ids"},
	} {
		after, err := stateOf(records, c.before).Next()[0].Answered(c.before, []byte(ids.Replace(c.answer)))
		changed := fmt.Sprint(after) != fmt.Sprint(c.before)
		if changed != (c.fault == "") || c.fault != "" && !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%s: got %v, %v", c.answer, after, err)
		}
	}
}

func TestARowCannotPoseAsAnother(t *testing.T) {
	got := State{}.row(&record.Record{Kind: record.Lesson, Problem: "a\"\nl00000 \"b", Fix: "c"})
	if want := `"a\" l00000 \"b" => "c"`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestQuestionsSideBySideMayBeAnsweredInAnyOrder(t *testing.T) {
	records := lessons(600, 60, rand.New(rand.NewPCG(7, 1)))
	opinions := group.Opinions{}.Clone()
	for i, r := range records {
		r.Problem = fmt.Sprintf("w%x %s", i*7919, r.Problem[len("the build broke "):])
		opinions.Causes[r.ID] = strings.Fields(r.Problem)[1]
	}
	questions := stateOf(records, opinions).Next()
	for _, q := range slices.Backward(questions) {
		var err error
		opinions, err = q.Answered(opinions, oracle(t, q))
		if err != nil || q.Pass != Splitting {
			t.Fatal(q.Pass, err)
		}
	}
	if groups := stateOf(records, opinions).Groups; len(questions) < 2 || len(groups) != 60 {
		t.Errorf("%d questions gave %d groups", len(questions), len(groups))
	}
}

func TestBothLanguagesHaveTheSameSections(t *testing.T) {
	heading := regexp.MustCompile(`(?m)^== \w+$`)
	if pt, en := heading.FindAllString(inPortuguese, -1), heading.FindAllString(inEnglish, -1); !slices.Equal(pt, en) {
		t.Errorf("%q and %q", pt, en)
	}
}
