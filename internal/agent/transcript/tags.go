package transcript

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"jardim/internal/base/text"
)

// WithoutElements cuts the named elements out of s and keeps the rest.
func WithoutElements(s string, names ...string) string {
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

// Element returns the content of the first element of this name.
func Element(s, name string) string {
	_, inside, _ := strings.Cut(s, "<"+name+">")
	inside, _, _ = strings.Cut(inside, "</"+name+">")
	return inside
}

// AfterBlocks removes the tagged blocks that a client put before a message. Clients keep adding new tags, so
// blocks are recognised by their shape. It returns "" for a message that another agent sent.
func AfterBlocks(message string) string {
	message = strings.TrimSpace(message)
	for !isRelayed(message) {
		rest, isBlock := cutBlock(message)
		if !isBlock {
			return message
		}
		message = strings.TrimSpace(rest)
	}
	return ""
}

// cutBlock returns what follows the element at the start of s. isBlock is false if the element is only markup
// in a person's sentence.
func cutBlock(s string) (rest string, isBlock bool) {
	name, inside := openingTag(s)
	if name == "" {
		return s, false
	}
	content, rest, closed := strings.Cut(inside, "</"+name+">")
	switch {
	case isClientsTag(name):
		return rest, true
	case !closed: // a block that was cut short, or else a tag that is only mentioned
		return "", strings.Contains(name, "_") && strings.HasPrefix(inside, "\n")
	}
	return rest, strings.Contains(content, "\n") || !continuesSentence(rest)
}

// openingTag returns the name of the tag that s opens with, and all that follows the tag.
func openingTag(s string) (name, rest string) {
	if !strings.HasPrefix(s, "<") {
		return "", s
	}
	tag, rest, closed := strings.Cut(s[1:], ">")
	name = tag[:strings.IndexAny(tag+" ", " \t\r\n")]
	first, _ := utf8.DecodeRuneInString(name)
	if !closed || !unicode.IsLetter(first) {
		return "", s
	}
	return name, rest
}

// isClientsTag reports whether only a client would start a message with this tag.
func isClientsTag(name string) bool {
	return text.HasAnyPrefix(name, "local-command-", "command-", "bash-", "system-", "system_", "ide_") ||
		text.List("skill permissions environment_context user_instructions turn_aborted").Has(name)
}

func continuesSentence(rest string) bool {
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(rest, " "))
	return unicode.IsLower(next) || strings.ContainsRune(",:?", next)
}

// isRelayed reports whether another agent or a task sent the message. A line that announces the sender may come first.
func isRelayed(message string) bool {
	first, rest, _ := strings.Cut(message, "\n")
	if strings.HasSuffix(strings.TrimSpace(first), ":") && !strings.HasPrefix(first, "<") {
		return announcesAgentMessage(first) || opensWithRelayTag(strings.TrimSpace(rest))
	}
	return opensWithRelayTag(message)
}

func announcesAgentMessage(line string) bool {
	isPeer := text.HasAnyPrefix(line, "Another ", "The coordinator ", "A peer ", "A teammate ", "Teammate ", "Agent ")
	return isPeer && strings.Contains(line, " sent a message") || strings.HasPrefix(line, "A message arrived from ")
}

func opensWithRelayTag(s string) bool {
	name, _ := openingTag(s)
	words := strings.ReplaceAll(name, "_", "-")
	return text.HasAnyPrefix(words, "teammate-", "peer-", "subagent-", "cross-session-", "inter-agent-") ||
		text.List("agent-message coordinator-message channel task-notification scheduled-task").Has(words) ||
		strings.HasSuffix(words, "-delegation")
}
