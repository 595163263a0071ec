package record

import (
	"strings"

	"jardim/internal/base/text"
)

// Message is something that the person typed to an agent.
type Message struct {
	ID      string // of its words, so the same message is read once however often it was typed
	Key     uint64 // of its step
	Words   string
	Project string
	File    string
	Line    int
	Time    int64
	Session string
	Agent   string
	Gone    bool
}

// MessageID returns the id of the messages with these words.
func MessageID(words string) string { return "m" + text.ID(12, strings.ToLower(words)) }

// StandingID returns the id of the record of the nth rule that a message states.
func (m *Message) StandingID(n int) string {
	return NewID(Standing, text.Hash(StepID(m.Key), strings.Repeat("+", n)))
}

const standing = "dita:"

// StandingSignature is the signature of the messages that state one standing rule.
func StandingSignature(rule string) string { return standing + rule }

// StandingRule returns the id of the standing rule that the record states, or "".
func (r *Record) StandingRule() string {
	if rule, states := strings.CutPrefix(r.Signature, standing); states && r.Kind != Error {
		return rule
	}
	return ""
}
