package rules

import (
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/rules/pattern"
)

// A stage is when a rule can fire.
type stage byte

const (
	beforeCall stage = iota
	afterFailure
	atStart
	following // after each call and at the end of a turn; see LoadFollowing
)

// An outline is the few fields of a rule file's entry that decide whether the hook must load it.
type outline struct {
	id     jsonscan.Value
	stage  stage
	source string // the pattern that triggers the rule
	inCode bool   // the source is a conteudo
	// follows is true of a rule with sem_passar, which is also loaded at the stage following.
	follows bool
}

func outlineOf(entry jsonscan.Value) outline {
	var o outline
	var subject, content, failure, field jsonscan.Value
	s := jsonscan.New(entry)
	s.Object(func(key []byte) {
		switch string(key) {
		case "id":
			o.id = s.Value()
		case "padrao":
			subject = s.Value()
		case "conteudo":
			content = s.Value()
		case "erro":
			failure = s.Value()
		case "campo":
			field = s.Value()
		case "se":
			o.follows = s.Value().Get("sem_passar").Present()
		case "quando":
			if s.Value().Is(protection.EndOfTurn) {
				o.stage = following
			}
		case "inicio":
			if s.Value().True() {
				o.stage = atStart
			}
		}
	})
	switch {
	case len(failure.Bare()) > 0:
		o.stage = afterFailure
		o.source = failure.Text()
	case len(content.Bare()) > 0:
		o.inCode = true
		o.source = content.Text()
	case field == nil: // a field's value may be in no text of the call, so such a rule is always loaded
		o.source = subject.Text()
	}
	return o
}

// words returns the entry's keywords, or nil. A call that triggers the entry contains one of them, ignoring case.
func (o outline) words() []string {
	onCommand := o.stage == beforeCall && !o.inCode
	if strings.Contains(o.source, backspace) || (onCommand && needsVerbatim(o.source)) {
		return nil
	}
	return pattern.Words(text.NFC(o.source))
}

// A selection describes the event that the hook loads rules for, so that the other rules can be skipped.
type selection struct {
	stage   stage
	failure string        // the output of a failed call
	subject func() string // see Call.allText
	code    func() string // see Call.allCode
}

// mayFire returns false only if the entry cannot fire now. It returns true for a pattern with a backspace, so that
// loading reports the mistake.
func (s *selection) mayFire(o outline) bool {
	switch {
	case o.stage != s.stage:
		return o.follows && s.stage == following
	case o.stage == atStart || o.stage == following || strings.Contains(o.source, backspace):
		return true
	case o.stage == afterFailure:
		return pattern.Possible(text.NFC(o.source), s.failure)
	case o.inCode:
		return pattern.Possible(text.NFC(o.source), s.code())
	case needsVerbatim(o.source) || !text.IsASCII(o.source):
		return true // the subject is normalised, so it may lack the quotes, folders or accents in the pattern
	}
	return pattern.Possible(o.source, s.subject())
}

// texts returns all the text that a rule of this stage could be matched against.
func (s *selection) texts() []string {
	switch s.stage {
	case beforeCall:
		return []string{s.subject(), s.code()}
	case afterFailure:
		return []string{s.failure}
	default:
		return nil
	}
}
