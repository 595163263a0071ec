package propose

import (
	"math/rand/v2"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

func failedWith(output string) *rules.Call {
	call := rules.NewCommand("./build", "/p/novo", nil)
	call.Failure = output
	return call
}

func TestQuotedErrors(t *testing.T) {
	for prose, want := range map[string]string{
		`o deploy parou em "quota exceeded for bucket"`:            "quota exceeded for bucket",
		"o parser quebrou (“Dangling comma here”) no rodapé":       "Dangling comma here",
		`it was "not responding", and "Can add rows" is green`:     "",
		`it says "already paid" at ` + "`IF NOT EXISTS`":           "",
		`the push stopped with "branch must exist"`:                "branch must exist",
		"o render falhou (“Loading tiles 0/4”)":                    "",
		"it stopped with `lease-already-closed` in `my-own-app`":   "lease-already-closed",
		"`zap sync --all` said `lease is locked`":                  "lease is locked",
		"build died with ERR_WIDGET_STALE, then ENOSPC":            "ERR_WIDGET_STALE; ENOSPC",
		"got LedgerError: period is closed, so the import stopped": "LedgerError: period is closed",
		`o cliente pediu "botão maior" e ESTOQUE novo`:             "",
		"`git push` failed, and so did `tools/check.py --fast`":    "",
	} {
		if got := strings.Join(quotedErrors(prose), "; "); got != want {
			t.Errorf("%s: got %q, want %q", prose, got, want)
		}
	}
}

func TestStablePart(t *testing.T) {
	for _, c := range []struct{ message, again, other string }{
		{"lease 12 is locked by /run/a.pid since", "Lease 907 is locked by C:\\b.pid since noon", "lease is free"},
		{"bash: line 3: zap: bad lease", "/bin/sh: 1: zap: bad lease", "bash: line 3: zip: bad lease"},
		{"no widget named 'cart'", `No widget named "cart"`, "no widget named 'user'"},
		{"src/a.ts:3: TS2307 module (x*) lost", "b.ts:9: TS2307: module (x*) lost", "TS2308 module (x*) lost"},
		{"gateway said 429 … slow down", "gateway said 429 for you, slow down", "gateway said 500 so slow down"},
	} {
		rule := rules.Compile(stablePart(c.message).draft("", advice{}).Rule)
		err := rule.Check(nil)
		if err != nil || !rule.Matches(failedWith(c.again)) || rule.Matches(failedWith(c.other)) {
			t.Errorf("%q gave %s: %v", c.message, rule.Error, err)
		}
	}
}

func TestDistinctive(t *testing.T) {
	for message, want := range map[string]bool{
		"zap: command not found": true, "EADDRINUSE": true, "LedgerError": true,
		"No such file or directory": false, "Connection refused": false, "TypeError": false, "exit 1": false,
		"HTTP 429 Too Many Requests": false,
		"ENOENT":                     false, "/a/b/c.txt": false, "": false, "stopped": false,
	} {
		if got := stablePart(message).isDistinctive(); got != want {
			t.Errorf("%q: got %v", message, got)
		}
	}
}

// Whatever a lesson says, it is only ever text in the pattern made from it.
func TestAnyMessageMatchesItsOwnPattern(t *testing.T) {
	parts := strings.Fields(`a Zap ( ) [ \ . * + ? | ^ $ { 12 404 /x/y ... ' " : é ERR_A <x> (?i) a.py`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		var message strings.Builder
		for range 8 {
			message.WriteString(parts[random.IntN(len(parts))] + " "[:random.IntN(2)])
		}
		if stable := stablePart(message.String()); stable.isDistinctive() {
			if err := rules.Compile(stable.draft("", advice{}).Rule).Check(nil); err != nil {
				t.Fatalf("%q gave %s: %v", &message, stable.pattern, err)
			}
		}
	}
}

func TestOneSolvedErrorIsEnough(t *testing.T) {
	solved := failedCall("zap sync old", "zap sync old --force")
	solved.Problem = "lease 12 is locked"
	noted := lesson("`zap sync --all` said `lease 3 is locked`", "wait for the nightly job")
	noted.File = "/p/loja/FALHAS.md"
	for want, r := range map[string]*record.Record{
		"Use `zap sync old --force` instead of `zap sync old`.": solved,
		"wait for the nightly job.":                             noted,
	} {
		found := proposer().Rules([]*group.Group{once(r)}, approval.Decided{})
		call := rules.NewCommand("cd a && zap sync", "/p/novo", nil)
		if len(found) != 1 || found[0].Message != want || rules.Compile(found[0].Rule).Matches(call) {
			t.Fatalf("got %+v", found)
		}
		call.Failure = "error: lease 77 is locked"
		if !rules.Compile(found[0].Rule).Matches(call) || found[0].Action != protection.Remind {
			t.Errorf("%+v does not remind", found[0])
		}
	}
}

func TestNoFixNoReminder(t *testing.T) {
	unsolved := failedCall("zap sync", "")
	unsolved.Problem = "lease 12 is locked"
	groups := []*group.Group{once(unsolved), once(lesson("said `lease is locked`", ""))}
	if found := proposer().Rules(groups, approval.Decided{}); len(found) > 0 {
		t.Errorf("got %+v", found)
	}
}

func TestAnErrorThatEverySessionMeetsIsNarrowed(t *testing.T) {
	g := once(lesson("said `lease is locked`", "wait"))
	for name, c := range map[string]struct {
		sessions int
		project  string
		want     string
	}{
		"seldom":          {1, "blog", "[] in 1"},
		"often elsewhere": {2, "blog", "[/p/loja] in 0"},
		"often at home":   {2, "loja", "none"},
	} {
		commands := inSessions(c.sessions, record.Command{
			Text: "zap", Outcome: record.Failed, Output: "Lease is locked", Cwd: "/p/" + c.project,
		})
		if got := reach(proposer(commands).Rules([]*group.Group{g}, approval.Decided{})); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
