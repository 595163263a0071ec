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

// ConsultMark opens each question that jardim writes for a model.
const ConsultMark = "[jardim:consulta]"

// Two messages open alike if their first words are the same.
const (
	openingBytes    = 120
	openingWords    = 6
	minOpeningWords = 4
)

const (
	queueDepth   = 20 // prompts back in which a queued one is looked for
	questionTail = 80 // bytes from the end in which a question mark makes the agent's words a question
)

// Prompt adds a person's words. identity is the same in every copy of them.
func (b *Builder) Prompt(words, identity string, flags record.Flags) {
	words = strings.TrimSpace(words)
	// A gate's reason comes back as a prompt, and a question to a model quotes corrections.
	isOurs := strings.HasPrefix(words, HookMark) || strings.Contains(words, ConsultMark+"\n")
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
	// Sending it again right after stopping the agent is only editing the message.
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

// isDirective spots what a plugin sends in the user's role, under a heading such as "[SYSTEM DIRECTIVE: …]".
func isDirective(words string) bool {
	heading, _, closed := strings.Cut(words, "]")
	return closed && text.HasAnyPrefix(text.LowerASCII(heading)+" ", "[system ", "[system:", "[system-", "[system_") &&
		!strings.Contains(heading, "\n")
}

// PromptKey is the key of the step that Prompt makes of some trimmed words.
func PromptKey(words, identity string) uint64 { return text.Hash(identity, words) }

// openingOf fingerprints the first words, and reports whether there are enough to tell a repeat by.
func openingOf(message string) (digest uint64, distinctive bool) {
	words := text.Words(message[:min(len(message), openingBytes)])
	return text.Hash(words[:min(len(words), openingWords)]...), len(words) >= minOpeningWords
}

// DropProvisional forgets queued messages that words repeats, alone or joined.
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

// AgentMessage notes a prediction, and whether the agent ended on a question.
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

// EndsOnQuestion reports whether an agent's words leave the person something to answer.
func EndsOnQuestion(words []byte) bool {
	return bytes.IndexByte(words[max(0, len(words)-questionTail):], '?') >= 0
}
