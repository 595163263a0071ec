package consult

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const (
	// Batch is about how many rows a question has.
	Batch      = 120
	namesShown = 1500
	nameLimit  = 80
)

// unnamed returns the records with no cause yet. A group's are adjacent, so that they are likelier to get one name.
func (m State) unnamed() (rows []*record.Record) {
	for _, g := range m.Groups {
		for _, r := range m.rowsOf(g) {
			if _, named := m.Opinions.Causes[r.ID]; !named {
				rows = append(rows, r)
			}
		}
	}
	return rows
}

// naming asks for each row's cause in a few words.
func (m State) naming() *Question {
	rows := m.unnamed()
	if len(rows) == 0 {
		return nil
	}
	rows = rows[:min(len(rows), Batch)]
	p := newQuestionText(m.Language, Naming)
	if names := m.namesSoFar(); len(names) > 0 {
		p.heading("nomes")
		for _, name := range names {
			p.line(quoted(name))
		}
	}
	p.heading("linhas")
	asked := labels[*record.Record]{}
	for _, r := range rows {
		p.line(asked.add(r.ID, r), Row(r))
	}
	take := func(answer reply, into *group.Opinions) error {
		for _, label := range slices.Sorted(maps.Keys(answer.Causes)) {
			r, err := asked.find(label)
			if err != nil {
				return err
			}
			into.Causes[r.ID] = causeName(answer.Causes[label])
		}
		if len(answer.Causes)*2 < len(rows) {
			return errTooFew
		}
		return nil
	}
	return &Question{Text: p.String(), Pass: Naming, Rows: len(rows), take: take}
}

// causeName normalises a name. It is "" for "-", which the model answers for what is no mistake.
func causeName(said string) string {
	if len(text.Words(said)) == 0 {
		return ""
	}
	return strings.ToLower(clean(said, nameLimit))
}

// namesSoFar returns the commonest, in alphabetical order. The name of a row that may not be sent is not sent either.
func (m State) namesSoFar() []string {
	uses := map[string]int{}
	for _, g := range m.Groups {
		for _, r := range m.rowsOf(g) {
			uses[m.Opinions.Causes[r.ID]]++
		}
	}
	delete(uses, "")
	names := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b))
	})
	return slices.Sorted(slices.Values(names[:min(len(names), namesShown)]))
}
