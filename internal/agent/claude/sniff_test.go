package claude_test

import (
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/agent/transcript"
)

func TestALogThatOpensWithAHugeImageIsRecognised(t *testing.T) {
	log := `{"parentUuid":null,"cwd":"/p","sessionId":"s","version":"2.1.200","type":"user",` +
		`"message":{"role":"user","content":[{"type":"image","source":{"data":"` +
		strings.Repeat("A", 17<<20) + `"}}]},"uuid":"u"}` + "\n"
	meta, err := agent.Sniff(transcript.Origin{}, strings.NewReader(log))
	if err != nil || meta.Agent != "claude" {
		t.Errorf("got %+v, %v", meta, err)
	}
}
