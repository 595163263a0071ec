package transcript

import (
	"bytes"
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// PromptLimit is how much of a message is kept.
const PromptLimit = 4000

// The marks on what jardim writes: a question for a model, a job for an agent, and its skill.
const (
	ConsultMark = "[jardim:consulta]"
	JobMark     = "[jardim:conserto]"
	SkillMark   = "<!-- Written by `jardim instalar`"
)

// A message repeats the previous one if their first words are the same.
const (
	openingBytes    = 120
	openingWords    = 6
	minOpeningWords = 4
)

const (
	queueDepth   = 20 // how many recent prompts are searched for a queued message
	questionTail = 80 // how many bytes at the end of a message are searched for a question mark
)

// Prompt adds a message from the person. identity must be the same in every copy of the message.
func (b *Builder) Prompt(words, identity string, flags record.Flags) {
	words = strings.TrimSpace(words)
	// Skip jardim's own text: clients log a gate's reason as a prompt, and a question to a model quotes corrections.
	isOurs := strings.HasPrefix(words, HookMark) || text.ContainsAny(words, ConsultMark+"\n", JobMark+"\n", SkillMark)
	if words == "" || isOurs || b.OnEdit != nil {
		return
	}
	if !flags.Has(record.Provisional) {
		b.DropProvisional(words)
	}
	if isDirective(words) {
		b.Mark(record.Turn)
		return
	}
	flags |= b.Cursor.Context
	if !b.Cursor.Acted {
		flags |= record.First
	}
	opening, distinctive := openingOf(words)
	// A message sent again right after an interruption was only edited, and is not a repeat.
	if distinctive && opening == b.Cursor.Opening && !flags.Has(record.AfterInterrupt) {
		flags |= record.Repeated
	}
	b.add(record.Step{
		Kind:   record.Prompt,
		Key:    PromptKey(words, identity),
		Digest: text.Hash(words),
		Flags:  flags,
		Text:   text.Cut(redact.Text(text.NFC(words)), PromptLimit),
	})
	stillInQueue := flags.Has(record.Queued) && flags.Has(record.Provisional)
	if !stillInQueue {
		b.Cursor.Context = 0
		b.Cursor.Opening = opening
	}
}

// isDirective reports whether a plugin sent the message as the user, under a heading such as "[SYSTEM DIRECTIVE: …]".
func isDirective(words string) bool {
	heading, _, closed := strings.Cut(words, "]")
	return closed && text.HasAnyPrefix(text.LowerASCII(heading)+" ", "[system ", "[system:", "[system-", "[system_") &&
		!strings.Contains(heading, "\n")
}

// PromptKey returns the key that Prompt gives to a message. words must be trimmed.
func PromptKey(words, identity string) uint64 { return text.Hash(identity, words) }

// openingOf hashes a message's first words, and reports whether there are enough of them to detect a repeat.
func openingOf(message string) (digest uint64, distinctive bool) {
	words := text.Words(message[:min(len(message), openingBytes)])
	return text.Hash(words[:min(len(words), openingWords)]...), len(words) >= minOpeningWords
}

// DropProvisional drops the queued messages that equal words, or one line of words.
func (b *Builder) DropProvisional(words string) {
	for step := range b.Recent(record.Prompt, queueDepth) {
		if step.Flags.Has(record.Provisional) && repeats(words, step.Digest) {
			b.Drop(step)
		}
	}
}

// repeats reports whether words, or one of their lines, are the message with this digest.
func repeats(words string, digest uint64) bool {
	for line := range strings.Lines(words[:min(len(words), PromptLimit)]) {
		if text.Hash(strings.TrimSpace(line)) == digest {
			return true
		}
	}
	return text.Hash(words) == digest
}

// AgentMessage notes whether a message from the agent has a prediction, and whether it ends with a question.
func (b *Builder) AgentMessage(words jsonscan.Value) {
	raw := words.Bare()
	if len(raw) == 0 || b.OnEdit != nil {
		return
	}
	b.agentActed()
	if EndsOnQuestion(raw) {
		b.Cursor.Context |= record.AfterQuestion
	}
	if mayPredict(raw) && Predicts(words.Text()) {
		b.Mark(record.Prediction)
	}
}

// EndsOnQuestion reports whether there is a question mark near the end of an agent's message.
func EndsOnQuestion(words []byte) bool {
	return bytes.IndexByte(words[max(0, len(words)-questionTail):], '?') >= 0
}
