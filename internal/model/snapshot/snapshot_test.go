package snapshot

import (
	"fmt"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
)

func TestWithWarningLeavesTheOriginal(t *testing.T) {
	retro := &Retro{Snapshot: &Snapshot{Warnings: append(make([]text.Warning, 0, 4), text.Warning{File: "old"})}}
	warned := retro.WithWarning(text.Warning{File: "new"})
	if got := fmt.Sprint(retro.Warnings, warned.Warnings); got != "[old: ] [new:  old: ]" {
		t.Errorf("got %s", got)
	}
}

func TestFindAndCount(t *testing.T) {
	across := &group.Group{ID: "g1", Aliases: []string{"g0"}, Count: 2, Worthwhile: true, Projects: []string{"a", "b"}}
	local := &group.Group{ID: "g2", Count: 2, Worthwhile: true, Records: []*record.Record{{ID: "l1"}}}
	s := &Snapshot{Groups: []*group.Group{across, local, {ID: "g3", Count: 1, Worthwhile: true}}}
	for id, want := range map[string]*group.Group{"g1": across, "g0": across, "l1": local, "g9": nil} {
		if got, err := s.Find(id); got != want || (err != nil) != (want == nil) {
			t.Errorf("%s: got %v, %v", id, got, err)
		}
	}
	if repeated, acrossProjects := s.Repeated(); repeated != 2 || acrossProjects != 1 {
		t.Errorf("%d repeated, %d across projects", repeated, acrossProjects)
	}
}
