package gather

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/pipeline/internal/crawl"
)

func gathered(sources ...*record.Source) (snapshot.Evidence, []text.Warning) {
	layout := crawl.NewLayout(config.Dirs{}, config.Settings{}, crawl.Area{NoSessions: true})
	found := From(sources, layout, "2026-12-25")
	return found.Evidence, found.Warnings
}

func lessonFile(path string, ids ...string) *record.Source {
	src := &record.Source{Path: path}
	for i, id := range ids {
		src.Records = append(src.Records, record.Record{ID: id, Kind: record.Lesson, Line: i + 1, Date: "--12-30"})
	}
	return src
}

// log is a transcript with one command, which has this key, and one error.
func log(id string, key uint64, outcome record.Outcome) *record.Source {
	return &record.Source{
		Path:    "/nowhere/" + id,
		Meta:    record.Meta{Agent: "any", ID: id, Cwd: "/nowhere/loja"},
		Steps:   []record.Step{{Kind: record.ShellCall, CallID: "call", Key: key, Outcome: outcome}},
		Records: []record.Record{{ID: fmt.Sprint("e", key), Kind: record.Error}},
	}
}

func TestCopiedLessonCountsInTheFullestFile(t *testing.T) {
	full := lessonFile("/nowhere/longer/FALHAS.md", "l1", "l2")
	stored := full.Records // which may still be being saved
	evidence, _ := gathered(lessonFile("/nowhere/a/FALHAS.md", "l1"), full)
	want := record.Record{
		ID: "l1", Kind: record.Lesson, Line: 1, Date: "2025-12-30", File: full.Path, Project: "longer",
	}
	if len(evidence.Records) != 2 || *evidence.Records[0] != want || evidence.Read.Copies != 1 {
		t.Errorf("got %+v, %+v", evidence.Records[0], evidence.Read)
	}
	if stored[0].Project != "" {
		t.Error("the source's record was changed")
	}
}

func TestWhichCopyOfAnEventIsKept(t *testing.T) {
	for name, demote := range map[string]func(*record.Source){
		"deleted":       func(s *record.Source) { s.Gone = true },
		"a fork":        func(s *record.Source) { s.Parent = "other" },
		"in a worktree": func(s *record.Source) { s.Path = "/nowhere/.worktrees/x/a" },
		"began later":   func(s *record.Source) { s.Start = 1 },
	} {
		lesser, original := log("a", 1, record.Failed), log("b", 1, record.Failed)
		demote(lesser)
		evidence, _ := gathered(lesser, original)
		once := len(evidence.Records) == 1 && len(evidence.Commands) == 1 && evidence.Read.Sessions == 1
		if !once || evidence.Records[0].File != original.Path {
			t.Errorf("%s: got %+v", name, evidence)
		}
	}
}

func TestRootSessions(t *testing.T) {
	subagent := log("sub", 2, record.Worked)
	subagent.Parent = "main"
	resumed, other := log("resumed", 1, record.Worked), log("other", 3, record.Worked)
	got := rootSessions([]*record.Source{log("main", 1, record.Worked), subagent, resumed, other, lessonFile("/f")})
	if want := []string{"main", "main", "main", "other", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestLaterCopyCompletesACommand(t *testing.T) {
	for _, c := range []struct{ first, later, want record.Outcome }{
		{record.Pending, record.Failed, record.Failed},
		{record.Running, record.Worked, record.Worked},
		{record.Running, record.Pending, record.Running},
		{record.Failed, record.Worked, record.Failed},
	} {
		evidence, _ := gathered(log("a", 1, c.first), log("b", 1, c.later))
		if got := evidence.Commands[0].Outcome; got != c.want {
			t.Errorf("%s then %s: got %s", c.first, c.later, got)
		}
	}
}

func TestAForkAddsOnlyItsOwnCommands(t *testing.T) {
	long, fork := log("a", 1, record.Pending), log("b", 1, record.Failed)
	fork.Parent = long.ID
	fork.Steps = append(fork.Steps, record.Step{Kind: record.ShellCall, Key: 2, Outcome: record.Worked})

	evidence, _ := gathered(long, fork)
	var got []string
	for _, command := range evidence.Commands {
		got = append(got, fmt.Sprint(command.File, " ", command.Key, " ", command.Outcome))
	}
	if want := []string{"/nowhere/a 1 falhou", "/nowhere/b 2 ok"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnlyFilesThatExistWarn(t *testing.T) {
	here, gone := log("here", 1, record.Worked), log("gone", 2, record.Worked)
	here.Warnings = []text.Warning{{Line: 3, Message: "skipped"}}
	gone.Warnings = here.Warnings
	gone.Gone = true
	evidence, warnings := gathered(here, gone)
	if fmt.Sprint(warnings) != "[/nowhere/here:3: skipped]" || evidence.Read.Gone != 1 {
		t.Errorf("got %v, %+v", warnings, evidence.Read)
	}
}

func TestTheSourcesStayAsTheyWere(t *testing.T) {
	failed := func() *record.Source {
		src := log("a", 1, record.Failed)
		src.Steps[0].Output = "boom"
		return src
	}
	src := failed()
	evidence, _ := gathered(src)
	if evidence.Records[0].Output != "boom" || !reflect.DeepEqual(src, failed()) {
		t.Errorf("got the record %+v, and left the source %+v", evidence.Records[0], src)
	}
}
