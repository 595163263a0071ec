package consult

import (
	"fmt"
	"maps"
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

const (
	cardsAsked  = 30
	rowsOfCard  = 4
	remedyLimit = 240
)

// sample returns the records to send for a repeat. Its errors are sent only if it has no lesson or correction.
func (m State) sample(g *group.Group) []*record.Record {
	rows := m.rowsOf(g)
	if !slices.ContainsFunc(g.Records, IsProse) {
		rows = slices.DeleteFunc(g.Of(record.Error), func(r *record.Record) bool { return !m.MaySend(r) })
	}
	return rows[max(0, len(rows)-rowsOfCard):]
}

// withoutCard returns the open repeats that have no card yet.
func (m State) withoutCard() []*group.Group {
	return slices.DeleteFunc(slices.Clone(m.Groups), func(g *group.Group) bool {
		settled := g.ByClient() || g.Resolved != nil && !g.CameBack
		return !g.Repeated() || settled || g.Card != nil || len(m.sample(g)) == 0
	})
}

// advising asks for each repeat's title, remedy and trigger.
func (m State) advising() *Question {
	repeats := m.withoutCard()
	if len(repeats) == 0 {
		return nil
	}
	repeats = repeats[:min(len(repeats), cardsAsked)]
	p := newQuestionText(m.Language, Advising)
	p.heading("repeticoes")
	asked := labels[[]*record.Record]{}
	shown := 0
	for _, g := range repeats {
		rows := m.sample(g)
		p.rows(asked.add(g.ID, rows), rows)
		shown += len(rows)
	}
	take := func(answer reply, into *group.Opinions) error {
		for _, label := range slices.Sorted(maps.Keys(answer.Cards)) {
			rows, err := asked.find(label)
			if err != nil {
				return err
			}
			card := cardOf(answer.Cards[label], rows)
			if card.Title == "" || card.Remedy == "" {
				return fmt.Errorf("%q has no titulo, or no remedio", label)
			}
			into.Cards = append(into.Cards, card)
		}
		if len(answer.Cards)*2 < len(repeats) {
			return errTooFew
		}
		return nil
	}
	return &Question{Text: p.String(), Pass: Advising, Rows: shown, take: take}
}

func cardOf(said group.Card, rows []*record.Record) group.Card {
	card := group.Card{Title: clean(said.Title, group.TitleLimit), Remedy: clean(said.Remedy, remedyLimit)}
	for _, r := range rows {
		card.Records = append(card.Records, r.ID)
	}
	// Redacting a trigger would break it, so one that holds a secret is left out.
	t := said.Trigger
	if words := t.Pattern + "\n" + t.Match + "\n" + t.Pass; redact.Text(words) == words {
		card.Trigger = t
	}
	return card
}
