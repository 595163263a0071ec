package consult

import (
	"slices"

	"jardim/internal/base/parallel"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/propose"
)

// Outline is what a consultation would send, to be shown before it does.
type Outline struct {
	Rows                     []string // redacted, as they are sent
	Messages, Records, Lines int
	Questions, Tokens        int // guesses
	// Agreed is the consent to send these rows, and again those that were sent before.
	Agreed map[string]bool
}

// Outline says what would go to the model. An earlier record may also be sent again, beside a new one that is like it.
func (m State) Outline() Outline {
	o := Outline{Agreed: m.sentBefore()}
	for _, message := range slices.DeleteFunc(m.messages(), m.isRead) {
		o.Agreed[message.ID] = true
		o.Rows = append(o.Rows, messageRow(message.Words))
	}
	o.Messages = len(o.Rows)
	o.addPass(o.Rows, messagesAsked)
	// A first reading finds rules, which are then named, compared and drafted.
	o.Questions += min(o.Messages, 3)

	for _, r := range m.pendingRecords() {
		o.Agreed[r.ID] = true
		o.Rows = append(o.Rows, m.row(r))
	}
	records := o.Rows[o.Messages:]
	o.Records = len(records)
	o.addPass(records, rowsAsked)
	o.addPass(records[:len(records)/2], rowsAsked)
	o.addPass(records, subjectsAsked[ForMistakes])

	for _, s := range withoutCard(m.lineSubjects()) {
		o.Rows = append(o.Rows, lineRow(s.Line))
	}
	o.Lines = len(o.Rows) - o.Messages - o.Records
	o.addPass(o.Rows[o.Messages+o.Records:], subjectsAsked[ForLines])

	for _, q := range slices.Concat(m.drafting(Revising, withoutCard(m.ruleSubjects())), m.mending()) {
		o.Rows = append(o.Rows, q.Text)
		o.addPass([]string{q.Text}, 1)
	}
	const tokensOfWording = 1500
	o.Tokens += o.Questions * tokensOfWording
	return o
}

func (o *Outline) addPass(rows []string, perQuestion int) {
	const bytesInTenTokens, tokensOfLabel = 36, 4
	size := 0
	for _, row := range rows {
		size += len(row)
	}
	o.Tokens += size*10/bytesInTenTokens + len(rows)*tokensOfLabel
	o.Questions += (len(rows) + perQuestion - 1) / perQuestion
}

// sentBefore holds the ids of what the model has read. It has the instruction lines too, which do not change meanwhile.
func (m State) sentBefore() map[string]bool {
	ids := map[string]bool{}
	for id := range m.Opinions.Causes {
		ids[id] = true
	}
	for id := range m.Opinions.Readings {
		ids[id] = true
	}
	for _, line := range m.Lines {
		ids[line.ID()] = true
	}
	for _, r := range m.Records {
		// Any failed call may go back with a rule that missed it.
		ids[r.ID] = ids[r.ID] || r.Kind == record.Error || r.Kind == record.Standing
	}
	return ids
}

// pendingRecords returns those that will be asked about, each once.
func (m State) pendingRecords() []*record.Record {
	all := m.unnamed(m.entries())
	for _, u := range slices.Concat(m.openSets()...) {
		all = append(all, u.shown()...)
	}
	for _, s := range m.undrafted() {
		all = append(all, s.records...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(r *record.Record) bool {
		again := seen[r.ID]
		seen[r.ID] = true
		return again
	})
}

// Unread counts the messages and lessons that could be sent, and never were.
func Unread(s *snapshot.Snapshot) (messages, lessons int) {
	m := State{Snapshot: s, Opinions: s.Opinions}
	for _, g := range s.Groups {
		for _, r := range g.Records {
			if _, named := s.Opinions.Causes[r.ID]; r.Kind == record.Lesson && !named && !g.Ignored && m.maySend(r) {
				lessons++
			}
		}
	}
	unread := map[string]bool{}
	for i := range s.Messages {
		if each := &s.Messages[i]; !m.isRead(each) && m.maySendMessage(each) {
			unread[each.ID] = true
		}
	}
	return len(unread), lessons
}

// Tally counts what became of the model's drafts.
type Tally struct{ Proven, Returned, Dropped int }

// Tally proves every draft so far.
func (m State) Tally() (total Tally) {
	subjects := slices.Concat(m.lineSubjects(), m.ruleSubjects())
	for _, g := range m.Groups {
		subjects = append(subjects, subject{Subject: propose.Subject{Group: g, Card: g.Card}})
	}
	subjects = slices.DeleteFunc(subjects, func(s subject) bool { return s.Card == nil })
	proven := make([]int, len(subjects))
	parallel.For(len(subjects), func(i int) { proven[i] = len(m.Proposer.Proven(subjects[i].Subject)) })
	for i, s := range subjects {
		total.Proven += proven[i]
		total.Returned += s.Card.Returned
		total.Dropped += len(s.Card.Drafts) - proven[i]
	}
	return total
}
