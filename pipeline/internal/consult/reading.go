package consult

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

const (
	messagesAsked, bytesAsked = 250, 40 << 10 // in one question
	newestMessages            = 3000          // those that go through every pass before the others are read
	rulesShown                = 300
	wordingLimit              = 160
)

// messages returns those that may be sent, the newest first, and each wording once.
func (m State) messages() (all []*record.Message) {
	for i := range m.Messages {
		if each := &m.Messages[i]; m.maySendMessage(each) {
			all = append(all, each)
		}
	}
	slices.SortStableFunc(all, func(a, b *record.Message) int { return cmp.Compare(b.Time, a.Time) })
	seen := map[string]bool{}
	return slices.DeleteFunc(all, func(each *record.Message) bool {
		again := seen[each.ID]
		seen[each.ID] = true
		return again
	})
}

func (m State) isRead(message *record.Message) bool {
	_, read := m.Opinions.Readings[message.ID]
	return read
}

// unreadCorrections returns the ids that the unread messages have as corrections. One may yet turn out to state a rule.
func (m State) unreadCorrections() map[string]bool {
	ids := map[string]bool{}
	for i := range m.Messages {
		if each := &m.Messages[i]; !m.isRead(each) && m.maySendMessage(each) {
			ids[record.NewID(record.Correction, each.Key)] = true
		}
	}
	return ids
}

func (m State) maySendMessage(message *record.Message) bool {
	return m.maySendFrom(message.Project) && m.Consent.covers(message.ID)
}

// readingNewest asks about the newest messages. Once an older one has been read, it asks about all.
func (m State) readingNewest() []*Question {
	all := m.messages()
	if newest := min(len(all), newestMessages); !slices.ContainsFunc(all[newest:], m.isRead) {
		all = all[:newest]
	}
	return m.readingOf(all)
}

func (m State) reading() []*Question { return m.readingOf(m.messages()) }

// readingOf asks which messages state a standing rule. It returns only a few questions, so that the next ones have the
// rules that these find.
func (m State) readingOf(messages []*record.Message) (questions []*Question) {
	unread := slices.DeleteFunc(messages, m.isRead)
	if len(unread) == 0 {
		return nil
	}
	known := m.knownRules()
	for len(unread) > 0 && len(questions) < SideBySide {
		count := 0
		for size := 0; count < min(len(unread), messagesAsked) && size < bytesAsked; count++ {
			size += len(unread[count].Words)
		}
		questions = append(questions, m.readingQuestion(unread[:count], known))
		unread = unread[count:]
		if len(m.Opinions.Readings) == 0 {
			break
		}
	}
	return questions
}

// knownRule is a standing rule as it may be sent.
type knownRule struct {
	id, wording string
	times       int
}

// knownRules returns the standing rules by id. If a rule's wording may have come from a message that must not be sent,
// one of its other messages stands for it.
func (m State) knownRules() map[string]knownRule {
	known, tainted := map[string]knownRule{}, map[string]bool{}
	for i := range m.Messages {
		message := &m.Messages[i]
		for _, id := range m.Opinions.Readings[message.ID].States {
			if m.maySendFrom(message.Project) {
				known[id] = knownRule{id: id, wording: message.Words, times: known[id].times + 1}
			} else {
				tainted[id] = true
			}
		}
	}
	for id, rule := range known {
		if wording := m.Opinions.Standing[id]; wording != "" && !tainted[id] {
			rule.wording = wording
			known[id] = rule
		}
	}
	return known
}

func (m State) readingQuestion(messages []*record.Message, known map[string]knownRule) *Question {
	p := newQuestionText(m.Language, Reading)
	commonest := slices.SortedFunc(maps.Values(known), func(a, b knownRule) int {
		return cmp.Or(b.times-a.times, cmp.Compare(a.id, b.id))
	})
	shown := labels[string]{}
	if len(commonest) > 0 {
		p.heading("conhecidas")
	}
	for _, rule := range commonest[:min(len(commonest), rulesShown)] {
		p.line(shown.add(rule.id, rule.id), quoted(clean(rule.wording, wordingLimit)))
	}
	// The messages are numbered, so the answer must show that it is to this question.
	var ids []string
	for _, message := range messages {
		ids = append(ids, message.ID)
	}
	batch := "L" + text.ID(4, ids...)
	p.line("\n"+p.section("mensagens"), batch)
	for i, message := range messages {
		p.line(strconv.Itoa(i+1), messageRow(message.Words))
	}
	take := func(answer reply, into *group.Opinions) error {
		if answer.Batch != batch {
			return fmt.Errorf("its lote is %q, and that of the question is %q", clean(answer.Batch, nameLimit), batch)
		}
		return takeReadings(answer.Stated, ids, shown, into)
	}
	return &Question{Text: p.String(), Pass: Reading, Rows: len(messages), take: take}
}

func takeReadings(all []stated, messages []string, shown labels[string], into *group.Opinions) error {
	readings := make([]group.Reading, len(messages))
	for _, each := range all {
		isAbsent := func(number int) bool { return number < 1 || number > len(messages) }
		numbers := slices.Concat(each.States, each.Waives)
		if at := slices.IndexFunc(numbers, isAbsent); at >= 0 {
			return fmt.Errorf("it has the message %d, which is not in the question", numbers[at])
		}
		id, err := ruleID(each, shown, into)
		if err != nil {
			return err
		}
		for _, number := range each.States {
			readings[number-1].States = withNew(readings[number-1].States, id)
		}
		for _, number := range each.Waives {
			readings[number-1].Waives = withNew(readings[number-1].Waives, id)
		}
	}
	for i, id := range messages {
		into.Readings[id] = readings[i]
	}
	return nil
}

var ruleLabel = regexp.MustCompile(`^r[0-9a-f]{5,}$`)

// ruleID returns the id of a known rule, or keeps the wording of a new one.
func ruleID(rule stated, shown labels[string], into *group.Opinions) (string, error) {
	wording := clean(rule.Rule, wordingLimit)
	if first, _, _ := strings.Cut(wording, " "); ruleLabel.MatchString(first) || wording == "" {
		return shown.find(first)
	}
	id := "r" + text.ID(12, text.Key(wording))
	if len(rule.States) > 0 {
		into.Standing[id] = wording
	}
	return id, nil
}

func withNew(ids []string, id string) []string {
	if slices.Contains(ids, id) {
		return ids
	}
	return append(ids, id)
}
