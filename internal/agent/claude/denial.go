package claude

import (
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// How many bytes of an error message are searched for its cause. Later text may be a command's own output.
const (
	openingBytes  = 80
	hookMarkBytes = 400
)

// denialInfo holds the fields of a result that say why its call did not run.
type denialInfo struct {
	denial   value // a string, such as "user-rejected"
	decision value // an object, in later clients
}

// outcomeOf distinguishes a call that failed from one that was refused, cancelled or denied.
func (v denialInfo) outcomeOf(message string) record.Outcome {
	opening := text.Fold(message[:min(len(message), openingBytes)])
	switch {
	case strings.HasPrefix(message, exitCodeLabel):
		if text.ContainsAny(opening, "\n[request interrupted", "\ninterrupted by user") {
			return record.Cancelled
		}
		return record.Failed
	case v.denial.Is("user-rejected"), text.HasAnyPrefix(message, "The user doesn't want to", "User rejected"):
		return record.Refused
	case v.denial.Is("interrupted"), v.denial.Is("cancelled"), wasCancelled(message):
		return record.Cancelled
	case v.denial.IsString(), v.decision.Get("decision").Is("reject"):
		return record.Denied
	case lacksPermission(message), deniedByHook(message, opening):
		return record.Denied
	}
	return record.Failed
}

func wasCancelled(message string) bool {
	return text.HasAnyPrefix(message,
		"[Request interrupted", "Interrupted by user", "Sibling tool call errored", "Cancelled: ")
}

// lacksPermission matches only the client's own permission messages. A server's error, such as "the merge
// requires approval", is an ordinary failure.
func lacksPermission(message string) bool {
	line, _, _ := strings.Cut(text.LowerASCII(message[:min(len(message), hookMarkBytes)]), "\n")
	line = strings.TrimPrefix(line, "error: ")
	hasKnownPrefix := text.HasAnyPrefix(line,
		"permission to use", "permission for this", "claude requested permission", "tool permission ", "auto mode ",
		"contains ", "command contains ", "compound command contains ", "unhandled node type")
	isAboutTheCall := text.HasAnyPrefix(line, "this ", "the following ") &&
		text.ContainsAny(line, "command", "tool", "action", "operation", "part")
	return hasKnownPrefix ||
		isAboutTheCall && text.ContainsAny(line, "requires approval", "require approval", "needs approval") ||
		text.ContainsAny(line, "manual approval", "explicit approval", "was blocked. for security",
			"auto mode cannot", "auto mode could not", "auto mode classifier", "haven't granted it")
}

func deniedByHook(message, foldedOpening string) bool {
	return strings.Contains(message[:min(len(message), hookMarkBytes)], transcript.HookMark) ||
		text.HasAnyPrefix(message, "PreToolUse:", "Hook PreToolUse") ||
		text.ContainsAny(foldedOpening,
			"by hook", "by a hook", "by the hook", "hook denied", "hook blocked", "pelo gancho", "portao de previsao")
}

// refusalFeedback returns what the person typed while refusing a call.
func refusalFeedback(message string) string {
	for _, label := range [...]string{"the user said:", "following reason for the rejection:"} {
		_, typed, found := strings.Cut(message, label)
		if !found {
			continue
		}
		typed, _, _ = strings.Cut(typed, "\n\nNote: The user's next message")
		typed = transcript.WithoutElements(typed, "system-reminder")
		if !strings.HasPrefix(typed, "The user wants to clarify") {
			return typed
		}
	}
	return ""
}
