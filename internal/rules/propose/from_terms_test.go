package propose

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules"
)

func TestTermsIn(t *testing.T) {
	for prose, want := range map[string]string{
		"o `zapper` com --dry-mode e shard_key quebrou ledger.flush()": "zapper, --dry-mode, shard_key, ledger.flush",
		"`docker compose up --wait` e `bin/tally.py`":                  "docker compose, docker --wait, tally.py",
		"editou plano.md, README.md e o .env":                          "plano.md",
		"a well-known step was skipped - twice, e.g. on GitHub":        "",
		"disse `the lease is locked`":                                  "",
	} {
		var got []string
		for _, found := range termsIn(prose) {
			got = append(got, found.example())
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s: got %q, want %s", prose, got, want)
		}
	}
}

func sharingATerm() *group.Group {
	return candidate(
		lesson("rows vanished after `ledger.flush` on Friday", "call `ledger.drain` first"),
		lesson("ledger.flush lost the queue in tally_job", "drain the queue first"),
	)
}

func writing(content string) *rules.Call {
	return &rules.Call{Tool: "Write", Cwd: "/p/novo", Paths: []string{"a.py"}, Written: content}
}

func TestSharedTermReminds(t *testing.T) {
	found := proposer().Rules([]*group.Group{sharingATerm()}, nil, nil)
	if len(found) != 1 || !strings.HasPrefix(found[0].Message, "drain the queue first. (Learned in loja/") {
		t.Fatalf("got %+v", found)
	}
	for name, c := range map[string]struct {
		call *rules.Call
		want bool
	}{
		"written":               {writing("ledger.flush()"), true},
		"run inline":            {rules.NewCommand(`python3 -c "ledger.flush()"`, "/p/novo", nil), true},
		"with the fix in it":    {writing("ledger.drain()\nledger.flush()"), false},
		"a longer name":         {writing("ledger.flush_all()"), false},
		"the dot is a dot":      {writing("ledger_flush()"), false},
		"only one lesson's own": {writing("tally_job()"), false},
	} {
		if got := found[0].Matches(c.call); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestATermOfManyOtherLessonsIsNoTrigger(t *testing.T) {
	for others, want := range map[int]int{2: 1, 3: 0} {
		g := sharingATerm()
		evidence := snapshot.Evidence{Records: g.Records}
		for range others {
			evidence.Records = append(evidence.Records, lesson("ledger.flush was slow", "batch"))
		}
		if got := fromSharedTerms(For(snapshot.Frame{}, evidence), g); len(got) != want {
			t.Errorf("%d others: got %+v", others, got)
		}
	}
}

func TestWrittenContentIsReplayed(t *testing.T) {
	const log = `{"type":"assistant","sessionId":"s","cwd":"/p/blog","message":{"role":"assistant","content":[` +
		`{"type":"tool_use","id":"1","name":"Write","input":{"file_path":"a.py","content":"ledger.flush()"}}]}}`
	for sessions, want := range map[int]string{1: "[] in 1", 2: "[loja] in 0"} {
		commands := inSessions(sessions, record.Command{Text: "ls", Outcome: record.Worked, Cwd: "/p/blog"})
		for i := range commands {
			commands[i].File = filepath.Join(t.TempDir(), "s.jsonl")
			if err := os.WriteFile(commands[i].File, []byte(log), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got := reach(proposer(commands).Rules([]*group.Group{sharingATerm()}, nil, nil)); got != want {
			t.Errorf("%d sessions: got %s, want %s", sessions, got, want)
		}
	}
}

func TestBriefTakesWhatHasNoTrigger(t *testing.T) {
	elsewhere := lesson("the logo was blurry", "export logos as vectors")
	elsewhere.Project = "blog"
	for want, g := range map[string]*group.Group{
		"true [loja]": candidate(lesson("blurry logo", "use vectors"), lesson("blurry logo", "use vectors")),
		"true []":     candidate(lesson("blurry logo", "use vectors"), elsewhere),
		"false []":    sharingATerm(),
	} {
		found := proposer().Rules([]*group.Group{g}, nil, nil)
		if len(found) != 1 || fmt.Sprint(found[0].AtStart, found[0].Projects) != want {
			t.Errorf("want %s, got %+v", want, found)
		}
	}
}

func TestApprovedLinesFillTheBrief(t *testing.T) {
	g := candidate(lesson("blurry logo", "use vectors"), lesson("blurry logo", "use vectors"))
	line := rules.Rule{AtStart: true, Message: "another"}.Prepared()
	for approved, want := range map[int]int{maxBriefLines - 1: 1, maxBriefLines: 0} {
		got := proposer().Rules([]*group.Group{g}, slices.Repeat([]*rules.Rule{line}, approved), nil)
		if len(got) != want {
			t.Errorf("%d approved: got %+v", approved, got)
		}
	}
}

func TestOneLessonsOwnOptionServesARepeat(t *testing.T) {
	g := candidate(lesson("`zapper --detach` lost the PATH", "pass the PATH along"), lesson("it lost the PATH", ""))
	found := proposer().Rules([]*group.Group{g}, nil, nil)
	detached, other := rules.NewCommand("zapper -q --detach", "", nil), rules.NewCommand("other --detach", "", nil)
	if len(found) != 1 || !found[0].Matches(detached) || found[0].Matches(other) {
		t.Errorf("got %+v", found)
	}
}

func TestQuotedPhraseReminds(t *testing.T) {
	g := candidate(
		lesson(`the ad said "última chance", "ask us" and "in the end"`, "write plainly"),
		lesson(`the ad was pushy, with no "plain offer"`, `end on a "plain offer"`),
	)
	found := proposer().Rules([]*group.Group{g}, nil, nil)
	for content, want := range map[string]bool{
		`title = "Última chance!"`: true, "penúltima chance": false, "in the end": false, "a plain offer": false,
	} {
		if len(found) != 1 || found[0].Matches(writing(content)) != want {
			t.Errorf("%q: got %+v", content, found)
		}
	}
}
