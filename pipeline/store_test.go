package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"jardim/extract"
	"jardim/internal/dev/synth"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/setup/config"
	"jardim/internal/store/table"
)

var builtIn, _ = knowledge.Load("")

// gardenAt keeps every folder inside home, whatever the environment says.
func gardenAt(home string) *Garden {
	in := func(name string) string { return filepath.Join(home, name) }
	return &Garden{
		Dirs:     config.Dirs{Home: home, Config: in("config"), Data: in("data"), Claude: in("claude"), Codex: in("codex"), Units: in("units")},
		Settings: config.Settings{Top: 10, Threshold: config.DefaultThreshold, Reports: in("reports")}, Today: "2026-12-25", Stderr: io.Discard, knowledge: builtIn,
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t *testing.T, path string, content []byte) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, content, 0o600))
}

func run(t *testing.T, g *Garden, scope Scope) *snapshot.Snapshot {
	t.Helper()
	found, _, err := g.Run(scope, Output{None: true})
	must(t, err)
	return found
}

func made(t *testing.T, seed uint64) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, synth.New(seed).Transcript(&out, synth.Session{Cwd: "/p/a", Codex: seed%2 == 0, Bytes: 25e3, Dense: true}))
	return out.Bytes()
}

// evidence lists the records of the files that exist.
func evidence(o *snapshot.Snapshot) (lines []string) {
	for _, r := range o.Records {
		if !r.Gone {
			lines = append(lines, fmt.Sprint(*r))
		}
	}
	return lines
}

// Whatever happens to the files, nothing is lost or counted twice, and what
// still exists reads as it would in a fresh store.
func TestIncrementalEqualsFresh(t *testing.T) {
	sessions := [][]byte{made(t, 1), made(t, 2), made(t, 3)}
	packer, _ := zstd.NewWriter(nil)
	for seed := range uint64(8) {
		random, dir, g := rand.New(rand.NewPCG(seed, 7)), t.TempDir(), gardenAt(t.TempDir())
		scope := Scope{Sessions: []string{dir}}
		paths, sizes := make([]string, len(sessions)), make([]int, len(sessions))
		everSeen, commands := map[string]bool{}, map[uint64]bool{}
		for round := range 10 {
			i, name := random.IntN(len(sessions)), filepath.Join(dir, fmt.Sprintf("%d/s.jsonl", round))
			action := []string{"grow", "grow", "grow", "truncate", "delete", "move", "compress", "copy"}[random.IntN(8)]
			if paths[i] == "" || action != "grow" && action != "truncate" || strings.HasSuffix(paths[i], ".zst") {
				if action != "copy" {
					_ = os.Remove(paths[i])
				}
				paths[i] = name
			}
			switch action {
			case "grow":
				sizes[i] = min(len(sessions[i]), sizes[i]+random.IntN(15e3))
			case "truncate":
				sizes[i] /= 2
			}
			if content := sessions[i][:sizes[i]]; action == "compress" {
				paths[i] += ".zst"
				put(t, paths[i], packer.EncodeAll(content, nil))
			} else if action != "delete" {
				put(t, paths[i], content)
			}

			got, fresh := run(t, g, scope), run(t, gardenAt(t.TempDir()), scope)
			if !slices.Equal(evidence(got), evidence(fresh)) {
				t.Fatalf("seed %d, round %d (%s):\n%s\nfresh:\n%s", seed, round, action, strings.Join(evidence(got), "\n"), strings.Join(evidence(fresh), "\n"))
			}
			// A deviation, or a message still in the queue, can be undone by the lines that follow.
			lasting := func(r *record.Record) bool { return r.Kind == record.Error }
			kept := 0
			for _, r := range fresh.Records {
				if lasting(r) {
					everSeen[r.ID] = true
				}
			}
			for _, c := range fresh.Commands {
				commands[c.Key] = true
			}
			for _, r := range got.Records {
				if lasting(r) {
					kept++
				}
			}
			if kept != len(everSeen) || len(got.Commands) != len(commands) || got.Read.Sessions > len(sessions) {
				t.Fatalf("seed %d, round %d (%s): %d of %d errors, %d of %d commands, %d sessions", seed, round, action, kept, len(everSeen), len(got.Commands), len(commands), got.Read.Sessions)
			}
		}
	}
}

func TestForksAndSubagentsAddNoOccurrence(t *testing.T) {
	dir := t.TempDir()
	const failure = "! jq . => bash: jq: command not found\n"
	parent := synth.Script("2026-01-01 /p\n> faz\n" + failure)
	id := parent[strings.Index(parent, `"sessionId"`):][:30]
	put(t, filepath.Join(dir, "parent.jsonl"), []byte(parent))
	put(t, filepath.Join(dir, "fork.jsonl"), []byte(strings.ReplaceAll(parent, id, `"sessionId":"fork"`)+synth.Script("2026-01-02 /p\n"+failure)))
	helper := synth.Script("2026-01-03 /p\n" + failure)
	put(t, filepath.Join(dir, "parent/subagents/agent-a.jsonl"), []byte(strings.ReplaceAll(helper, helper[strings.Index(helper, `"sessionId"`):][:30], id+`,"isSidechain":true`)))
	if o := run(t, gardenAt(t.TempDir()), Scope{Sessions: []string{dir}}); len(o.Records) != 3 || o.Read.Sessions != 1 || o.Groups[0].Count != 1 {
		t.Errorf("%d records, %d sessions, %d occurrences", len(o.Records), o.Read.Sessions, o.Groups[0].Count)
	}
}

func TestWorktreeBelongsToItsRepository(t *testing.T) {
	root, g := t.TempDir(), gardenAt(t.TempDir())
	const row = "| 2026-01-01 | porta ocupada | outra |\n"
	outside := filepath.Join(t.TempDir(), "wt")
	put(t, filepath.Join(root, "loja/.git/HEAD"), nil)
	put(t, filepath.Join(root, "loja/FALHAS.md"), []byte(row))
	put(t, filepath.Join(root, "ramo/FALHAS.md"), []byte(row+"| 2026-01-02 | logo borrado | vetor |\n"))
	for _, worktree := range []string{filepath.Join(root, "ramo"), outside} {
		put(t, filepath.Join(worktree, ".git"), []byte("gitdir: "+root+"/loja/.git/worktrees/x\n"))
	}
	put(t, filepath.Join(g.Dirs.Codex, "archived_sessions/s.jsonl"), []byte(synth.Script("2026-01-05 "+outside+"\n! jq => jq: command not found")))
	for range 2 { // the second time the worktree is gone
		if o := run(t, g, Scope{Roots: []string{root}}); len(o.Records) != 3 || len(o.Folders) != 1 || o.Folders["loja"] == "" {
			t.Errorf("%d records in %v", len(o.Records), o.Folders)
		}
		must(t, os.RemoveAll(outside))
	}
}

func TestUnchangedSourcesAreNotRead(t *testing.T) {
	root, g := t.TempDir(), gardenAt(t.TempDir())
	path, moment := filepath.Join(root, "a/FALHAS.md"), time.Unix(1e9, 0)
	for _, row := range []string{"- lição um", "- lição XX"} {
		put(t, path, []byte(row))
		must(t, os.Chtimes(path, moment, moment))
		if got := run(t, g, Scope{Roots: []string{root}}).Records[0].Problem; got != "lição um" {
			t.Errorf("got %q", got)
		}
	}
	must(t, os.Remove(path))
	if o := run(t, g, Scope{Roots: []string{root}}); len(o.Records) != 0 {
		t.Error("a deleted lesson file left its rows")
	}
}

func TestDamagedFileIsSetAsideAndNamed(t *testing.T) {
	dir, g := t.TempDir(), gardenAt(t.TempDir())
	put(t, filepath.Join(dir, "s.jsonl"), made(t, 1))
	scope := Scope{Sessions: []string{dir}}
	want := evidence(run(t, g, scope))
	shards, _ := filepath.Glob(g.Dirs.InData("store", sessionShard+"*"))
	for i, damage := range []func([]byte) []byte{
		func(data []byte) []byte { return data[:len(data)/2] },
		func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
		func([]byte) []byte { return nil },
	} {
		data, err := os.ReadFile(shards[0])
		must(t, err)
		put(t, shards[0], damage(data))
		o := run(t, g, scope)
		aside, _ := filepath.Glob(shards[0] + ".danificado*")
		if len(o.Warnings) != 1 || o.Warnings[0].File != shards[0] || len(aside) != i+1 || !slices.Equal(evidence(o), want) {
			t.Errorf("damage %d: warnings %v, set aside %v", i, o.Warnings, aside)
		}
	}
}

func TestNewerStoreIsRefusedUntouched(t *testing.T) {
	g := gardenAt(t.TempDir())
	put(t, g.Dirs.InData("FORMATO"), []byte("2\n"))
	put(t, g.Dirs.InData("store", "x.arrow"), []byte("another layout"))
	_, _, err := g.Run(Scope{Roots: []string{t.TempDir()}}, Output{None: true})
	if entries, _ := filepath.Glob(g.Dirs.InData("store", "*")); !errors.Is(err, table.ErrNewer) || len(entries) != 1 || filepath.Base(entries[0]) != "x.arrow" {
		t.Errorf("got %v, and %v", err, entries)
	}
}

func TestBetterExtractionRereadsOrRedacts(t *testing.T) {
	dir, g := t.TempDir(), gardenAt(t.TempDir())
	scope := Scope{Sessions: []string{dir}}
	for _, name := range []string{"kept", "gone"} {
		put(t, filepath.Join(dir, name+".jsonl"), []byte(synth.Script("2026-01-01 /p/"+name+"\n! sobe "+name+" => fatal: não subiu")))
	}
	run(t, g, scope)
	// Make it the store of an older release, which missed a secret.
	m, err := g.remember()
	must(t, err)
	for _, src := range m.sources {
		src.Reader, src.Steps[0].Text, src.Records[0].Command = extract.Version-1, "TOKEN=abc123 antigo", "TOKEN=abc123 antigo"
		m.touch(src)
	}
	must(t, m.save())
	m.Close()
	must(t, os.Remove(filepath.Join(dir, "gone.jsonl")))
	o := run(t, g, scope)
	if len(o.Records) != 2 || o.Records[0].Command != "TOKEN=[REDACTED] antigo" || o.Records[1].Command != "sobe kept" {
		t.Errorf("got %v", evidence(o))
	}
	files, _ := filepath.Glob(g.Dirs.InData("store", "*"))
	for _, file := range files {
		if data, _ := os.ReadFile(file); bytes.Contains(data, []byte("abc123")) {
			t.Errorf("%s still holds the secret", file)
		}
	}
}

// The files under testdata/formato-1 are never regenerated: every later version must open them.
func TestFormat1Opens(t *testing.T) {
	home := t.TempDir()
	must(t, os.CopyFS(home, os.DirFS("../testdata/formato-1")))
	g := gardenAt(home)
	g.Dirs.Claude = "/tmp/casa/.claude" // where its transcripts were; only the store is left
	var err error
	g.Settings, err = config.Load(g.Dirs)
	must(t, err)
	o, err := g.Latest()
	must(t, err)
	var got []string
	for _, each := range o.Groups {
		got = append(got, fmt.Sprintf("%s %d %v %v %s", each.ID, each.Count, each.Projects, each.Resolved != nil, each.Shield.Rule))
	}
	want, err := os.ReadFile("../testdata/formato-1/grupos.txt")
	must(t, err)
	slices.Sort(got)
	if strings.Join(got, "\n")+"\n" != string(want) || len(o.Commands) != 4 || len(o.Gates) != 1 || len(o.Warnings) != 0 {
		t.Errorf("%d commands, warnings %v, groups:\n%s", len(o.Commands), o.Warnings, strings.Join(got, "\n"))
	}
}
