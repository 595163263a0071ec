package propose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
)

func in(project string, r *record.Record) *record.Record {
	r.Project = project
	return r
}

func withheld(r *record.Record) *record.Record {
	r.Confined = true
	return r
}

func TestNamesDetail(t *testing.T) {
	for words, want := range map[string]bool{
		"see who holds the port with `lsof -i`": false, "run it with `< /dev/null`": false,
		"pin the version in package.json. Then restart Docker": false, "set `PYTHON_UTF=1` and/or use HTTP": false,
		"call `os.replace`":          false, // the catalogue does too
		"log in to db.farol.example": true, "ping 192.0.2.7": true, "run /srv/free": true, "edit layout.py": true,
		"call `flush()` first": true, "set CRATE_SIZE to 2": true, "use `afterReply`": true, "see §2.1": true,
		"rewrite section 3": true, "ask Marta": true, "restart the Loja worker": true, "as loja does": true,
		"close BUG-17": true, `open C:\data`: true,
	} {
		if got := namesDetail(words, "loja", "rename it with `os.replace`"); got != want {
			t.Errorf("%q: got %v", words, got)
		}
	}
}

func TestWhereAProposalSpeaks(t *testing.T) {
	const stuck, hung = "it said `lease is locked`", "`git gc` hung"
	const plain, own = "wait for the other job", "run `bin/free.sh` with `--now`"
	retried := func(command, retry string) *record.Record {
		r := failedCall(command, retry)
		r.Problem = "lease 12 is locked"
		return r
	}
	restated := func() *record.Record {
		signature := record.Ban{Kind: record.BanCommand, Text: "git push"}.Signature()
		return &record.Record{
			Kind: record.Correction, Signature: signature,
			Project: "p", Problem: "I told you not to push",
		}
	}
	port := func(r *record.Record) *group.Group {
		g := ofTrap("porta-ocupada", "", true, r)
		g.Candidate, g.Worthwhile = false, true
		return g
	}
	for name, c := range map[string]struct {
		group *group.Group
		want  string // the scope, and how the message starts
	}{
		"a plain fix":          {once(lesson(stuck, plain)), "[] " + plain + ".\n"},
		"a fix with a path":    {once(lesson(stuck, own)), "[/p/loja] " + own + ". (Learned in"},
		"an error with a name": {once(lesson("got `KeyError: 'total'`", plain)), "[/p/loja] " + plain},
		"a lesson in one":      {once(lesson(stuck+", so wait", stuck+", so wait")), "[/p/loja] " + stuck},
		"a withheld project's": {once(withheld(lesson(stuck, plain))), "[/p/loja] " + plain},
		"a withheld trap":      {port(withheld(lesson("EADDRINUSE", plain))), "[/p/loja] Ask the system"},
		"a trap's own patch":   {port(lesson("EADDRINUSE", own)), "[] Ask the system"},
		"a retry with a file":  {once(retried("zap a.db", "zap a.db -f")), "[/p/loja] Use `zap a.db -f`"},
		"the same in two": {
			candidate(retried("zap a.db", "zap a.db -f"), in("blog", retried("zap b.db", "zap b.db -f"))),
			"[] Use `zap … -f` instead of `zap …`.\n",
		},
		"a retry with a hash": {once(retried("zap 3fa9c01", "zap 3fa9c01^")), "none"},
		"one project's command": {
			candidate(lesson(hung, "add `--quiet`"), lesson(hung, "add `--quiet`")),
			"[/p/loja] add `--quiet`. (Learned",
		},
		"two projects' command": {
			candidate(lesson(hung, "add `--quiet`"), in("blog", lesson(hung, "add `--quiet`"))), "[] add `--quiet`.\n",
		},
		"a line of the brief": {
			candidate(lesson("it was late", plain), in("blog", lesson("late again", plain))),
			"[/p/loja blog] " + plain + ". (It prevents",
		},
		"a line with a path": {
			candidate(lesson("it was late", own), in("blog", lesson("late again", ""))), "[/p/loja] " + own,
		},
		"a line that only describes":   {candidate(lesson("late", "`a.py` now waits"), lesson("late", "")), "none"},
		"said in a folder of projects": {candidate(restated(), restated()), "none"},
		"a fix that opens a listing":   {once(lesson(stuck, "use this {")), "[] use this {"},
		"a folder of projects":         {once(in("p", lesson(stuck, own))), "none"},
	} {
		p := proposer()
		p.Folders["p"] = "/p"
		got := "none"
		if found := p.Rules([]*group.Group{c.group}, approval.Decided{}); len(found) > 0 {
			got = fmt.Sprintln(found[0].Projects, found[0].Message)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAnOutlineKeepsTheSubcommandOnBothSides(t *testing.T) {
	before, after := strings.Fields("zap sync a.db"), strings.Fields("env A=1 zap sync a.db")
	if got := outline(after, before) + " | " + outline(before, after); got != "env A=1 zap sync … | zap sync …" {
		t.Errorf("got %q", got)
	}
}

func TestACommandThatHasItsFixIsLeftAlone(t *testing.T) {
	for fix, mended := range map[string]string{
		"run it with `< /dev/null`":     "git gc </dev/null",
		"add `--quiet`":                 "git gc --quiet",
		"set `GIT_PAGER=cat`":           "cd a && GIT_PAGER=cat git gc",
		"put `timeout 60` before it":    "timeout 90 git gc",
		"use `git gc --auto 2>&1` only": "git gc --auto",
	} {
		g := candidate(lesson("`git gc` hung", fix), lesson("`git gc` hung again", fix))
		found := proposer().Rules([]*group.Group{g}, approval.Decided{})
		meets := func(command string) bool {
			return rules.Compile(found[0].Rule).Matches(rules.NewCommand(command, "/p/loja", nil))
		}
		if len(found) != 1 || !meets("git gc") || meets(mended) {
			t.Errorf("%s: got %+v", fix, found)
		}
	}
}

func TestRareWordsOfLessonsAreNoTrigger(t *testing.T) {
	g := candidate(
		lesson("`--sweep` and \"odd shelf\" broke TileOtter in `status_of`", "rename it first"),
		lesson("`--sweep` and \"odd shelf\" broke TileOtter again in `status_of`", "rename it first"),
	)
	if found := proposer().Rules([]*group.Group{g}, approval.Decided{}); len(found) != 1 || !found[0].AtStart {
		t.Errorf("got %+v", found)
	}
}

func TestApprovedLinesFillTheBrief(t *testing.T) {
	g := candidate(lesson("blurry logo", "use vectors"), lesson("blurry logo", "use vectors"))
	line := &protection.Rule{AtStart: true, Message: "another"}
	for approved, want := range map[int]int{maxBriefLines - 1: 1, maxBriefLines: 0} {
		decided := approval.NewDecided(slices.Repeat([]*protection.Rule{line}, approved), nil)
		got := proposer().Rules([]*group.Group{g}, decided)
		if len(got) != want {
			t.Errorf("%d approved: got %+v", approved, got)
		}
	}
}
