package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jardim/internal/config"
)

// longFile is a rule file with enough in it to be indexed.
func longFile(entries string) string {
	var filler strings.Builder
	for i := range 200 {
		fmt.Fprintf(&filler, `{"id": "filler-%d", "erro": "E%dX"},`+"\n", i, i)
	}
	return "[" + filler.String() + entries + "]"
}

func saveAged(t *testing.T, path, content string, age time.Duration) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-age)); err != nil {
		t.Fatal(err)
	}
}

func indexes(dirs config.Dirs) []string {
	files, _ := filepath.Glob(dirs.InData(indexFolder, "*"))
	return files
}

func loadedFor(dirs config.Dirs, call *Call) string {
	all, faults := LoadBrief(dirs, "")
	if call != nil {
		all, faults = LoadFor(dirs, call)
	}
	var parts []string
	for _, rule := range all {
		if !rule.Off && (rule.AtStart || (call != nil && rule.Matches(call))) {
			parts = append(parts, fmt.Sprint(rule.ID, ":", rule.Line))
		}
	}
	return strings.Join(append(parts, messages(faults)...), " ")
}

func TestAnIndexChangesNoAnswer(t *testing.T) {
	dirs := config.Dirs{Config: t.TempDir(), Data: t.TempDir()}
	t.Setenv(MoreFiles, "")
	saveAged(t, dirs.InConfig(File), longFile(`{"id": "pkill-f", "ativo": false},
		{"id": "either", "padrao": "\\b(?:rm|unlink)\\b"},
		{"id": "case", "erro": "(?i)no space left"},
		{"id": "accent", "conteudo": "ac\u0327a\u0303o"},
		{"id": "quoted", "padrao": "x 'a'"},
		{"id": "line", "inicio": true, "mensagem": "m"},
		{"portao": "teste"}`), time.Hour)
	for want, call := range map[string]*Call{
		"":           NewCommand("pkill -f x", "", nil),
		"either:202": NewCommand("rm a", "", nil),
		"case:203":   {Failure: "NO SPACE LEFT"},
		"filler-7:8": {Failure: "E7X"},
		"accent:204": {Written: "ação"},
		"quoted:205": NewCommand("x 'a'", "", nil),
		"line:206":   nil,
	} {
		if err := os.RemoveAll(dirs.InData(indexFolder)); err != nil {
			t.Fatal(err)
		}
		scanned := loadedFor(dirs, call)
		indexed := loadedFor(dirs, call)
		if scanned != want || indexed != want || len(indexes(dirs)) != 1 {
			t.Errorf("scanned %q, indexed %q, want %q", scanned, indexed, want)
		}
	}
}

func TestTheFileOutranksItsIndex(t *testing.T) {
	dirs := config.Dirs{Config: t.TempDir(), Data: t.TempDir()}
	t.Setenv(MoreFiles, "")
	expect := func(why, command, want string) {
		t.Helper()
		if got := loadedFor(dirs, NewCommand(command, "", nil)); got != want {
			t.Errorf("%s: got %q, want %q", why, got, want)
		}
	}
	saveAged(t, dirs.InConfig(File), longFile(`{"id": "a", "padrao": "first"}`), time.Hour)
	expect("at first", "first", "a:201")
	saveAged(t, dirs.InConfig(File), longFile(`{"id": "a", "padrao": "other"}`), time.Minute)
	expect("changed, at the same size", "other", "a:201")

	stored, err := os.ReadFile(indexes(dirs)[0])
	if err != nil {
		t.Fatal(err)
	}
	for _, damaged := range []string{"", string(stored[:len(stored)-24]), string(stored[:len(stored)-2]) + "??"} {
		saveAged(t, indexes(dirs)[0], damaged, 0)
		expect("damaged", "other", "a:201")
	}
	saveAged(t, dirs.InConfig(File), longFile(`{"id": "a", "padrao": "other"},`), time.Hour)
	for range 2 {
		expect("not JSON", "ls", "201: not valid JSON; the rules after this point are off")
	}
}
