package hooklog

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/config"
)

func TestALongLogKeepsItsCounts(t *testing.T) {
	const noisy = 2*maxWhole + 7
	dirs := config.Dirs{Data: t.TempDir()}
	start := time.Date(2026, 1, 1, 12, 0, 0, 0, time.Local)
	var log bytes.Buffer
	const line = `{"hora":%q,"regra":%q,"sessao":"s%d","texto":%q}` + "\n"
	fmt.Fprintf(&log, line, start.Format(time.RFC3339), "quiet", 0, "deploy TOKEN=abc123")
	for i := range noisy {
		fmt.Fprintf(&log, line, start.Add(time.Duration(i)*time.Minute).Format(time.RFC3339), "noisy", i, "x")
	}
	if err := os.WriteFile(dirs.InData(Hits), log.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := Tidy(dirs); err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile(dirs.InData(Hits))
	if lines := bytes.Count(stored, []byte("\n")); err != nil || lines > maxWhole+30 {
		t.Fatalf("%d lines are left, %v", lines, err)
	}
	entries, err := Read(dirs, Hits)
	if err != nil || Count(entries) != noisy+1 {
		t.Fatalf("%d hits are left, %v", Count(entries), err)
	}
	quiet := entries[slices.IndexFunc(entries, func(e Entry) bool { return e.Rule == "quiet" })]
	if quiet.Session != "s0" || !strings.HasPrefix(quiet.Text, "deploy") || strings.Contains(quiet.Text, "abc123") {
		t.Errorf("the quiet rule's hit is now %+v", quiet)
	}
	first, last := entries[0], entries[len(entries)-1]
	if !first.Time.Equal(start) || last.Session != fmt.Sprint("s", noisy-1) {
		t.Errorf("the log runs from %+v to %+v", first, last)
	}
}
