package claude

import (
	"strings"

	"jardim/internal/agent/transcript"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
)

// planOpening begins the message that the client sends when a plan is accepted.
const planOpening = "Implement the following plan:"

// authorship holds the fields that show whether a person wrote a message.
type authorship struct {
	sidechain    bool
	parentUse    value // the call that started the subagent, in the streamed format
	injected     bool  // written by the client, with the user's role
	synthetic    bool  // written by the client, with the model's role
	origin       value
	promptSource value
	entrypoint   value // the program that hosts the session
}

func (a *authorship) authorshipField(s *jsonscan.Scanner, key []byte) {
	switch string(key) {
	case "isSidechain":
		a.sidechain = s.Value().True()
	case "parent_tool_use_id":
		a.parentUse = s.Value()
	case "isMeta", "isCompactSummary", "isSynthetic":
		a.injected = s.Value().True() || a.injected
	case "isApiErrorMessage":
		a.synthetic = s.Value().True() || a.synthetic
	case "origin":
		a.origin = s.Value()
	case "promptSource":
		a.promptSource = s.Value()
	case "entrypoint":
		a.entrypoint = s.Value()
	}
}

func (a *authorship) isPerson() bool {
	if a.sidechain || a.parentUse.Present() || a.injected || a.promptSource.Is("system") {
		return false
	}
	origin := a.origin.Get("kind")
	switch {
	case origin != nil && !origin.Is("human"):
		return false
	case strings.HasPrefix(a.entrypoint.Text(), "sdk-"): // a script
		return a.promptSource.Is("typed")
	case a.promptSource.Is("sdk"): // editors and the desktop app also send typed messages as "sdk"
		return origin != nil || a.entrypoint.IsString()
	}
	return true
}

// typedPart returns what a person typed in a user record, if anything.
func typedPart(words string) (typed string, flags record.Flags) {
	words = transcript.WithoutElements(words, "system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics")
	typed = transcript.AfterBlocks(words)
	if typed == "" && strings.Contains(words, "<command-name>") {
		return strings.TrimSpace(transcript.Element(words, "command-args")), record.Task
	}
	if isFromClient(typed) {
		return "", 0
	}
	return typed, 0
}

func isFromClient(words string) bool {
	return text.HasAnyPrefix(words,
		"This session is being continued",
		planOpening,
		"Stop hook feedback:",
		"Caveat: The messages below",
		"Base directory for this skill:",
		"[Request interrupted",
		"Operation stopped by hook",
	)
}
