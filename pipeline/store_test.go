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
	"sync"
	"testing"
	"time"

	"github.com/apache/arrow/go/v17/arrow"

	"github.com/klauspost/compress/zstd"

	"jardim/extract"
	"jardim/internal/config"
	"jardim/internal/dev/synth"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/store"
	"jardim/internal/store/table"
)

// gardenAt keeps every folder inside home. TestMain unsets the variables that would move an agent's.
func gardenAt(home string) *Garden {
	in := func(name string) string { return filepath.Join(home, name) }
	return &Garden{
		Dirs: config.Dirs{
			Home: home, Config: in("config"), Data: in("data"), Units: in("units"),
		},
		Settings: config.Settings{Top: 10, Threshold: config.DefaultThreshold, Reports: in("reports")},
		Today:    "2026-12-25",
		Stderr:   io.Discard,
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

func runOn(t *testing.T, g *Garden, scope Scope) *snapshot.Snapshot {
	t.Helper()
	found, _, err := g.Run(scope, Output{None: true})
	must(t, err)
	return found
}

func made(t *testing.T, seed uint64) []byte {
	t.Helper()
	var out bytes.Buffer
	session := synth.Session{Cwd: "/p/a", Codex: seed%2 == 0, Bytes: 25e3, Dense: true}
	must(t, synth.New(seed).Transcript(&out, session))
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

// changingLog is a transcript on a disk where things happen to it.
type changingLog struct {
	whole []byte
	path  string
	size  int
}

var mishaps = []string{"grow", "grow", "grow", "truncate", "delete", "move", "compress", "copy"}

func (l *changingLog) undergo(t *testing.T, action, newPath string, random *rand.Rand) {
	t.Helper()
	inPlace := (action == "grow" || action == "truncate") && l.path != "" && !strings.HasSuffix(l.path, ".zst")
	if !inPlace {
		if action != "copy" {
			_ = os.Remove(l.path)
		}
		l.path = newPath
	}
	switch action {
	case "delete":
		return
	case "compress":
		packer, _ := zstd.NewWriter(nil)
		l.path += ".zst"
		put(t, l.path, packer.EncodeAll(l.whole[:l.size], nil))
		return
	case "grow":
		l.size = min(len(l.whole), l.size+random.IntN(15e3))
	case "truncate":
		l.size /= 2
	}
	put(t, l.path, l.whole[:l.size])
}

// lasting lists the errors and commands. A deviation, or a message still in the
// queue, can be undone by the lines that follow.
func lasting(s *snapshot.Snapshot) (ids []string) {
	for _, r := range s.Records {
		if r.Kind == record.Error {
			ids = append(ids, r.ID)
		}
	}
	for _, c := range s.Commands {
		ids = append(ids, fmt.Sprint(c.Key))
	}
	slices.Sort(ids)
	return ids
}

// Whatever happens to the files, nothing is lost or counted twice, and what
// still exists reads as it would in a fresh store.
func TestIncrementalEqualsFresh(t *testing.T) {
	for seed := range uint64(8) {
		random, dir, g := rand.New(rand.NewPCG(seed, 7)), t.TempDir(), gardenAt(t.TempDir())
		scope := Scope{Sessions: []string{dir}}
		logs := []changingLog{{whole: made(t, 1)}, {whole: made(t, 2)}, {whole: made(t, 3)}}
		var everSeen []string
		for round := range 10 {
			log, action := &logs[random.IntN(len(logs))], mishaps[random.IntN(len(mishaps))]
			log.undergo(t, action, filepath.Join(dir, fmt.Sprintf("%d/s.jsonl", round)), random)
			moment := fmt.Sprintf("seed %d, round %d (%s)", seed, round, action)

			got, fresh := runOn(t, g, scope), runOn(t, gardenAt(t.TempDir()), scope)
			if !slices.Equal(evidence(got), evidence(fresh)) {
				t.Fatalf("%s:\n%q\nfresh:\n%q", moment, evidence(got), evidence(fresh))
			}
			everSeen = slices.Compact(slices.Sorted(slices.Values(append(everSeen, lasting(fresh)...))))
			if kept := lasting(got); !slices.Equal(kept, everSeen) || got.Read.Sessions > len(logs) {
				t.Fatalf("%s: kept %d of %d, in %d sessions", moment, len(kept), len(everSeen), got.Read.Sessions)
			}
		}
	}
}

func TestForksAndSubagentsAddNoOccurrence(t *testing.T) {
	dir := t.TempDir()
	const failure = "! jq . => bash: jq: command not found\n"
	idOf := func(log string) string { return log[strings.Index(log, `"sessionId"`):][:30] }
	parent := synth.Script("2026-01-01 /p\n> faz\n" + failure)
	fork := strings.ReplaceAll(parent, idOf(parent), `"sessionId":"fork"`) + synth.Script("2026-01-02 /p\n"+failure)
	helper := synth.Script("2026-01-03 /p\n" + failure)
	helper = strings.ReplaceAll(helper, idOf(helper), idOf(parent)+`,"isSidechain":true`)
	put(t, filepath.Join(dir, "parent.jsonl"), []byte(parent))
	put(t, filepath.Join(dir, "fork.jsonl"), []byte(fork))
	put(t, filepath.Join(dir, "parent/subagents/agent-a.jsonl"), []byte(helper))

	o := runOn(t, gardenAt(t.TempDir()), Scope{Sessions: []string{dir}})
	if len(o.Records) != 3 || o.Read.Sessions != 1 || o.Groups[0].Count != 1 {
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
	log := synth.Script("2026-01-05 " + outside + "\n! jq => jq: command not found")
	put(t, filepath.Join(g.Dirs.Home, ".codex", "archived_sessions/s.jsonl"), []byte(log))
	for range 2 { // the second time the worktree is gone
		o := runOn(t, g, Scope{Roots: []string{root}})
		if len(o.Records) != 3 || len(o.Folders) != 1 || o.Folders["loja"] == "" {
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
		if got := runOn(t, g, Scope{Roots: []string{root}}).Records[0].Problem; got != "lição um" {
			t.Errorf("got %q", got)
		}
	}
	must(t, os.Remove(path))
	if o := runOn(t, g, Scope{Roots: []string{root}}); len(o.Records) != 0 {
		t.Error("a deleted lesson file left its rows")
	}
}

func TestDamagedFileIsSetAsideAndNamed(t *testing.T) {
	dir, g := t.TempDir(), gardenAt(t.TempDir())
	put(t, filepath.Join(dir, "s.jsonl"), made(t, 1))
	scope := Scope{Sessions: []string{dir}}
	want := evidence(runOn(t, g, scope))
	shards, _ := filepath.Glob(g.Dirs.InData("store", "sessoes-*"))
	for i, damage := range []func([]byte) []byte{
		func(data []byte) []byte { return data[:len(data)/2] },
		func(data []byte) []byte { data[len(data)/2] ^= 1; return data },
		func([]byte) []byte { return nil },
	} {
		data, err := os.ReadFile(shards[0])
		must(t, err)
		put(t, shards[0], damage(data))
		o := runOn(t, g, scope)
		aside, _ := filepath.Glob(shards[0] + ".danificado*")
		named := len(o.Warnings) == 1 && o.Warnings[0].File == shards[0]
		if !named || len(aside) != i+1 || !slices.Equal(evidence(o), want) {
			t.Errorf("damage %d: warnings %v, set aside %v", i, o.Warnings, aside)
		}
	}
}

func TestNewerStoreIsRefusedUntouched(t *testing.T) {
	g := gardenAt(t.TempDir())
	put(t, g.Dirs.InData("FORMATO"), []byte("2\n"))
	put(t, g.Dirs.InData("store", "x.arrow"), []byte("another layout"))
	_, _, err := g.Run(Scope{Roots: []string{t.TempDir()}}, Output{None: true})
	entries, _ := filepath.Glob(g.Dirs.InData("store", "*"))
	if !errors.Is(err, table.ErrNewer) || len(entries) != 1 || filepath.Base(entries[0]) != "x.arrow" {
		t.Errorf("got %v, and %v", err, entries)
	}
}

func openStore(t *testing.T, g *Garden) (*store.Store, map[string]arrow.Record) {
	t.Helper()
	var lock sync.Mutex
	batches := map[string]arrow.Record{}
	opened, err := store.Open(g.Dirs, nil, func(name string, batch arrow.Record) error {
		lock.Lock()
		defer lock.Unlock()
		batches[name] = batch
		return nil
	})
	must(t, err)
	return opened, batches
}

// makeOlder turns the store into that of an older release, which kept this as each first command.
func makeOlder(t *testing.T, g *Garden, command string) {
	t.Helper()
	opened, batches := openStore(t, g)
	defer opened.Close()
	for name, batch := range batches {
		if !strings.HasPrefix(name, "sessoes-") {
			continue
		}
		sources, err := extract.Sources(batch)
		must(t, err)
		for i := range sources {
			sources[i].Reader = extract.Version - 1
			sources[i].Steps[0].Text = command
			sources[i].Records[0].Command = command
		}
		must(t, opened.Write(name, extract.Batch(table.Pointers(sources))))
	}
}

func TestBetterExtractionRereadsOrRedacts(t *testing.T) {
	dir, g := t.TempDir(), gardenAt(t.TempDir())
	scope := Scope{Sessions: []string{dir}}
	for _, name := range []string{"kept", "gone"} {
		log := synth.Script("2026-01-01 /p/" + name + "\n! sobe " + name + " => fatal: não subiu")
		put(t, filepath.Join(dir, name+".jsonl"), []byte(log))
	}
	runOn(t, g, scope)
	makeOlder(t, g, "TOKEN=abc123 antigo")
	must(t, os.Remove(filepath.Join(dir, "gone.jsonl")))
	o := runOn(t, g, scope)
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
	t.Setenv("CLAUDE_CONFIG_DIR", "/tmp/casa/.claude") // where its transcripts were; only the store is left
	var err error
	g.Settings, err = config.Load(g.Dirs)
	must(t, err)
	o, err := g.Latest()
	must(t, err)
	var got []string
	for _, each := range o.Groups {
		resolved := each.Resolved != nil
		got = append(got, fmt.Sprintf("%s %d %v %v %s", each.ID, each.Count, each.Projects, resolved, each.Shield.Rule))
	}
	want, err := os.ReadFile("../testdata/formato-1/grupos.txt")
	must(t, err)
	slices.Sort(got)
	sameGroups := strings.Join(got, "\n")+"\n" == string(want)
	if !sameGroups || len(o.Commands) != 4 || len(o.Gates) != 1 || len(o.Warnings) != 0 {
		t.Errorf("%d commands, warnings %v, groups:\n%s", len(o.Commands), o.Warnings, strings.Join(got, "\n"))
	}
}

func TestOldSecretsGoEvenFromWhatNoRunCovers(t *testing.T) {
	dir, g := t.TempDir(), gardenAt(t.TempDir())
	put(t, filepath.Join(dir, "s.jsonl"), []byte(synth.Script("2026-01-01 /p\n! sobe => fatal: não subiu")))
	runOn(t, g, Scope{Sessions: []string{dir}})
	makeOlder(t, g, "TOKEN=abc123 antigo")
	runOn(t, g, Scope{Roots: []string{t.TempDir()}})
	opened, batches := openStore(t, g)
	defer opened.Close()
	stored := fmt.Sprint(batches)
	if strings.Contains(stored, "abc123") || !strings.Contains(stored, "TOKEN=[REDACTED] antigo") {
		t.Errorf("the store holds %s", stored)
	}
}
