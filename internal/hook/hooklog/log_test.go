package hooklog

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

func texts(t *testing.T, dirs config.Dirs, file string) []string {
	t.Helper()
	entries, err := Read(dirs, file)
	if err != nil {
		t.Fatal(err)
	}
	var all []string
	for _, entry := range entries {
		all = append(all, entry.Text)
	}
	return all
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := fsx.Write(path, []byte(content), fsx.Private); err != nil {
		t.Fatal(err)
	}
}

func TestAddStampsRedactsAndCuts(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	Add(dirs, Hits, Entry{Rule: "r", Text: "API_TOKEN=made-up-value-123 " + strings.Repeat("word ", 200)})
	entries, err := Read(dirs, Hits)
	if err != nil || len(entries) != 1 {
		t.Fatal(entries, err)
	}
	got := entries[0]
	if got.Rule != "r" || got.Time.IsZero() || got.Time.Nanosecond() != 0 {
		t.Errorf("got %+v", got)
	}
	if length := len([]rune(got.Text)); strings.Contains(got.Text, "made-up") || length < 490 || length > 501 {
		t.Errorf("%d characters: %q", length, got.Text)
	}
}

func TestReadPassesOverDamage(t *testing.T) {
	const whole = `{"hora":"2026-01-01T00:00:00Z","texto":"a"}` + "\n"
	const cut = `{"hora":"2026-01-`
	for content, want := range map[string][]string{
		"":                  nil,
		whole + whole:       {"a", "a"},
		cut + whole:         {"a"},
		whole + cut:         {"a"},
		"garbage\n" + whole: {"a"},
	} {
		dirs := config.Dirs{Data: t.TempDir()}
		if content != "" {
			write(t, dirs.InData(Hits), content)
		}
		if got := texts(t, dirs, Hits); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", content, got)
		}
	}
}

func TestOnlyALargeFaultLogIsRotated(t *testing.T) {
	for _, c := range []struct {
		file    string
		size    int
		rotated bool
	}{
		{Faults, 1 << 20, false},
		{Faults, 1<<20 + 1, true},
		{Hits, 1<<20 + 1, false},
	} {
		dirs := config.Dirs{Data: t.TempDir()}
		write(t, dirs.InData(c.file), strings.Repeat("x", c.size))
		Add(dirs, c.file, Entry{Text: "new"})
		if fsx.IsFile(dirs.InData(c.file+".1")) != c.rotated || !slices.Equal(texts(t, dirs, c.file), []string{"new"}) {
			t.Errorf("failed: %+v", c)
		}
	}
}

func TestForget(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	isB := func(entry Entry) bool { return entry.Text == "b" }
	if err := Forget(dirs, isB); err != nil || fsx.IsFile(dirs.InData(Hits)) {
		t.Errorf("with no log, it made one or failed: %v", err)
	}
	for _, text := range []string{"a", "b", "c"} {
		Add(dirs, Hits, Entry{Text: text})
	}
	if err := Forget(dirs, isB); err != nil {
		t.Fatal(err)
	}
	if got := texts(t, dirs, Hits); !slices.Equal(got, []string{"a", "c"}) {
		t.Errorf("got %q", got)
	}
}

func TestBeat(t *testing.T) {
	dirs := config.Dirs{Data: t.TempDir()}
	if last := LastRun(dirs, agent.All()...); !last.IsZero() {
		t.Errorf("before any beat: %v", last)
	}
	NoteRun(dirs, agent.Default())
	past := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	if err := os.Chtimes(lastRunFile(dirs, agent.Default()), past, past); err != nil {
		t.Fatal(err)
	}
	NoteRun(dirs, agent.Default())
	if last := LastRun(dirs, agent.All()...); !last.After(past) {
		t.Errorf("after a second beat: %v", last)
	}
}
