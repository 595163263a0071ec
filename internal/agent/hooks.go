package agent

import (
	"slices"
	"strings"

	"jardim/internal/agent/dialect"
)

// anyShell is the tool name that matches every shell in a rule.
const anyShell = "Bash"

// DecodeRequest identifies the agent that sent a request to the hook, and decodes the request.
func DecodeRequest(request *dialect.Request) (Agent, dialect.Event) {
	sender := senderOf(request)
	event := sender.Decode(request, IsShell)
	hook := sender.Profile().Hook
	event.Borrowed = hook.Borrows && !slices.Contains(request.Args, hook.Flag)
	return sender, event
}

// senderOf identifies the agent by the flag in the hook's command line, or else by the request's fields.
func senderOf(request *dialect.Request) Agent {
	for _, a := range registry {
		if flag := a.Profile().Hook.Flag; flag != "" && slices.Contains(request.Args, flag) {
			return a
		}
	}
	for _, a := range slices.Backward(registry) { // later agents copy earlier ones' fields, so test them first
		if a.Recognises(request) {
			return a
		}
	}
	return Default()
}

// IsShell reports whether an agent runs commands with this tool.
func IsShell(tool string) bool {
	return anyAgent(func(a Agent) bool { return a.Profile().Tools.Shells.Has(tool) })
}

// IsEditor reports whether an agent changes files with this tool.
func IsEditor(tool string) bool {
	return anyAgent(func(a Agent) bool { return a.Profile().Tools.Editors.Has(tool) })
}

// StandsFor reports whether a rule about the tool called name also applies to tool.
func StandsFor(tool, name string) bool {
	if name == anyShell {
		return IsShell(tool)
	}
	return anyAgent(func(a Agent) bool { return a.StandsFor(tool, name) || mcpNameFor(a, name) == tool })
}

// mcpPrefix starts the name of an MCP tool in a rule: mcp__SERVER__TOOL.
const mcpPrefix = "mcp__"

// mcpNameFor returns an agent's own name for an MCP tool, and any other name as it is.
func mcpNameFor(a Agent, name string) string {
	rest, isMCP := strings.CutPrefix(name, mcpPrefix)
	server, tool, _ := strings.Cut(rest, "__")
	if !isMCP || a.Profile().Tools.MCP == "" {
		return name
	}
	return strings.NewReplacer("SERVER", server, "TOOL", tool).Replace(a.Profile().Tools.MCP)
}
