// Package consult writes the questions for the user's own model, and reads its answers. The next question depends only
// on the groups and the answers so far, so a consultation can stop at any point.
package consult

import (
	"errors"
	"maps"
	"slices"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

// State is what a consultation is about.
type State struct {
	Groups   []*group.Group // ranked, and made with the opinions
	Opinions group.Opinions
	Language say.Language
	MaySend  func(*record.Record) bool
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

// The passes, in order. Each answer is a JSON object with its pass as the key.
const (
	Naming    Pass = "causas"
	Splitting Pass = "grupos"
	Advising  Pass = "fichas"
)

// Next returns the next question, or nil if none is left.
func (m State) Next() *Question {
	for _, pass := range [...]func() *Question{m.naming, m.splitting, m.advising} {
		if q := pass(); q != nil {
			return q
		}
	}
	return nil
}

// Answered returns the opinions with an answer added. It takes all of the answer or none.
func (q *Question) Answered(before group.Opinions, answer []byte) (group.Opinions, error) {
	parsed, err := replyIn(text.Decode(answer), q.Pass)
	if err != nil {
		return before, err
	}
	after := group.Opinions{
		Causes: map[string]string{}, Parts: slices.Clone(before.Parts), Cards: slices.Clone(before.Cards),
	}
	maps.Copy(after.Causes, before.Causes)
	if err := q.take(parsed, &after); err != nil {
		return before, err
	}
	return after, nil
}

var errTooFew = errors.New("it leaves out more than half of what was asked")

// Pending returns the records that will be asked about. An earlier lesson or correction may also be sent again, beside
// a new one that is like it.
func (m State) Pending() (all []*record.Record) {
	all = m.unnamed()
	for _, set := range m.openSets() {
		for _, unit := range set {
			all = append(all, unit.shown()...)
		}
	}
	for _, g := range m.withoutCard() {
		all = append(all, m.sample(g)...)
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(r *record.Record) bool {
		again := seen[r.ID]
		seen[r.ID] = true
		return again
	})
}

// IsProse is true of the records that the model groups. Errors, and corrections about a failing check, are grouped by
// signature.
func IsProse(r *record.Record) bool {
	return r.Kind == record.Lesson || r.Kind == record.Correction && !r.SkippedCheck()
}

// rowsOf returns the lessons and corrections of a group that may be sent.
func (m State) rowsOf(g *group.Group) []*record.Record {
	if g.Ignored {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.Records), func(r *record.Record) bool {
		return !IsProse(r) || !m.MaySend(r)
	})
}
