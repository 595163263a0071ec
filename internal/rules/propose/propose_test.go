package propose

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/rules/approval"
	"jardim/internal/rules/replay"
)

func candidate(records ...*record.Record) *group.Group {
	g := &group.Group{ID: "g1", Records: records, Typical: records[0], Count: len(records), Candidate: true}
	for _, r := range records {
		r.Project = cmp.Or(r.Project, "loja")
		g.Occurrences = append(g.Occurrences, group.Occurrence{Record: r})
		if !slices.Contains(g.Projects, r.Project) {
			g.Projects = append(g.Projects, r.Project)
		}
	}
	return g
}

func failedCall(command, retry string) *record.Record {
	return &record.Record{Kind: record.Error, Command: command, Culprit: command, Retry: retry, Problem: "boom"}
}

func lesson(problem, fix string) *record.Record {
	return &record.Record{Kind: record.Lesson, Problem: problem, Fix: fix}
}

func trapped(trap group.Trap, subject string, records ...*record.Record) *group.Group {
	g := candidate(records...)
	g.Named = true
	g.Trap = &trap
	g.Subject = subject
	return g
}

func once(r *record.Record) *group.Group {
	g := candidate(r)
	g.Candidate = false
	g.Worthwhile = true
	return g
}

// refused is a failure whose error names its last word.
func refused(command string) *record.Record {
	r := failedCall(command, "")
	r.Problem = "unknown option " + command[strings.LastIndex(command, " ")+1:]
	return r
}

func ran(times int, command string, outcome record.Outcome, project string) []record.Command {
	once := record.Command{Text: command, Outcome: outcome, Project: project, Cwd: "/p/" + project}
	return slices.Repeat([]record.Command{once}, times)
}

// inSessions runs a command once in each of some sessions that never had the mistake.
func inSessions(sessions int, command record.Command) (all []record.Command) {
	for i := range sessions {
		command.Session = fmt.Sprint("other-", i)
		all = append(all, command)
	}
	return all
}

func proposer(commands ...[]record.Command) Proposer {
	evidence := snapshot.Evidence{Commands: slices.Concat(commands...), Folders: map[string]string{"loja": "/p/loja"}}
	return For(snapshot.Frame{Language: "en"}, evidence, &replay.Cache{})
}

// reach says where the first proposal with a trigger applies, and in how many sessions it would have spoken.
func reach(found []protection.Proposal) string {
	if len(found) == 0 || found[0].AtStart {
		return "none"
	}
	return fmt.Sprint(found[0].Projects, " in ", found[0].Replay.Sessions)
}

func TestCommandSources(t *testing.T) {
	twice := func(command, retry string) *group.Group {
		return candidate(failedCall(command, retry), failedCall(command, ""))
	}
	ofTrap := func(trap group.Trap, subject string, r *record.Record) *group.Group {
		return trapped(trap, subject, r, r)
	}
	withRule := group.Trap{ID: "known", Rule: &group.TrapRule{Pattern: `\bzap\b`}}
	wrongOption := group.Trap{ID: "option", Target: record.Hook}
	other := lesson("it happened again", "")
	for name, c := range map[string]struct {
		group *group.Group
		want  string // the drafts' ids, with a ? after those that only remind
	}{
		"the catalogue's rule":   {ofTrap(withRule, "", failedCall("zap --all", "zap")), "known"},
		"a built-in rule":        {ofTrap(group.Trap{BuiltInRule: "x"}, "", failedCall("zap --all", "zap")), ""},
		"the machine's fault":    {ofTrap(group.Trap{Environment: true}, "", failedCall("zap --all", "zap")), ""},
		"a missing program":      {ofTrap(group.Trap{ID: missingProgram}, "jq", failedCall("jq .", "")), "jq"},
		"only said to be absent": {ofTrap(group.Trap{ID: missingProgram}, "jq", lesson("no jq", "install")), ""},
		"the trap names an option": {
			trapped(wrongOption, "zap z", refused("zap a b -v -z"), refused("zap a b -v -z")), "zap-a-z zap-a-b-z",
		},
		"the error names an option": {candidate(refused("zap a -v --zz"), refused("zap b -v --zz")), "zap-zz zap-zz"},
		"an option is only there":   {twice("rsync -a x y", ""), ""},
		"a retry dropped a word":    {twice("zap old x", "zap new x"), "zap-old? zap-old-x?"},
		"a retry added an option":   {twice("zap a", "zap a --yes"), "zap-a-sem-yes? zap-a-sem-yes? zap-a-sem-yes?"},
		"nothing to blame":          {twice("zap a", ""), ""},
		"a failing check":           {candidate(refused("go test -v"), refused("go test -v")), ""},
		"one lesson forbids": {
			candidate(lesson("lost work", "never `git stash drop`"), other), "",
		},
		"two lessons blame": {
			candidate(lesson("`git push -f` a", "ask"), lesson("`git push -f` b", "ask")), "git-push-f? git-push-f?",
		},
		"one lesson only quotes": {candidate(lesson("`git push -f` lost work", "ask first"), other), ""},
		"where it only showed":   {candidate(lesson("`git pull` a", "wait"), lesson("`git pull` b", "wait")), ""},
		"the fix adds an option": {
			candidate(lesson("`git pull` a", "`git pull --rebase`"), lesson("`git pull` b", "wait")),
			"git-pull?",
		},
	} {
		var ids []string
		for _, d := range proposer().drafts(c.group, false) {
			if d.Content == "" && d.Error == "" {
				ids = append(ids, d.ID+map[protection.Action]string{protection.Remind: "?"}[d.Action])
			}
		}
		if got := strings.Join(ids, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestReplayDecidesTheAction(t *testing.T) {
	const command = "zap --all"
	failedWith := func(times int, output string) []record.Command {
		run := record.Command{Text: command, Outcome: record.Failed, Output: output, Cwd: "/p/loja"}
		return slices.Repeat([]record.Command{run}, times)
	}
	failed := func(times int) []record.Command { return failedWith(times, "zap: unknown option '--all'") }
	worked := func(times int) []record.Command { return ran(times, command, record.Worked, "loja") }
	workedIn := func(sessions int, project string) []record.Command {
		return inSessions(sessions, record.Command{Text: command, Outcome: record.Worked, Cwd: "/p/" + project})
	}
	isBefore := func(p protection.Proposal) bool { return approval.MomentOf(&p.Rule) == approval.BeforeCall }
	recovered := []record.Command{{Text: command, Outcome: record.Worked, Cwd: "/p/loja", Time: 2 * secondsInDay}}
	failing := candidate(refused(command), refused(command))
	failing.Typical.Retry = "zap --every"
	unsolved := candidate(refused(command), refused(command))
	missing := trapped(group.Trap{ID: missingProgram}, "zap", failedCall(command, ""), failedCall(command, ""))
	forbidden := candidate(lesson("lost work", "never `zap --all`"), lesson("`zap --all` lost work again", ""))
	silentTrap := group.Trap{ID: "s", Rule: &group.TrapRule{Pattern: `\bzap\b`, Silent: true}}
	silent := trapped(silentTrap, "", lesson("a", "b"), lesson("a", "b"))

	for name, c := range map[string]struct {
		group    *group.Group
		proposer Proposer
		want     string
	}{
		"blocked with no fix":         {unsolved, proposer(failed(9), worked(1)), "bloquear []"},
		"no fix to remind of":         {unsolved, proposer(failed(8), worked(1)), "none"},
		"nine in ten failed":          {failing, proposer(failed(9), worked(1)), "bloquear []"},
		"eight in nine failed":        {failing, proposer(failed(8), worked(1)), "lembrar []"},
		"failed for another reason":   {failing, proposer(failed(2), failedWith(9, "disk full")), "lembrar []"},
		"it works by now":             {failing, proposer(failed(20), recovered), "lembrar []"},
		"it fails only here":          {failing, proposer(failed(3), workedIn(30, "blog")), "bloquear [/p/loja]"},
		"too rarely to block here":    {failing, proposer(failed(2), workedIn(30, "blog")), "lembrar [/p/loja]"},
		"an everyday command":         {failing, proposer(failed(2), workedIn(2, "loja")), "none"},
		"always missing":              {missing, proposer(failed(2)), "bloquear []"},
		"sometimes found":             {missing, proposer(failed(5), workedIn(1, "blog")), "none"},
		"only lessons quote it":       {forbidden, proposer(), "lembrar [/p/loja]"},
		"a lesson against habit":      {forbidden, proposer(workedIn(2, "loja")), "none"},
		"a trap with nothing against": {silent, proposer(), "bloquear []"},
		"a trap that never fails":     {silent, proposer(worked(50)), "lembrar []"},
	} {
		got := "none"
		if found := c.proposer.Rules(
			[]*group.Group{c.group},
			approval.Decided{},
		); len(found) > 0 &&
			isBefore(found[0]) {
			got = fmt.Sprint(found[0].Does(), " ", found[0].Projects)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestProposalCarriesItsFixAndOrigin(t *testing.T) {
	r := failedCall("zap old", "zap new")
	r.File = "/logs/s.jsonl"
	found := proposer(
		ran(2, "zap old", record.Failed, "loja"),
	).Rules(
		[]*group.Group{candidate(r, r)},
		approval.Decided{},
	)
	got := []string{found[0].Group, found[0].Title, found[0].Origin, found[0].Message, fmt.Sprint(found[0].Learned)}
	want := []string{
		"g1", "`zap old`: boom", "loja/s.jsonl:0 (2x)",
		"Use `zap new` instead of `zap old`.", "[loja]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestACommandGetsTheFixOfTheLessonThatQuotesIt(t *testing.T) {
	stronger := lesson("deleted the wrong branch", "protect the branch on the server")
	stronger.Rung = record.Architecture
	g := candidate(lesson("stale branches", "fetch with prune instead of `git branch -r`"), stronger,
		lesson("`git branch -r` listed one that was gone", ""))
	found := proposer().Rules([]*group.Group{g}, approval.Decided{})
	if !strings.HasPrefix(found[0].Message, "fetch with prune") {
		t.Errorf("got %+v", found)
	}
}

func TestBlames(t *testing.T) {
	for _, c := range []struct {
		output, word string
		want         bool
	}{
		{"unknown flag: --all", "--all", true},
		{"unrecognized option '--depth=2'", "--depth", true},
		{"flag provided but not defined: -all", "--all", true},
		{"zap: invalid option -- 'a'", "-a", true},
		{"unknown command \"sync\"", "sync", true},
		{"rsync: connection closed, a retry may help", "-a", false},
		{"all tests failed", "--all", false},
	} {
		if got := blames(c.output, c.word); got != c.want {
			t.Errorf("%s in %q: got %v", c.word, c.output, got)
		}
	}
}

func TestNothingIsProposedTwice(t *testing.T) {
	fresh := func() *group.Group {
		return candidate(lesson("lost work", "never `zap --all`"), lesson("`zap --all` lost work again", ""))
	}
	shielded := fresh()
	shielded.Shield.Rule = "mine"
	mine := []*protection.Rule{{ID: "mine", Pattern: `\bzap\b`}}
	for name, c := range map[string]struct {
		groups   []*group.Group
		existing []*protection.Rule
		rejected []approval.Rejection
		want     int
	}{
		"two groups, one rule":      {groups: []*group.Group{fresh(), fresh()}, want: 1},
		"already approved":          {groups: []*group.Group{fresh()}, existing: []*protection.Rule{{ID: "zap-all"}}},
		"rejected in other wording": {groups: []*group.Group{fresh()}, rejected: []approval.Rejection{{Group: "g1"}}},
		"covered by another rule":   {groups: []*group.Group{shielded}, existing: mine},
	} {
		if got := proposer().Rules(c.groups, approval.NewDecided(c.existing, c.rejected)); len(got) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestDraftMustMatchTwoThirdsOfItsFailures(t *testing.T) {
	trap := group.Trap{ID: "known", Rule: &group.TrapRule{Pattern: `\bzap\b`}}
	p := proposer(ran(2, "zap", record.Failed, "loja"))
	records := []*record.Record{failedCall("zap", ""), failedCall("./script.sh", ""), failedCall("zap", "")}
	for failures, want := range map[int]int{2: 0, 3: 1} {
		if got := p.Rules(
			[]*group.Group{trapped(trap, "", records[:failures]...)},
			approval.Decided{},
		); len(
			got,
		) != want {
			t.Errorf("%d failures: got %v", failures, got)
		}
	}
}

func TestReplayCountsOnlyWhatRan(t *testing.T) {
	p := proposer(
		ran(2, "zap a", record.Failed, "loja"), ran(1, "zap b | tail", record.Masked, "loja"),
		ran(1, "zap c", record.Failed, "loja"), ran(1, "zap d", record.Running, "loja"),
		ran(1, "zap e", record.Denied, "loja"), ran(1, "echo 'zap f'", record.Worked, "loja"),
	)
	want := protection.Replay{
		Failed: 4, FailedSamples: []string{"zap a", "zap b | tail"},
		Worked: 1, WorkedSamples: []string{"zap d"}, Proven: true, Sessions: 1,
	}
	if got := p.Replay(protection.Rule{Pattern: `\bzap \w`}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestQuotedCommands(t *testing.T) {
	const bullet = "use `npm ci` em vez de `npm install`"
	for want, r := range map[string]*record.Record{
		"git pull; zap --all": lesson("`git pull`, `zap --all`, `main.go`, `some words` and `a=b -c`", "wait"),
		"npm install":         lesson(bullet, bullet),
	} {
		if got := strings.Join(QuotedCommands(r), "; "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestGates(t *testing.T) {
	twice := func(signature string) *group.Group {
		in := func(project string) *record.Record {
			return &record.Record{Kind: record.Deviation, Signature: signature, Project: project}
		}
		return candidate(in("loja"), in("blog"), in("loja"))
	}
	checked := proposer(
		ran(5, "npm run lint", record.Worked, "loja"), ran(1, "npm test", record.Worked, "loja"),
		ran(2, "go test ./...", record.Failed, "loja"), ran(9, "pytest", record.Worked, "blog"),
	)
	execution := protection.Gate{Project: "/p/loja", Kind: gate.Execution}
	check := func(command string) []protection.Gate {
		return []protection.Gate{{Project: "/p/loja", Kind: gate.Test, Command: command}}
	}
	for name, c := range map[string]struct {
		proposer  Proposer
		signature string
		on, want  []protection.Gate
	}{
		"never run":          {proposer(), record.NeverRun, nil, []protection.Gate{execution}},
		"already on":         {proposer(), record.NeverRun, []protection.Gate{execution}, nil},
		"the commonest test": {checked, record.LeftRed, []protection.Gate{execution}, check("go test ./...")},
		"no check on record": {proposer(), record.LeftRed, nil, nil},
	} {
		var got []protection.Gate
		groups := []*group.Group{twice(c.signature)}
		for _, proposal := range c.proposer.GateProposals(groups, c.on, approval.Decided{}) {
			got = append(got, proposal.Gate())
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestATrapThatGroupsShareGetsOneSpokesman(t *testing.T) {
	shared, other, broad := &group.Trap{ID: "a"}, &group.Trap{ID: "b"}, &group.Trap{ID: "c", Broad: true}
	var groups []*group.Group
	for _, trap := range []*group.Trap{other, shared, broad, shared, broad, shared} {
		groups = append(groups, &group.Group{Trap: trap, Named: true, Count: 1})
	}
	if got := scatteredTraps(groups); len(got) != 1 || !got[groups[1]] {
		t.Errorf("got %v", got)
	}
}

func TestACallWithNoResultNeverCountsAsWorking(t *testing.T) {
	p := proposer(ran(2, "zap -x", record.Failed, "loja"), ran(9, "zap -x", record.Unknown, "loja"))
	if got := p.Replay(protection.Rule{Pattern: "zap -x"}); got.Failed != 2 || got.Worked != 0 {
		t.Errorf("got %+v", got)
	}
}
