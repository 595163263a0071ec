package consult

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// withMessages returns a state whose messages are "note 0" and so on, the oldest first.
func withMessages(count int, records ...*record.Record) State {
	m := stateOf(records, group.Opinions{})
	for i := range count {
		words := fmt.Sprint("note ", i)
		m.Messages = append(m.Messages, record.Message{ID: record.MessageID(words), Words: words, Time: int64(i)})
	}
	return m
}

var batchName = regexp.MustCompile(`lote (L\w+)\n`)

func reading(q *Question, rules string) []byte {
	return fmt.Appendf(nil, `{"lote": %q, "ditas": [%s]}`, batchName.FindStringSubmatch(q.Text)[1], rules)
}

func TestTheNewestMessagesGoThroughEveryPassFirst(t *testing.T) {
	lesson := &record.Record{ID: "l1", Kind: record.Lesson, Problem: "x cause1"}
	m := withMessages(newestMessages+2*messagesAsked, lesson)
	if first := m.Next(); len(first) != 1 || !strings.Contains(first[0].Text, "\n1 \"note 3499\"") {
		t.Fatalf("%d questions, the first:\n%s", len(first), first[0].Text)
	}
	var passes []string
	for questions := m.Next(); questions != nil; questions = m.Next() {
		passes = append(passes, fmt.Sprint(questions[0].Pass, len(questions)))
		for _, q := range questions {
			answer := oracle(t, q)
			if q.Pass == Reading {
				answer = reading(q, "")
			}
			after, err := q.Answered(m.Opinions, answer)
			if err != nil {
				t.Fatal(err)
			}
			m.Opinions = after
		}
	}
	if got, want := strings.Join(passes, " "), "ditas1 ditas4 ditas4 ditas3 causas1 erros1 ditas2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnswersAboutMessages(t *testing.T) {
	m := withMessages(3)
	q := m.Next()[0]
	for answer, fault := range map[string]string{
		q.Text:                           `lote is "LOTE"`,
		`{"lote": "L0000", "ditas": []}`: `lote is "L0000"`,
		string(reading(q, `{"regra": "Water first.", "diz": [4]}`)): "message 4",
		string(reading(q, `{"regra": "rabcdef", "diz": [1]}`)):      `"rabcdef", which is not in the question`,
		string(reading(q, `{"diz": [1]}`)):                          "not in the question",
	} {
		if _, err := q.Answered(m.Opinions, []byte(answer)); !strings.Contains(fmt.Sprint(err), fault) {
			t.Errorf("%.60s: got %v, want %s", answer, err, fault)
		}
	}

	const rules = `{"regra": "Water first.", "diz": [1, 1], "dispensa": [2]}, {"regra": "water FIRST", "diz": [3]}`
	after, err := q.Answered(m.Opinions, reading(q, rules))
	of := func(n int) group.Reading { return after.Readings[m.Messages[n].ID] }
	if err != nil || len(after.Standing) != 1 || len(of(2).States) != 1 || of(0).States[0] != of(1).Waives[0] {
		t.Errorf("got %v, %v", after, err)
	}
}

func TestAWordingFromAWithheldProjectIsNotSent(t *testing.T) {
	m := withMessages(3)
	m.Messages[0].Project, m.Withheld = "bank", map[string]bool{"bank": true}
	states := group.Reading{States: []string{"r111111"}}
	m.Opinions = group.Opinions{
		Readings: map[string]group.Reading{m.Messages[0].ID: states, m.Messages[1].ID: states},
		Standing: map[string]string{"r111111": "Lock the vault."},
	}
	if q := m.Next()[0].Text; strings.Contains(q, "vault") || !strings.Contains(q, `r11111 "note 1"`) {
		t.Error(q)
	}
}
