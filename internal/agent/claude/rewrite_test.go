package claude_test

import (
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
)

func TestACorrectedCommandIsStoredAsItRan(t *testing.T) {
	const log = `{"type":"assistant","sessionId":"s","gitBranch":"main","message":{"role":"assistant","content":[` +
		`{"type":"tool_use","id":"c","name":"Bash","input":{"command":"python a"}},` +
		`{"type":"tool_use","id":"d","name":"mcp__a__b","input":{"text":"hunter"}}]}}` + "\n" +
		`{"type":"attachment","sessionId":"s","attachment":{"type":"hook_success","toolUseID":"c","stdout":` +
		`"{\"hookSpecificOutput\":{\"additionalContext\":\"[jardim:py]\",` +
		`\"updatedInput\":{\"command\":\"python3 a\"}}}"}}` + "\n"
	var session transcript.Session
	if err := agent.Read(&session, strings.NewReader(log)); err != nil || len(session.Steps) != 2 {
		t.Fatal(err, session.Steps)
	}
	if command := session.Steps[0]; command.Text != "python3 a" || command.Branch != "main" {
		t.Errorf("got %+v", command)
	}
	if fields := session.Steps[1].Fields; !strings.HasPrefix(fields, "text=") || strings.Contains(fields, "hunter") {
		t.Errorf("it stored the fields %q", fields)
	}
}
