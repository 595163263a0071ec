// Package consult writes the questions for the user's own model, and reads its answers. The next questions depend only
// on the evidence and the answers so far, so a consultation can stop at any point. It judges no rule: propose does.
package consult

import (
	"errors"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/propose"
)

// State is what a consultation is about.
type State struct {
	*snapshot.Snapshot
	// Opinions has the answers that came since the snapshot was made too.
	Opinions group.Opinions
	Proposer propose.Proposer
	Consent  Consent

	notYet map[string]bool // the corrections whose message is still to be read, by id
}

// Consent is what may be sent, besides that nothing of a withheld project is.
type Consent struct {
	// Agreed holds the ids of the records, messages and lines that the user agreed to. If it is nil, all may go.
	Agreed map[string]bool
	// OnlyRecords keeps back the messages, the instruction lines, and the calls that worked.
	OnlyRecords bool
}

func (c Consent) covers(id string) bool { return c.Agreed == nil || c.Agreed[id] }

func (m State) maySend(r *record.Record) bool {
	if r.Kind == record.Standing {
		return m.maySendFrom(r.Project) && (m.Consent.covers(r.ID) || m.Consent.covers(record.MessageID(r.Problem)))
	}
	return !m.Withheld[r.Project] && m.Consent.covers(r.ID)
}

// maySendFrom reports whether a project's messages and working calls may be sent.
func (m State) maySendFrom(project string) bool {
	return !m.Consent.OnlyRecords && !m.Withheld[project]
}

// Question is one batch of one pass.
type Question struct {
	Text string
	Pass Pass
	Rows int

	take func(answer reply, into *group.Opinions) error
}

// Pass is what a question asks for. The values are sections of the questions' files.
type Pass string

// The passes, in order.
const (
	Reading   Pass = "ditas"
	Naming    Pass = "causas"
	Splitting Pass = "grupos"
	// These ask for rules.
	ForStanding Pass = "regras"
	ForMistakes Pass = "erros"
	ForLines    Pass = "instrucoes"
	Revising    Pass = "revisoes"
	Mending     Pass = "consertos"
)

// key is the key of the JSON object that answers a pass.
func (p Pass) key() string {
	if p == Reading || p == Naming || p == Splitting {
		return string(p)
	}
	return "fichas"
}

// SideBySide is how many questions are asked at a time.
const SideBySide = 4

// Next returns questions that do not depend on each other's answers, or nil if none is left. A long history's newest
// messages go through every pass before the older ones are read.
func (m State) Next() []*Question {
	m.notYet = m.unreadCorrections()
	stages := [...]func() []*Question{
		m.readingNewest, m.naming, m.splitting, m.draftingForGroups, m.draftingForTheRest, m.mending, m.reading,
	}
	for _, stage := range stages {
		if questions := stage(); len(questions) > 0 {
			return questions
		}
	}
	return nil
}

// More returns the next questions of a pass that needs no new snapshot to go on, or nil.
func (m State) More(pass Pass) []*Question {
	switch pass {
	case Reading:
		return m.readingNewest()
	case Naming:
		m.notYet = m.unreadCorrections()
		return m.naming()
	}
	return nil
}

// Answered returns the opinions with an answer added. It takes all of the answer or none.
func (q *Question) Answered(before group.Opinions, answer []byte) (group.Opinions, error) {
	parsed, err := replyIn(text.Decode(answer), q.Pass.key())
	if err != nil {
		return before, err
	}
	after := before.Clone()
	if err := q.take(parsed, &after); err != nil {
		return before, err
	}
	return after, nil
}

// Again returns the question, with why its first answer was not taken.
func (q *Question) Again(cause error) string {
	return q.Text + "\nAn earlier answer was not taken: " + clean(cause.Error(), fixLimit) + "\n"
}

var errTooFew = errors.New("it leaves out more than half of what was asked")
