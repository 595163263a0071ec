package snapshot

import (
	"fmt"
	"reflect"
	"testing"

	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/rules/approval"
)

func TestNewFillsEveryField(t *testing.T) {
	s := New(Parts{
		Frame: Frame{
			Today: "2026-12-25", Language: "pt", Top: 1, Scope: "s",
			Places: []string{}, Home: "/", Wrappers: []string{}, Earlier: Reported{Exists: true}, Short: true,
		},
		Evidence: Evidence{
			Records: []*record.Record{}, Commands: []record.Command{},
			Folders: map[string]string{}, Read: Tally{Gone: 1},
		},
		Protection: Protection{
			Guards: []Guard{}, Skipping: []string{}, Gates: []gate.Gate{}, Proposals: []approval.Proposal{},
			GateOffers: map[string][]gate.Gate{},
		},
		Groups:     []*group.Group{},
		Recurrence: group.Recurrence{Occurrences: 1},
		Warnings:   []text.Warning{},
	})
	for field, value := range reflect.ValueOf(*s).Fields() {
		if value.IsZero() {
			t.Errorf("New leaves out %s", field.Name)
		}
	}
}

func TestWithWarningLeavesTheOriginal(t *testing.T) {
	retro := &Retro{Overview: &Snapshot{Warnings: append(make([]text.Warning, 0, 4), text.Warning{File: "old"})}}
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
