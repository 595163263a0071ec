package propose

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/read/complaint"
	"jardim/internal/rules/approval"
)

func TestCorrectionsProposeTheProjectsOwnCheck(t *testing.T) {
	// Each correction is a group of its own: "session: words".
	complaints := func(said ...string) (groups []*group.Group) {
		for i, each := range said {
			session, words, _ := strings.Cut(each, ": ")
			r := &record.Record{Kind: record.Correction, Project: "loja", Session: session, Problem: words}
			groups = append(groups, &group.Group{ID: fmt.Sprint("g", i), Records: []*record.Record{r}, Typical: r})
		}
		return groups
	}
	var commands []record.Command
	for _, command := range []string{
		"npm run lint -- --fix", "npm run lint -- --fix", "cd web && npm run lint 2>&1 | tail", "cd /else && tsc",
		"go test -run A ./a", "go test -run A ./a", "go test ./...", "go build $PKG",
	} {
		commands = append(commands,
			record.Command{Text: command, Outcome: record.Worked, Project: "loja", Cwd: "/p/loja"})
	}
	for name, c := range map[string]struct {
		groups []*group.Group
		want   string
	}{
		"lint":          {complaints("a: lint fails", "b: o lint quebrou"), "cd web && npm run lint"},
		"tests":         {complaints("a: tests fail", "b: CI is red"), "go test ./..."},
		"both":          {complaints("a: tests fail", "b: lint errors"), "(cd web && npm run lint) && go test ./..."},
		"never checked": {complaints("a: type errors", "b: the build broke"), ""},
		"one session":   {complaints("a: tests fail", "a: tests still fail"), ""},
	} {
		got := ""
		for _, proposal := range proposer(commands).GateProposals(c.groups, nil, approval.Decided{}) {
			got += proposal.GateCommand
			if proposal.ID != "portao-teste-loja" || proposal.Group != "g0" || len(proposal.Groups) != 2 {
				t.Errorf("%s: got %+v", name, proposal)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestABrokenInstructionIsNoGateMatter(t *testing.T) {
	breach := &record.Record{Kind: record.Deviation, Signature: "another"}
	if kind, _ := gateFor(breach); kind != "" {
		t.Errorf("got %s", kind)
	}
}

func TestTheCheckIsTheOneThatTheProjectRunsLately(t *testing.T) {
	runs := func(command string, times int) []record.Command {
		return slices.Repeat([]record.Command{{Text: command, Outcome: record.Worked, Project: "loja"}}, times)
	}
	old, lint := runs("npm test", 3*usualRuns), runs("npm run lint", 1)
	for name, c := range map[string]struct {
		latest []record.Command
		wanted []complaint.Check
		want   string
	}{
		"a new habit": {runs("pnpm test", usualRuns), []complaint.Check{complaint.Any}, "pnpm test"},
		"no habit":    {runs("pnpm test", usualRuns-1), []complaint.Check{complaint.Test}, "npm test"},
		"single tests": {
			runs("go test -run A ./a", 4*usualRuns), []complaint.Check{complaint.Test}, "npm test",
		},
		"a rare kind": {
			runs("npm test", usualRuns), []complaint.Check{complaint.Test, complaint.Lint}, "npm run lint && npm test",
		},
	} {
		needing := []*gateCase{{kind: gate.Test, project: "loja", checks: c.wanted}}
		found := proposer(slices.Concat(lint, old, c.latest)).checksRun(needing)
		if got := found["loja"].covering(c.wanted); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTheLatestChecksGoByTheirTime(t *testing.T) {
	runs := func(command string, at int64) []record.Command {
		run := record.Command{Text: command, Outcome: record.Worked, Project: "loja", File: command, Time: at}
		return slices.Repeat([]record.Command{run}, usualRuns)
	}
	wanted := []complaint.Check{complaint.Test}
	commands := slices.Concat(runs("pnpm test", 2), runs("npm test", 1)) // a deleted transcript's come last
	found := proposer(commands).checksRun([]*gateCase{{kind: gate.Test, project: "loja", checks: wanted}})
	if got := found["loja"].covering(wanted); got != "pnpm test" {
		t.Errorf("got %q", got)
	}
}

func TestAClonesLogChoosesNoCheck(t *testing.T) {
	wanted := []complaint.Check{complaint.Test}
	commands := []record.Command{{Text: "pytest ../a", Outcome: record.Worked, Project: "loja", Cloned: true}}
	found := proposer(commands).checksRun([]*gateCase{{kind: gate.Test, project: "loja", checks: wanted}})
	if got := found["loja"].covering(wanted); got != "" {
		t.Errorf("got %q", got)
	}
}
