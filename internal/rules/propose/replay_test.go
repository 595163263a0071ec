package propose

import (
	"os"
	"path/filepath"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/replay"
)

func TestAnEarlierReplayDoesNotAnswerForAnotherRule(t *testing.T) {
	commands := append(ran(1, "zap a", record.Failed, "loja"), ran(2, "zap b", record.Failed, "blog")...)
	cache := &replay.Cache{}
	for _, c := range []struct {
		rule protection.Rule
		want int
	}{
		{protection.Rule{Pattern: "zap"}, 3},
		{protection.Rule{Pattern: "zap", Except: "zap a"}, 2},
		{protection.Rule{Pattern: "zap"}, 3},
		{protection.Rule{Pattern: "zap", Projects: []string{"/p/loja"}}, 1},
		{protection.Rule{Pattern: "zap", Tool: "Read"}, 0},
	} {
		p := For(snapshot.Frame{}, snapshot.Evidence{Commands: commands}, cache)
		if got := p.Replay(c.rule).Failed; got != c.want {
			t.Errorf("%+v: got %d, want %d", c.rule, got, c.want)
		}
	}
}

func TestWrittenContentIsReplayed(t *testing.T) {
	const log = `{"type":"assistant","sessionId":"s","cwd":"/p/blog","message":{"role":"assistant","content":[` +
		`{"type":"tool_use","id":"1","name":"Write","input":{"file_path":"a.py","content":"ledger.flush()"}}]}}`
	trigger := group.Trigger{Content: `ledger\.flush`}
	g := trapped(group.Trap{ID: "flush", Triggers: []group.Trigger{trigger}}, "", lesson("a", "b"), lesson("a", "b"))
	for sessions, want := range map[int]string{1: "[] in 1", 2: "[/p/loja] in 0"} {
		commands := inSessions(sessions, record.Command{Text: "ls", Outcome: record.Worked, Cwd: "/p/blog"})
		for i := range commands {
			commands[i].File = filepath.Join(t.TempDir(), "s.jsonl")
			if err := os.WriteFile(commands[i].File, []byte(log), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got := reach(proposer(commands).Rules([]*group.Group{g}, approval.Decided{})); got != want {
			t.Errorf("%d sessions: got %s, want %s", sessions, got, want)
		}
	}
}
