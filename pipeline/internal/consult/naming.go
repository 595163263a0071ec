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
	rowsAsked  = 120 // about, in one question
	namesShown = 1500
	nameLimit  = 80
)

// unnamed returns the rows with no cause yet. The standing rules come first, so that one question has them all.
func (m State) unnamed(entries []entry) (rows []*record.Record) {
	var others []*record.Record
	for _, each := range entries {
		switch _, named := m.Opinions.Causes[each.ID]; {
		case named:
		case each.Kind == record.Standing:
			rows = append(rows, each.Record)
		default:
			others = append(others, each.Record)
		}
	}
	return append(rows, others...)
}

// naming asks for each row's cause in a few words. It returns one question, since each needs the names before it.
func (m State) naming() []*Question {
	entries := m.entries()
	rows := m.unnamed(entries)
	if len(rows) == 0 {
		return nil
	}
	rows = rows[:min(len(rows), rowsAsked)]
	p := newQuestionText(m.Language, Naming)
	if names := m.namesOf(entries); len(names) > 0 {
		p.heading("nomes")
		for _, name := range names {
			p.line(quoted(name))
		}
	}
	p.heading("linhas")
	asked := labels[*record.Record]{}
	for _, r := range rows {
		p.line(asked.add(r.ID, r), m.row(r))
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
	return []*Question{{Text: p.String(), Pass: Naming, Rows: len(rows), take: take}}
}

// causeName normalises a name. It is "" for "-", which the model answers for what is no mistake.
func causeName(said string) string {
	if len(text.Words(said)) == 0 {
		return ""
	}
	return strings.ToLower(clean(said, nameLimit))
}

// namesOf returns the commonest, in alphabetical order. The name of a row that may not be sent is not sent either.
func (m State) namesOf(entries []entry) []string {
	uses := map[string]int{}
	for _, each := range entries {
		uses[m.Opinions.Causes[each.ID]]++
	}
	delete(uses, "")
	names := slices.SortedFunc(maps.Keys(uses), func(a, b string) int {
		return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b))
	})
	return slices.Sorted(slices.Values(names[:min(len(names), namesShown)]))
}
