package consult

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/parallel"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
)

// subjectsAsked is how many a question of each pass has. Most instruction lines get no rule.
var subjectsAsked = map[Pass]int{ForStanding: 20, ForMistakes: 40, ForLines: 100, Revising: 20, Mending: 25}

const (
	foldersAsked = 5   // in one question
	callsShown   = 4   // of each kind, with a rule that goes back
	linesShown   = 150 // beside a project's standing rules
)

func (m State) draftingForGroups() []*Question {
	var standing, mistakes []subject
	for _, s := range m.undrafted() {
		if s.Group.Said > 0 {
			standing = append(standing, s)
		} else {
			mistakes = append(mistakes, s)
		}
	}
	return append(m.drafting(ForStanding, standing), m.drafting(ForMistakes, mistakes)...)
}

// draftingForTheRest waits for the standing rules, since a line that says the same needs no rule of its own.
func (m State) draftingForTheRest() []*Question {
	revisions := m.drafting(Revising, withoutCard(m.ruleSubjects()))
	return append(revisions, m.drafting(ForLines, withoutCard(m.lineSubjects()))...)
}

// mending sends back, once, each draft that fails its proof.
func (m State) mending() []*Question {
	subjects := slices.Concat(m.groupSubjects(), m.lineSubjects(), m.ruleSubjects())
	subjects = slices.DeleteFunc(subjects, func(s subject) bool { return s.Card == nil || s.Card.Asked != 1 })
	parallel.For(len(subjects), func(i int) {
		s := &subjects[i]
		s.wrong = nil
		for at, proof := range m.Proposer.Prove(s.Subject) {
			if proof.Fault != nil {
				s.wrong = append(s.wrong, wrongRule{s.Card.Drafts[at].Rule, proof.Fault})
			}
		}
	})
	return m.drafting(Mending, slices.DeleteFunc(subjects, func(s subject) bool { return len(s.wrong) == 0 }))
}

// drafting returns the questions for some subjects. A question has a part for each folder, with its usual calls.
func (m State) drafting(pass Pass, subjects []subject) (questions []*Question) {
	var folders []string
	byFolder := map[string][]subject{}
	for _, s := range subjects {
		if byFolder[s.folder] == nil {
			folders = append(folders, s.folder)
		}
		byFolder[s.folder] = append(byFolder[s.folder], s)
	}
	var parts [][]subject
	for _, folder := range folders {
		parts = append(parts, batches(byFolder[folder], subjectsAsked[pass])...)
	}
	for len(parts) > 0 {
		count, size := 1, len(parts[0])
		for ; count < min(len(parts), foldersAsked) && size+len(parts[count]) <= subjectsAsked[pass]; count++ {
			size += len(parts[count])
		}
		questions = append(questions, m.draftingQuestion(pass, parts[:count]))
		parts = parts[count:]
	}
	return questions
}

func (m State) draftingQuestion(pass Pass, parts [][]subject) *Question {
	p := newQuestionText(m.Language, pass)
	asked, related := labels[subject]{}, labels[string]{}
	for i, part := range parts {
		if i > 0 {
			p.heading("outro")
		}
		m.usualIn(part[0].folder).write(p)
		m.writeRelated(p, m.relatedTo(pass, part[0].folder), related)
		p.heading("itens")
		for _, s := range part {
			p.rows(asked.add(s.id, s), m.rowsOfSubject(s)...)
			for _, wrong := range s.wrong {
				m.writeWrong(p, wrong)
			}
		}
	}
	take := func(answer reply, into *group.Opinions) error {
		for _, label := range slices.Sorted(maps.Keys(answer.Cards)) {
			s, err := asked.find(label)
			if err != nil {
				return err
			}
			s.take(answer.Cards[label], pass, related, into)
		}
		if len(answer.Cards)*2 < len(asked) {
			return errTooFew
		}
		return nil
	}
	return &Question{Text: p.String(), Pass: pass, Rows: len(asked), take: take}
}

func (m State) rowsOfSubject(s subject) []string {
	switch {
	case s.Line != nil:
		return []string{lineRow(s.Line)}
	case len(s.records) == 0:
		return []string{quoted(clean(s.Revises.Message, problemLimit))}
	case s.Group.Said > 0:
		said := fmt.Sprintf("%s (%d×)", quoted(clean(m.wordingOf(s.Group), wordingLimit)), s.Group.Said)
		return append([]string{said}, m.rows(s.records)...)
	}
	return m.rows(s.records)
}

// wordingOf returns the wording of a standing rule that has a message which may be sent, or else that message.
func (m State) wordingOf(g *group.Group) string {
	isWithheld := func(r *record.Record) bool { return m.Withheld[r.Project] }
	if g.Typical.Fix == "" || slices.ContainsFunc(g.Records, isWithheld) {
		return m.sample(g)[0].Problem
	}
	return g.Typical.Fix
}

// relatedRow is an instruction line or a standing rule.
type relatedRow struct{ id, words string }

// relatedTo returns a project's instruction lines, to go beside its standing rules, or the reverse.
func (m State) relatedTo(pass Pass, folder string) (rows []relatedRow) {
	switch pass {
	case ForStanding:
		for _, line := range m.lines() {
			if line.Project == folder {
				rows = append(rows, relatedRow{line.ID(), line.Text})
			}
		}
	case ForLines:
		for _, g := range m.Groups {
			isSaidThere := func(r *record.Record) bool { return m.Folders[r.Project] == folder && m.maySend(r) }
			if g.Said > 1 && !g.Ignored && slices.ContainsFunc(g.Of(record.Standing), isSaidThere) {
				rows = append(rows, relatedRow{g.Typical.StandingRule(), m.wordingOf(g)})
			}
		}
	}
	return rows[:min(len(rows), linesShown)]
}

func (m State) writeRelated(p *questionText, rows []relatedRow, related labels[string]) {
	if len(rows) > 0 {
		p.heading("outras")
	}
	for _, row := range rows {
		p.line(related.add(row.id, row.id), quoted(clean(row.words, wordingLimit)))
	}
}

// writeWrong writes a rule that goes back, with the calls that it missed or wrongly met.
func (m State) writeWrong(p *questionText, wrong wrongRule) {
	p.line("  !", ruleRow(wrong.rule))
	p.line("   ", p.section("falha"), quoted(clean(wrong.fault.Reason, fixLimit)))
	var missed, met []string
	for _, r := range slices.Backward(wrong.fault.Missed) {
		if len(missed) < callsShown && m.maySend(r) {
			missed = withNew(missed, m.row(r))
		}
	}
	for _, call := range wrong.fault.Met {
		if len(met) < callsShown && m.maySendFrom(call.Project) {
			met = withNew(met, callRow(call, wrong.rule))
		}
	}
	for _, row := range missed {
		p.line("   ", p.section("perdeu"), row)
	}
	for _, row := range met {
		p.line("   ", p.section("pegou"), row)
	}
}

func callRow(call *record.Command, rule protection.Rule) string {
	if rule.Error != "" {
		return commandRow(call.Text) + " -> " + quoted(clean(call.Output, fixLimit))
	}
	return commandRow(call.Text)
}

// ruleRow is a rule on one line, with only the keys that a model writes.
func ruleRow(rule protection.Rule) string {
	data, _ := datafile.EncodeJSON(redacted(ownKeys(rule))) // a rule always encodes
	var keys map[string]json.RawMessage
	_ = json.Unmarshal(data, &keys)
	maps.DeleteFunc(keys, func(_ string, value json.RawMessage) bool { return string(value) == `""` })
	var row strings.Builder
	encoder := json.NewEncoder(&row)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(keys)
	return strings.TrimSpace(row.String())
}
