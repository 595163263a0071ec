package rules

import (
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/rules/pattern"
)

// A stage is when a rule can fire.
type stage byte

const (
	beforeCall stage = iota
	afterFailure
	atStart
)

// An outline is as much of an entry as shows whether the hook needs to build it.
type outline struct {
	id     jsonscan.Value
	stage  stage
	source string // the pattern that sets it off
	inCode bool   // the source is a conteudo
}

func outlineOf(entry jsonscan.Value) outline {
	var o outline
	var subject, content, failure jsonscan.Value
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
	default:
		o.source = subject.Text()
	}
	return o
}

// words returns text of which a call that sets the entry off has at least one, in some case, or nil.
func (o outline) words() []string {
	onCommand := o.stage == beforeCall && !o.inCode
	if strings.Contains(o.source, backspace) || (onCommand && needsVerbatim(o.source)) {
		return nil
	}
	return pattern.Words(text.NFC(o.source))
}

// A need is the moment that the hook loads rules for.
type need struct {
	stage stage
	call  *Call // nil at the start of a session
}

// mayFire is false only if the entry cannot fire now, and has nothing wrong that loading it would report.
func (n *need) mayFire(o outline) bool {
	switch {
	case o.stage != n.stage:
		return false
	case o.stage == atStart || strings.Contains(o.source, backspace):
		return true
	case o.stage == afterFailure:
		return pattern.Possible(text.NFC(o.source), n.call.Failure)
	case o.inCode:
		return pattern.Possible(text.NFC(o.source), n.call.allCode())
	}
	return n.call.mayMatch(o.source)
}

// texts returns all that a rule of this stage could look at.
func (n *need) texts() []string {
	switch n.stage {
	case beforeCall:
		return []string{n.call.allText(), n.call.allCode()}
	case afterFailure:
		return []string{n.call.Failure}
	default:
		return nil
	}
}
