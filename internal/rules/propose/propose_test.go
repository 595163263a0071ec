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
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/approval"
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

func failure(command, retry string) *record.Record {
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

func ran(times int, command string, outcome record.Outcome, project string) []record.Command {
	once := record.Command{Text: command, Outcome: outcome, Project: project, Cwd: "/p/" + project}
	return slices.Repeat([]record.Command{once}, times)
}

func proposer(commands ...[]record.Command) Proposer {
	return Proposer{Language: "en", Commands: slices.Concat(commands...), Folders: map[string]string{"loja": "/p/loja"}}
}

func TestSources(t *testing.T) {
	withRule := group.Trap{ID: "known", Rule: &group.TrapRule{Pattern: `\bzap\b`}}
	wrongOption := group.Trap{ID: "option", Target: record.Hook}
	for name, c := range map[string]struct {
		group *group.Group
		want  string // the drafts' ids
	}{
		"the catalogue's rule":   {trapped(withRule, "", failure("zap --all", "zap")), "known"},
		"a built-in rule":        {trapped(group.Trap{BuiltInRule: "x"}, "", failure("zap --all", "zap")), ""},
		"the machine's fault":    {trapped(group.Trap{Environment: true}, "", failure("zap --all", "zap")), ""},
		"a missing program":      {trapped(group.Trap{ID: missingProgram}, "jq", failure("jq .", "")), "jq"},
		"only said to be absent": {trapped(group.Trap{ID: missingProgram}, "jq", lesson("no jq", "install")), ""},
		"the error names an option": {
			trapped(wrongOption, "zap z", failure("zap a b -z -v", ""), failure("zap a b -v -z", "")),
			"zap-a-z zap-a-b-z",
		},
		"a retry dropped a word": {candidate(failure("zap old x", "zap new x")), "zap-old zap-old-x"},
		"a retry added an option": {
			candidate(failure("zap a", "zap a --yes")), "zap-a-sem-yes zap-a-sem-yes zap-a-sem-yes",
		},
		"an option in common": {candidate(failure("zap a --z=1", ""), failure("zap b --z", "")), "zap-z"},
		"nothing to blame":    {candidate(failure("zap a", ""), failure("zap a", "")), ""},
		"a failing check":     {candidate(failure("go test -v", ""), failure("go test -v", "")), ""},
		"a lesson forbids":    {candidate(lesson("lost work", "never `git stash drop`")), "git-stash-drop"},
		"two lessons blame": {
			candidate(lesson("`git push -f` a", "ask"), lesson("`git push -f` b", "ask")), "git-push-f git-push-f",
		},
		"one lesson only quotes": {candidate(lesson("`git push -f` lost work", "ask first")), ""},
		"where it only showed":   {candidate(lesson("`git pull` a", "wait"), lesson("`git pull` b", "wait")), ""},
		"the fix adds an option": {
			candidate(lesson("`git pull` a", "`git pull --rebase`"), lesson("`git pull` b", "wait")),
			"git-pull-sem-rebase git-pull-sem-rebase",
		},
	} {
		var ids []string
		for _, d := range proposer().drafts(c.group) {
			ids = append(ids, d.ID)
		}
		if got := strings.Join(ids, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestReplayDecidesTheAction(t *testing.T) {
	const command = "zap --all"
	failed := func(times int) []record.Command { return ran(times, command, record.Failed, "loja") }
	worked := func(times int) []record.Command { return ran(times, command, record.Worked, "loja") }
	elsewhere := ran(30, command, record.Worked, "blog")
	recovered := []record.Command{{Text: command, Outcome: record.Worked, Cwd: "/p/loja", Time: 2 * secondsInDay}}
	failing := candidate(failure(command, ""), failure(command, ""))
	missing := trapped(group.Trap{ID: missingProgram}, "zap", failure(command, ""))
	forbidden := candidate(lesson("lost work", "never `zap --all`"))
	silentTrap := group.Trap{ID: "s", Rule: &group.TrapRule{Pattern: `\bzap\b`, Silent: true}}
	silent := trapped(silentTrap, "", lesson("a", "b"))

	for name, c := range map[string]struct {
		group    *group.Group
		proposer Proposer
		want     string
	}{
		"nine in ten failed":      {failing, proposer(failed(9), worked(1)), "bloquear []"},
		"eight in nine failed":    {failing, proposer(failed(8), worked(1)), "avisar []"},
		"half failed":             {failing, proposer(failed(2), worked(2)), "avisar []"},
		"most worked":             {failing, proposer(failed(2), worked(3)), "none"},
		"it works by now":         {failing, proposer(failed(20), recovered), "avisar []"},
		"it fails only here":      {failing, proposer(failed(3), elsewhere), "bloquear [loja]"},
		"too rarely to narrow":    {failing, proposer(failed(2), elsewhere), "none"},
		"always missing":          {missing, proposer(failed(2)), "bloquear []"},
		"sometimes found":         {missing, proposer(failed(5), elsewhere[:1]), "none"},
		"only a lesson speaks":    {forbidden, proposer(), "bloquear []"},
		"a lesson against a few":  {forbidden, proposer(worked(maxLessonWarnings)), "avisar []"},
		"a lesson against habit":  {forbidden, proposer(worked(21)), "none"},
		"a trap that never fails": {silent, proposer(worked(50)), "avisar []"},
	} {
		got := "none"
		if found := c.proposer.Rules([]*group.Group{c.group}, nil, nil); len(found) > 0 {
			got = fmt.Sprint(found[0].Does(), " ", found[0].Projects)
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestProposalCarriesItsFixAndOrigin(t *testing.T) {
	r := failure("zap old", "zap new")
	r.File = "/logs/s.jsonl"
	found := proposer(ran(2, "zap old", record.Failed, "loja")).Rules([]*group.Group{candidate(r)}, nil, nil)
	got := []string{found[0].Group, found[0].Title, found[0].Origin, found[0].Message}
	want := []string{
		"g1", "`zap old`: boom", "loja/s.jsonl:0 (1x)", "`zap old` has failed 1 time (boom). What worked: `zap new`.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestNothingIsProposedTwice(t *testing.T) {
	fresh := func() *group.Group { return candidate(lesson("lost work", "never `zap --all`")) }
	shielded := fresh()
	shielded.Shield.Rule = "mine"
	for name, c := range map[string]struct {
		groups   []*group.Group
		existing []*rules.Rule
		rejected []approval.Rejection
		want     int
	}{
		"two groups, one rule":      {groups: []*group.Group{fresh(), fresh()}, want: 1},
		"already approved":          {groups: []*group.Group{fresh()}, existing: []*rules.Rule{{ID: "zap-all"}}},
		"rejected in other wording": {groups: []*group.Group{fresh()}, rejected: []approval.Rejection{{Group: "g1"}}},
		"covered by another rule":   {groups: []*group.Group{shielded}},
	} {
		if got := proposer().Rules(c.groups, c.existing, c.rejected); len(got) != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestDraftMustMatchTwoThirdsOfItsFailures(t *testing.T) {
	trap := group.Trap{ID: "known", Rule: &group.TrapRule{Pattern: `\bzap\b`}}
	p := proposer(ran(2, "zap", record.Failed, "loja"))
	records := []*record.Record{failure("zap", ""), failure("./script.sh", ""), failure("zap", "")}
	for failures, want := range map[int]int{2: 0, 3: 1} {
		if got := p.Rules([]*group.Group{trapped(trap, "", records[:failures]...)}, nil, nil); len(got) != want {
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
	want := approval.Replay{
		Failed: 4, FailedSamples: []string{"zap a", "zap b | tail"},
		Worked: 1, WorkedSamples: []string{"zap d"}, Proven: true,
	}
	if got := p.Replay(rules.Rule{Pattern: `\bzap \w`}.Prepared()); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestStandsWhole(t *testing.T) {
	for command, want := range map[string]bool{
		"jq": true, "a|jq .": true, "/usr/bin/jq .": true, "jquery; jq": true, "jquery": false, "./jq": false,
	} {
		if standsWhole(command, "jq") != want {
			t.Errorf("%q: want %v", command, want)
		}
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
	execution := gate.Gate{Project: "/p/loja", Kind: gate.Execution}
	check := func(command string) []gate.Gate {
		return []gate.Gate{{Project: "/p/loja", Kind: gate.Test, Command: command}}
	}
	for name, c := range map[string]struct {
		proposer  Proposer
		signature string
		on, want  []gate.Gate
	}{
		"never run":          {proposer(), record.NeverRun, nil, []gate.Gate{execution}},
		"already on":         {proposer(), record.NeverRun, []gate.Gate{execution}, nil},
		"the commonest test": {checked, record.LeftRed, []gate.Gate{execution}, check("go test ./...")},
		"no check on record": {proposer(), record.LeftRed, nil, check("make test")},
	} {
		got := c.proposer.Gates([]*group.Group{twice(c.signature)}, c.on)["g1"]
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
