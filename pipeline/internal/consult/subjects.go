package consult

import (
	"slices"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules/propose"
)

const rowsOfSubject = 8

// subject is something to write rules for, with all that is sent of it.
type subject struct {
	propose.Subject
	id      string
	records []*record.Record
	// folder is the project whose usual calls are sent too. It is "" unless the rule is one that the user asked for.
	folder string
	// wrong are the rules that go back: the drafts that failed, or an active rule.
	wrong []wrongRule
}

type wrongRule struct {
	rule  protection.Rule
	fault *propose.Fault
}

// groupSubjects returns each standing rule said more than once, each lesson, and each other repeat that has no rule.
func (m State) groupSubjects() (all []subject) {
	hasRule := m.groupsWithRule()
	for _, g := range m.Groups {
		lessons := slices.DeleteFunc(g.Of(record.Lesson), func(r *record.Record) bool {
			cause, named := m.Opinions.Causes[r.ID]
			return named && cause == ""
		})
		isOpen := len(lessons) > 0 && g.Shield.Rule == "" || g.Repeated() && (g.Said > 0 || !hasRule[g.ID])
		if !isOpen || !propose.WantsMechanism(g) {
			continue
		}
		s := subject{Subject: propose.Subject{Group: g, Card: g.Card}, id: g.ID, records: m.sample(g)}
		if len(s.records) == 0 {
			continue
		}
		if g.Said > 0 {
			s.folder = m.Folders[s.records[len(s.records)-1].Project]
		}
		all = append(all, s)
	}
	return all
}

// groupsWithRule holds the groups that have a rule or a gate, active or proposed, that no model wrote.
func (m State) groupsWithRule() map[string]bool {
	has := map[string]bool{}
	for _, g := range m.Groups {
		has[g.ID] = g.Shield.Rule != "" || g.Shield.Reminder != "" || m.Gated[g.ID] != ""
	}
	for i := range m.Proposals {
		if p := &m.Proposals[i]; !p.ByModel() && !p.AtStart {
			for _, id := range append([]string{p.Group}, p.Groups...) {
				has[id] = true
			}
		}
	}
	return has
}

// sample returns the latest records to send for a group, each text once. They are a standing rule's messages, one of
// each session, or else its lessons and corrections, or else its failed calls.
func (m State) sample(g *group.Group) []*record.Record {
	rows := g.Of(record.Standing)
	if g.Said == 0 {
		rows = m.proseOf(g)
	}
	if g.Said == 0 && !slices.ContainsFunc(g.Records, isProse) {
		rows = g.Of(record.Error)
	}
	var sample []*record.Record
	for _, r := range slices.Backward(rows) {
		isSame := func(other *record.Record) bool {
			return other.Problem == r.Problem && other.Fix == r.Fix && other.Command == r.Command ||
				r.Kind == record.Standing && other.Session == r.Session
		}
		if len(sample) < rowsOfSubject && m.maySend(r) && !slices.ContainsFunc(sample, isSame) {
			sample = slices.Insert(sample, 0, r)
		}
	}
	return sample
}

// undrafted returns the group subjects that the model has not been asked to write rules for.
func (m State) undrafted() []subject {
	passedOver := map[string]bool{}
	for _, card := range m.Opinions.Cards {
		for _, id := range card.Records {
			passedOver[id] = passedOver[id] || card.Title == ""
		}
	}
	return slices.DeleteFunc(m.groupSubjects(), func(s subject) bool {
		isNew := func(r *record.Record) bool { return !passedOver[r.ID] }
		return s.hasCard() || !slices.ContainsFunc(s.records, isNew)
	})
}

// hasCard is false of a card from a release that asked for no rules, and of a lesson's card in a standing rule's group.
func (s subject) hasCard() bool {
	if s.Card == nil || s.Card.Asked == 0 {
		return false
	}
	wasShown := func(r *record.Record) bool { return slices.Contains(s.Card.Records, r.ID) }
	return s.Group.Said == 0 || slices.ContainsFunc(s.Group.Of(record.Standing), wasShown)
}

// lines returns the instruction lines that may be sent. The snapshot has none of a withheld project.
func (m State) lines() []*record.Instruction {
	return slices.DeleteFunc(slices.Clone(m.Lines), func(line *record.Instruction) bool {
		return m.Consent.OnlyRecords || !m.Consent.covers(line.ID())
	})
}

// lineSubjects returns the lines that the grammar left alone, less those that a standing rule already says.
func (m State) lineSubjects() (all []subject) {
	for _, line := range m.lines() {
		if id := line.ID(); len(line.Bans) == 0 && m.Opinions.Written[id] == "" {
			all = append(all, subject{Subject: m.Proposer.OfLine(line), id: id, folder: line.Project})
		}
	}
	return all
}

// ruleSubjects returns the model's active rules that have leaked or misfired.
func (m State) ruleSubjects() (all []subject) {
	for _, guard := range m.Guards {
		fault := m.Proposer.WentWrong(guard)
		if fault == nil || !m.maySendRule(guard.Rule) {
			continue
		}
		s := subject{Subject: m.Proposer.OfGuard(m.Groups, guard), id: "v" + guard.Rule.Fingerprint()}
		s.wrong = []wrongRule{{*guard.Rule, fault}}
		if s.Group != nil {
			s.records = m.sample(s.Group)
		}
		if guard.Rule.Standing && len(guard.Rule.Projects) > 0 {
			s.folder = guard.Rule.Projects[0]
		}
		all = append(all, s)
	}
	return all
}

// maySendRule is false of a rule that was learned in a withheld project, or from a line that may not be sent.
func (m State) maySendRule(rule *protection.Rule) bool {
	if rule.Standing && rule.Group == "" {
		isItsLine := func(line *record.Instruction) bool { return slices.Contains(rule.Projects, line.Folder) }
		return slices.ContainsFunc(m.lines(), isItsLine)
	}
	isWithheld := func(project string) bool { return m.Withheld[project] }
	return !slices.ContainsFunc(rule.Learned, isWithheld) && (!rule.Standing || !m.Consent.OnlyRecords)
}

func withoutCard(subjects []subject) []subject {
	return slices.DeleteFunc(subjects, func(s subject) bool { return s.Card != nil })
}
