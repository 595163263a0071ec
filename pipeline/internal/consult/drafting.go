package consult

import (
	"cmp"
	"encoding/json"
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
	callsShown = 4   // of each kind, with a rule that goes back
	linesShown = 150 // beside a project's standing rules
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
	return append(m.drafting(Revising, withoutCard(m.ruleSubjects())), m.drafting(ForLines, withoutCard(m.lineSubjects()))...)
}

// mending sends back, once, each draft that fails its proof.
func (m State) mending() []*Question {
	subjects := slices.DeleteFunc(m.allSubjects(), func(s subject) bool { return s.Card == nil || s.Card.Asked != 1 })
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

// drafting returns the questions for some subjects. Those of one question share a folder.
func (m State) drafting(pass Pass, subjects []subject) (questions []*Question) {
	var folders []string
	byFolder := map[string][]subject{}
	for _, s := range subjects {
		if byFolder[s.folder] == nil {
			folders = append(folders, s.folder)
		}
		byFolder[s.folder] = append(byFolder[s.folder], s)
	}
	for _, folder := range folders {
		usual := m.usualIn(folder)
		for _, batch := range batches(byFolder[folder], subjectsAsked[pass]) {
			questions = append(questions, m.draftingQuestion(pass, batch, usual))
		}
	}
	return questions
}

func (m State) draftingQuestion(pass Pass, subjects []subject, usual usualCalls) *Question {
	p := newQuestionText(m.Language, pass)
	usual.write(p)
	related := m.writeRelated(p, pass, subjects[0].folder)
	p.heading("itens")
	asked := labels[subject]{}
	for _, s := range subjects {
		p.rows(asked.add(s.id, s), m.rowsOfSubject(s)...)
		for _, wrong := range s.wrong {
			m.writeWrong(p, wrong)
		}
	}
	take := func(answer reply, into *group.Opinions) error {
		for _, label := range slices.Sorted(maps.Keys(answer.Cards)) {
			s, err := asked.find(label)
			if err != nil {
				return err
			}
			written := cmp.Or(answer.Cards[label], &writtenCard{})
			s.keep(s.cardFrom(written, pass), into)
			if other, err := related.find(written.Same); err == nil {
				s.noteSame(other, into)
			}
		}
		if len(answer.Cards)*2 < len(subjects) {
			return errTooFew
		}
		return nil
	}
	return &Question{Text: p.String(), Pass: pass, Rows: len(subjects), take: take}
}

func (m State) rowsOfSubject(s subject) []string {
	switch {
	case s.Line != nil:
		return []string{lineRow(s.Line)}
	case len(s.records) == 0:
		return []string{quoted(clean(s.Revises.Message, problemLimit))}
	case s.Group.Said > 0:
		return append([]string{quoted(clean(m.wordingOf(s), wordingLimit))}, m.rows(s.records)...)
	}
	return m.rows(s.records)
}

// wordingOf returns the wording of a subject's standing rule, or one of its messages.
func (m State) wordingOf(s subject) string {
	if slices.ContainsFunc(s.Group.Records, func(r *record.Record) bool { return m.Withheld[r.Project] }) {
		return s.records[0].Problem
	}
	return cmp.Or(s.Group.Typical.Fix, s.records[0].Problem)
}

// writeRelated lists a project's instruction lines beside its standing rules, and the reverse. It returns their ids.
func (m State) writeRelated(p *questionText, pass Pass, folder string) labels[string] {
	related := labels[string]{}
	add := func(id, row string) {
		if len(related) == 0 {
			p.heading("outras")
		}
		if len(related) < linesShown {
			p.line(related.add(id, id), row)
		}
	}
	switch pass {
	case ForStanding:
		for _, line := range m.lines() {
			if line.Project == folder {
				add(line.ID(), quoted(clean(line.Text, wordingLimit)))
			}
		}
	case ForLines:
		for _, s := range m.groupSubjects() {
			if s.folder == folder {
				add(s.Group.Typical.StandingRule(), quoted(clean(m.wordingOf(s), wordingLimit)))
			}
		}
	}
	return related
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
