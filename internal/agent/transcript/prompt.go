package transcript

import (
	"bytes"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/source"
	"jardim/internal/read/redact"
)

const openingWords = 6

// prompt adds a person's words. identity is the same in every copy of them.
func (r *reader) prompt(words, identity string, flags source.Flags) {
	if words = strings.TrimSpace(words); words == "" {
		return
	}
	if !flags.Has(source.Provisional) {
		r.dropProvisional(words)
	}
	opening := text.Words(words[:min(len(words), 120)])
	digest := text.Hash(opening[:min(len(opening), openingWords)]...)
	flags |= r.Cursor.Context
	if !r.Cursor.Acted {
		flags |= source.First
	}
	// Sending it again right after stopping the agent is only editing the message.
	if len(opening) >= 4 && digest == r.Cursor.Opening && !flags.Has(source.AfterInterrupt) {
		flags |= source.Repeated
	}
	r.add(source.Step{
		Kind: source.Prompt, Key: text.Hash(identity, words), Digest: text.Hash(words), Flags: flags,
		Text: text.Cut(redact.Text(text.NFC(words)), promptLimit),
	})
	if !flags.Has(source.Provisional) || r.Agent == Codex {
		r.Cursor.Context, r.Cursor.Opening = 0, digest
	}
}

// dropProvisional forgets queued messages that words repeats, alone or joined.
func (r *reader) dropProvisional(words string) {
	digests := []uint64{text.Hash(words)}
	for line := range strings.Lines(words[:min(len(words), promptLimit)]) {
		digests = append(digests, text.Hash(strings.TrimSpace(line)))
	}
	for i, prompts := len(r.Steps)-1, 0; i >= 0 && prompts < 20; i-- {
		if step := &r.Steps[i]; step.Kind == source.Prompt {
			if prompts++; step.Flags.Has(source.Provisional) && slices.Contains(digests, step.Digest) {
				r.drop(step)
			}
		}
	}
}

func (r *reader) interrupted() {
	r.Cursor.Context |= source.AfterInterrupt
	r.mark(source.Interrupt)
}

// agentSays notes a prediction, and whether the agent ended on a question.
func (r *reader) agentSays(words value) {
	raw := words.Bare()
	if len(raw) == 0 {
		return
	}
	r.Cursor.Acted = true
	r.Cursor.Context &^= source.AfterQuestion
	if bytes.IndexByte(raw[max(0, len(raw)-80):], '?') >= 0 {
		r.Cursor.Context |= source.AfterQuestion
	}
	for _, part := range [...]string{"revis", "redic", "REVIS", "REDIC"} {
		if bytes.Contains(raw, []byte(part)) && Predicts(words.Text()) {
			r.mark(source.Prediction)
			return
		}
	}
}

// Predicts reports whether s has a labelled, non-empty prediction at the start
// of a line or a sentence. An echo of the gate's own request does not count.
func Predicts(s string) bool {
	lines := strings.Split(text.Fold(s), "\n")
	for i, line := range lines {
		for sentence := range strings.SplitSeq(line, ". ") {
			label, claim, labelled := strings.Cut(strings.TrimLeft(sentence, " \t#*_->"), ":")
			if label = strings.Trim(label, "*_ "); label != "previsao" && label != "prediction" || !labelled && !strings.HasPrefix(line, "#") {
				continue
			}
			if claim = strings.Trim(claim, "*_ \r"); claim == "" {
				claim = strings.TrimSpace(strings.Join(lines[i+1:min(len(lines), i+3)], " "))
			}
			if len(text.Words(claim)) > 0 && !text.HasAnyPrefix(claim, "<", "```") {
				return true
			}
		}
	}
	return false
}

// CallPredicts reports whether a shell call carries its own prediction.
func CallPredicts(command, description string) bool {
	return commentPredicts(command) || descriptionPredicts(description)
}

func descriptionPredicts(description string) bool {
	return strings.Contains(description, ":") && Predicts(strings.NewReplacer("(", "\n", " - ", "\n", "; ", "\n", " — ", "\n").Replace(description))
}

func commentPredicts(command string) bool {
	if !strings.Contains(command, "#") {
		return false
	}
	for line := range strings.Lines(command) {
		if code, comment, found := strings.Cut(line, "#"); found && strings.Count(code, `"`)%2 == 0 && strings.Count(code, "'")%2 == 0 && descriptionPredicts(comment) {
			return true
		}
	}
	return false
}

// withoutElements cuts the named elements out of s and keeps the rest.
func withoutElements(s string, names ...string) string {
	for _, name := range names {
		for {
			before, inside, found := strings.Cut(s, "<"+name+">")
			if !found {
				break
			}
			_, after, _ := strings.Cut(inside, "</"+name+">")
			s = before + after
		}
	}
	return strings.TrimSpace(s)
}

func element(s, name string) string {
	_, inside, _ := strings.Cut(s, "<"+name+">")
	inside, _, _ = strings.Cut(inside, "</"+name+">")
	return inside
}

// opensWithTag spots what clients inject. Their tags have a - or _ in the
// name, which a person's pasted HTML seldom has, and the list grows with
// every release.
func opensWithTag(s string) bool {
	end := strings.IndexAny(s, "> \n")
	return strings.HasPrefix(s, "<") && end > 0 && (strings.ContainsAny(s[:end], "-_") || s[:end] == "<skill" || s[:end] == "<permissions")
}
