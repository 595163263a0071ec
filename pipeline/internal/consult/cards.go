package consult

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
)

const (
	draftsKept   = 4 // of one subject
	examplesKept = 6 // of each kind
	remedyLimit  = 400
	ruleLimit    = 8 << 10 // bytes of JSON
)

// take keeps the answer for a subject, which is nil if the model gave null.
func (s subject) take(written *writtenCard, pass Pass, related labels[string], into *group.Opinions) {
	if written == nil && pass == ForStanding {
		s.noteRoutine(into)
	}
	written = cmp.Or(written, &writtenCard{})
	s.keep(s.cardFrom(written, pass), into)
	if other, err := related.find(written.Same); err == nil {
		s.noteSame(other, into)
	}
}

// cardFrom returns what is kept of an answer for a subject.
func (s subject) cardFrom(written *writtenCard, pass Pass) group.Card {
	var drafts []group.Draft
	for _, entry := range written.Rules[:min(len(written.Rules), draftsKept)] {
		drafts = append(drafts, draftOf(entry, written.Local))
	}
	if pass == Mending {
		return s.mended(drafts)
	}
	card := group.Card{Asked: 1, Drafts: drafts}
	switch {
	case s.Line != nil:
		card.About, card.Project = s.id, s.Line.Project
	case s.Revises != nil:
		card.About = s.Revises.Fingerprint()
	default:
		for _, r := range s.records {
			card.Records = append(card.Records, r.ID)
		}
	}
	remedy := written.Remedy
	if len(drafts) > 0 {
		remedy = cmp.Or(remedy, drafts[0].Rule.Message, drafts[0].Fault)
	} else if s.Group == nil || !s.Group.Repeated() {
		remedy = "" // it is asked about again if it comes back
	}
	if remedy != "" {
		card.Title, card.Remedy = clean(cmp.Or(written.Title, remedy), group.TitleLimit), clean(remedy, remedyLimit)
	}
	return card
}

// mended returns the subject's card with new drafts in the place of those that failed. One that the model gave up on
// stays, and goes on failing.
func (s subject) mended(drafts []group.Draft) group.Card {
	card := *s.Card
	card.Asked, card.Returned = 2, len(s.wrong)
	card.Drafts = slices.Clone(card.Drafts)
	for i, old := range card.Drafts {
		failed := func(wrong wrongRule) bool { return reflect.DeepEqual(wrong.rule, old.Rule) }
		if len(drafts) > 0 && slices.ContainsFunc(s.wrong, failed) {
			card.Drafts[i] = drafts[0]
			card.Drafts[i].Local = drafts[0].Local || old.Local
			drafts = drafts[1:]
		}
	}
	return card
}

// keep puts a card in the place of the subject's earlier one. The last card of a group is the one that counts.
func (s subject) keep(card group.Card, into *group.Opinions) {
	isReplaced := func(old group.Card) bool {
		return old.IsLike(&card) || card.Title != "" && s.Card != nil && old.IsLike(s.Card)
	}
	into.Cards = append(slices.DeleteFunc(into.Cards, isReplaced), card)
}

// noteRoutine keeps that the messages of a group state no standing rule.
func (s subject) noteRoutine(into *group.Opinions) {
	times := map[string]int{}
	for _, r := range s.Group.Of(record.Standing) {
		times[r.StandingRule()]++
	}
	maps.Copy(into.Routine, times)
}

// noteSame keeps that an instruction line and a standing rule say the same. other is the id of the one that the subject
// is not.
func (s subject) noteSame(other string, into *group.Opinions) {
	if s.Line != nil {
		into.Written[s.id] = other
	} else {
		into.Written[other] = s.Group.Typical.StandingRule()
	}
}

// draftOf reads one rule of an answer. A rule that cannot be used is kept with its fault, so that it goes back.
func draftOf(entry json.RawMessage, isLocal bool) group.Draft {
	if len(entry) > ruleLimit {
		return group.Draft{Fault: "it is too long"}
	}
	parsed, err := rules.Parse(entry)
	written := ownKeys(parsed)
	d := group.Draft{Rule: redacted(written), Local: isLocal}
	d.Rule.Message = clean(written.Message, remedyLimit)
	written.Message, written.Examples = d.Rule.Message, d.Rule.Examples
	switch {
	case err != nil:
		d.Fault = clean(err.Error(), fixLimit)
	case !reflect.DeepEqual(written, d.Rule):
		d.Fault = "it holds what looks like a secret"
	case !showsWhole(written.If.Probe) || !showsWhole(written.With):
		d.Fault = "sonda and por must be one line of visible characters"
	}
	return d
}

func showsWhole(command string) bool { return text.Line(command) == strings.Trim(command, " ") }

// ownKeys returns a rule with only the keys that are the model's to write.
func ownKeys(r protection.Rule) protection.Rule {
	return protection.Rule{
		Tool: r.Tool, Pattern: r.Pattern, Content: r.Content, Error: r.Error, AtStart: r.AtStart, When: r.When,
		Field: r.Field, ViaShell: r.ViaShell, Except: r.Except, If: r.If, Message: r.Message, Action: r.Action,
		With: r.With, Examples: r.Examples,
	}
}

// redacted returns a copy of a rule without the secrets in any of its texts.
func redacted(r protection.Rule) protection.Rule {
	texts := []*string{
		&r.Tool, &r.Pattern, &r.Content, &r.Error, &r.When, &r.Field, &r.Except, &r.Message, &r.With,
		&r.If.Branch, &r.If.NotPassed, &r.If.Probe,
	}
	r.Examples.Match = r.Examples.Match[:min(len(r.Examples.Match), examplesKept)]
	r.Examples.Pass = r.Examples.Pass[:min(len(r.Examples.Pass), examplesKept)]
	for _, list := range []*[]string{
		&r.Examples.Match, &r.Examples.Pass, &r.If.Exists, &r.If.Missing, &r.If.Changed, &r.If.Unchanged,
	} {
		*list = slices.Clone(*list)
		for i := range *list {
			texts = append(texts, &(*list)[i])
		}
	}
	for _, each := range texts {
		*each = redact.Text(*each)
	}
	return r
}
