package review

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
	"jardim/internal/read/redact"
	"jardim/internal/rules/propose"
)

// part is something of a proposal that the user may change.
type part struct {
	key   string    // of its name, in which the letter that picks it is in brackets
	words text.List // the answers that pick it
	value string
	set   func(string) error
}

// partsOf lists what can be changed in a proposal. Each part's set changes that proposal.
func partsOf(p *protection.Proposal) []part {
	field := func(key string, words text.List, value *string) part {
		return part{key, words, *value, func(typed string) error { *value = typed; return nil }}
	}
	switch {
	case p.GateKind == gate.Test:
		return []part{field("part.pattern", "", &p.GateCommand)}
	case !p.IsRule():
		return nil
	}
	parts := []part{
		field("part.message", "m mensagem message", &p.Message),
		{"part.projects", "p projetos projects", strings.Join(p.Projects, ", "), func(typed string) error {
			p.Projects = propose.Scope(strings.Split(typed, ","))
			return nil
		}},
	}
	if p.AtStart {
		return parts
	}
	parts = append(parts, part{"part.action", "a acao action", string(p.Does()), func(typed string) (err error) {
		p.Action, err = protection.ParseAction(text.Fold(typed))
		return err
	}})
	if p.With != "" {
		parts = append(parts, field("part.with", "n novo new por", &p.With))
	}
	if p.Error != "" {
		parts = append(parts, field("part.error", "e erro error", &p.Error))
	}
	if p.Content != "" {
		parts = append(parts, field("part.content", "t texto text conteudo content", &p.Content))
	}
	return append(parts,
		field("part.pattern", "c comando command caminho path padrao pattern", &p.Pattern),
		field("part.except", "x exceto excecao exception", &p.Except),
	)
}

// editOneOf asks which proposal to change, if there are several, and changes it in place.
func (s *Session) editOneOf(offers []protection.Proposal) {
	picked := []int{1}
	if len(offers) > 1 {
		answer, _ := s.Line(s.t("review.which", len(offers)))
		picked = parseNumbers(answer, len(offers))
	}
	if len(picked) == 1 {
		offers[picked[0]-1] = s.edit(offers[picked[0]-1])
	}
}

// edit changes one part of a proposal, and replays it. A faulty change leaves the proposal as it was.
func (s *Session) edit(old protection.Proposal) protection.Proposal {
	edited := old
	chosen, isChosen := s.choosePart(partsOf(&edited))
	if !isChosen {
		s.tell("review.unchanged")
		return old
	}
	s.Say("  " + cmp.Or(text.Line(chosen.value), "-"))
	typed, _ := s.Line(s.t("review.value"))
	if typed == "" {
		return old
	}
	if typed == "-" {
		typed = ""
	}
	if err := s.change(&edited, chosen, typed); err != nil {
		s.Warn("the edit was discarded: %v", err)
		return old
	}
	if edited.IsRule() {
		edited.Replay = s.replay(edited.Rule)
	}
	return edited
}

func (s *Session) choosePart(parts []part) (chosen part, isChosen bool) {
	if len(parts) == 1 {
		return parts[0], true
	}
	var names []string
	for _, p := range parts {
		names = append(names, s.t(p.key))
	}
	if len(parts) > 1 {
		answer := s.choose(s.t("review.part", strings.Join(names, "  ")))
		if at := slices.IndexFunc(parts, func(p part) bool { return p.words.Has(answer) }); at >= 0 {
			return parts[at], true
		}
	}
	return part{}, false
}

// change sets a part of a proposal, and says what is wrong with the result.
func (s *Session) change(p *protection.Proposal, chosen part, typed string) error {
	triggerOf := func() [4]string { return [...]string{p.Pattern, p.Content, p.Error, p.Except} }
	before := triggerOf()
	if err := chosen.set(typed); err != nil {
		return err
	}
	if p.IsGate() {
		return gate.Validate(p.Gate())
	}
	p.Message = redact.Text(p.Message)
	if triggerOf() != before {
		p.Examples = protection.Examples{} // they were written for the old trigger
	}
	return propose.Check(p.Rule, s.garden.Settings.Wrappers)
}

// replay counts what a rule would have met in the history, if there is one.
func (s *Session) replay(rule protection.Rule) protection.Replay {
	proposer, hasHistory := s.proposer()
	if !hasHistory {
		return protection.Replay{}
	}
	return proposer.Replay(rule)
}

// proposer warns if the history cannot be read.
func (s *Session) proposer() (proposer propose.Proposer, hasHistory bool) {
	found, err := s.latest()
	if err != nil {
		s.Warn("there is no history to replay it on: %v", err)
		return proposer, false
	}
	return propose.After(found), true
}
