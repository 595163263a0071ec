package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"jardim/internal/dev/synth"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
)

// weekly is a run that later ones remember.
func weekly(t *testing.T, g *Garden, roots ...string) *snapshot.Snapshot {
	t.Helper()
	found, _, err := g.Run(Scope{Roots: roots}, Output{})
	must(t, err)
	return found
}

func countOf(kind record.Kind, s *snapshot.Snapshot) (count int) {
	for _, r := range s.Records {
		if r.Kind == kind {
			count++
		}
	}
	return count
}

func failOn(t *testing.T, g *Garden, day, cwd string) (path string) {
	t.Helper()
	path = filepath.Join(g.Dirs.Home, ".claude", "projects", "p", day+".jsonl")
	put(t, path, []byte(synth.Script(day+" "+cwd+"\n! jq . => bash: jq: command not found")))
	return path
}

// onlyInTheStore leaves a home with two errors whose transcripts are gone.
func onlyInTheStore(t *testing.T, home string) *Garden {
	t.Helper()
	g, project := gardenAt(home), filepath.Join(home, "code", "loja")
	put(t, filepath.Join(project, ".git", "HEAD"), nil)
	put(t, filepath.Join(project, "FALHAS.md"), []byte("| 2026-01-01 | logo borrado | vetor |\n"))
	logs := []string{failOn(t, g, "2026-01-01", project), failOn(t, g, "2026-01-02", project)}
	weekly(t, g, filepath.Dir(project))
	for _, log := range logs {
		must(t, os.Remove(log))
	}
	if found := weekly(t, g, filepath.Dir(project)); countOf(record.Error, found) != 2 || len(found.Warnings) > 0 {
		t.Fatalf("%d errors, warnings %v", countOf(record.Error, found), found.Warnings)
	}
	return g
}

var suggestedMove = regexp.MustCompile(`^2 stored record.* put (".*?") = (".*?") under \[movidas\]`)

func TestAMoveIsToldAndItsLineBringsAllBack(t *testing.T) {
	for name, c := range map[string]struct{ from, to, home, root string }{
		"root":           {"ana/code", "ana/work", "ana", "ana/work"},
		"root, deeper":   {"ana/code", "ana/all/code", "ana", "ana/all/code"},
		"one project":    {"ana/code/loja", "ana/work/loja", "ana", "ana/work"},
		"the whole home": {"ana", "bia", "bia", "bia/code"},
	} {
		disk := t.TempDir()
		in := func(path string) string { return filepath.Join(disk, path) }
		onlyInTheStore(t, in("ana"))
		must(t, os.MkdirAll(filepath.Dir(in(c.to)), 0o700))
		must(t, os.Rename(in(c.from), in(c.to)))

		g := gardenAt(in(c.home))
		weekly(t, g, in(c.root))
		found := weekly(t, g, in(c.root)) // it is said until it is settled
		if len(found.Warnings) != 1 || !suggestedMove.MatchString(found.Warnings[0].Message) {
			t.Errorf("%s: warnings %v", name, found.Warnings)
			continue
		}
		line := suggestedMove.FindStringSubmatch(found.Warnings[0].Message)
		old, _ := strconv.Unquote(line[1])
		now, _ := strconv.Unquote(line[2])
		g.Settings.Moved = map[string]string{old: now}
		found = weekly(t, g, in(c.root))
		if countOf(record.Error, found) != 2 || len(found.Records) != 3 || len(found.Warnings) > 0 {
			t.Errorf("%s: after %s = %s: %v, warnings %v", name, old, now, evidence(found), found.Warnings)
		}
	}
}

func TestWhatIsNoMoveIsQuiet(t *testing.T) {
	home := t.TempDir()
	g, code, other := onlyInTheStore(t, home), filepath.Join(home, "code"), filepath.Join(home, "other")
	put(t, filepath.Join(other, "blog", "README.md"), nil)
	if found := weekly(t, g, other); len(found.Records)+len(found.Warnings) > 0 {
		t.Errorf("another root: %d records, warnings %v", len(found.Records), found.Warnings)
	}
	must(t, os.RemoveAll(code))
	g.Settings.Moved = map[string]string{code: ""}
	if found := weekly(t, g, other); len(found.Records)+len(found.Warnings) > 0 {
		t.Errorf("gone for good: %d records, warnings %v", len(found.Records), found.Warnings)
	}
}

func TestAPastReportCountsNothingLater(t *testing.T) {
	root, g := t.TempDir(), gardenAt(t.TempDir())
	var rows strings.Builder
	for i, day := range []string{"2020-03-01", "2020-03-02", "2020-03-03"} {
		fmt.Fprintf(&rows, "| %s | porta 300%d ocupada | outra |\n", day, i)
		failOn(t, g, day, filepath.Join(root, "loja"))
	}
	put(t, filepath.Join(root, "loja", "FALHAS.md"), []byte(rows.String()))
	for _, c := range []struct {
		day  string
		want int
	}{{"2020-03-02", 2}, {"2020-02-01", 0}, {"2020-03-03", 3}} {
		g.Today = c.day
		found := weekly(t, g, root)
		lessons, failures := countOf(record.Lesson, found), countOf(record.Error, found)
		got := [4]int{lessons, failures, len(found.Commands), found.Read.Sessions}
		if got != [4]int{c.want, c.want, c.want, c.want} {
			t.Errorf("%s: lessons, errors, commands and sessions are %v", c.day, got)
		}
	}
}
