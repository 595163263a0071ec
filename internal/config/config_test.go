package config

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent"
)

func isolate(t *testing.T) (home string) {
	t.Helper()
	home = t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range append(agent.Variables(), "XDG_CONFIG_HOME", "XDG_DATA_HOME") {
		t.Setenv(name, "")
	}
	return home
}

func TestFindDirs(t *testing.T) {
	home := isolate(t)
	t.Setenv("XDG_CONFIG_HOME", "relative")
	t.Setenv("XDG_DATA_HOME", home+"/data/")
	want := Dirs{
		Home:   home,
		Config: filepath.Join(home, ".config", "jardim"),
		Data:   filepath.Join(home, "data", "jardim"),
		Units:  filepath.Join(home, ".config", "systemd", "user"),
	}
	if got, err := FindDirs(); err != nil || got != want {
		t.Errorf("got %+v, %v", got, err)
	}
	t.Setenv("HOME", "")
	if _, err := FindDirs(); err == nil {
		t.Error("no error without a home")
	}
}

func TestAgentFolders(t *testing.T) {
	home := isolate(t)
	t.Setenv("CODEX_HOME", home+"/moved")
	dirs := Dirs{Home: home}
	want := []string{filepath.Join(home, ".claude"), filepath.Join(home, "moved")}
	if got := dirs.AgentFolders(); !slices.Equal(got[:2], want) {
		t.Errorf("got %q, want %q", got, want)
	}
	got := filepath.ToSlash(strings.ReplaceAll(strings.Join(dirs.Transcripts(), " "), home, "~"))
	if !strings.HasPrefix(got, "~/.claude/projects ~/moved/sessions ~/moved/archived_sessions") {
		t.Errorf("got %s", got)
	}
}

func withFile(t *testing.T, content string) Dirs {
	t.Helper()
	dirs := Dirs{Home: t.TempDir(), Config: t.TempDir()}
	if err := os.WriteFile(dirs.InConfig(File), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dirs
}

var defaults = Settings{Top: 10, Threshold: 0.28, Background: true}

func TestLoad(t *testing.T) {
	if got, err := Load(Dirs{Config: t.TempDir()}); err != nil || !reflect.DeepEqual(got, defaults) {
		t.Errorf("with no file: got %+v, %v", got, err)
	}
	dirs := withFile(t, "\ufeffidioma = 'en_US'\r\ntop = 1\nlimite = 1.0\nraizes = ['~/a', 'b']\npasta = 'c'\n")
	want := Settings{
		Background: true,
		Roots:      []string{filepath.Join(dirs.Home, "a"), filepath.Join(dirs.Home, "b")},
		Reports:    filepath.Join(dirs.Home, "c"),
		Language:   "en",
		Top:        1,
		Threshold:  1,
	}
	if got, err := Load(dirs); err != nil || !reflect.DeepEqual(got, want) || Warnings(dirs) != nil {
		t.Errorf("got %+v, %v, %v", got, err, Warnings(dirs))
	}
}

func TestLoadNamesTheFault(t *testing.T) {
	for line, want := range map[string]string{
		"idioma = 'fr'":     `:2: idioma: "fr" is not a language: use pt or en`,
		"top = 0":           ":2: top: 0 is too low: use 1 or more",
		"limite = 0.0":      ":2: limite: 0 is out of range",
		"limite = 1.5":      ":2: limite: 1.5 is out of range",
		"nomes = ['a[']":    `:2: nomes: "a[" is not a valid glob`,
		`'excluir' = ['\']`: `:2: excluir: "\\" is not a valid glob`,
		"outra = 1":         `:2: unknown key "outra"`,
	} {
		got, err := Load(withFile(t, "pasta = 'x'\n"+line))
		if err == nil || !strings.Contains(err.Error(), File+want) || !reflect.DeepEqual(got, defaults) {
			t.Errorf("%s: got %+v, %v", line, got, err)
		}
	}
}

func TestGlobsMayHoldBraces(t *testing.T) {
	if err := checkGlobs([]string{"**/a/*.md", "[a-c]?", "{a,b}", "a{", "}", "[!]", `\[`}); err != nil {
		t.Error(err)
	}
}

func TestFileInAnotherEncodingLoadsWithAWarning(t *testing.T) {
	dirs := withFile(t, "top = 3\n# li\xe7\xf5es\nnomes = ['LI\xc7\xd5ES.md']\n")
	if got, err := Load(dirs); err != nil || got.Top != 3 {
		t.Errorf("got %+v, %v", got, err)
	}
	if got := Warnings(dirs); len(got) != 1 || got[0].Line != 2 || !strings.Contains(got[0].Message, "UTF-8") {
		t.Errorf("got %v", got)
	}
}

func TestMovedFoldersHaveOneSpelling(t *testing.T) {
	dirs := withFile(t, "[movidas]\n'~/a' = 'b'\n'/old/home/' = '~'\n'D:\\code\\' = ''\n")
	want := map[string]string{
		filepath.Join(dirs.Home, "a"): filepath.Join(dirs.Home, "b"), "/old/home": dirs.Home, `D:\code`: "",
	}
	if got, err := Load(dirs); err != nil || !reflect.DeepEqual(got.Moved, want) {
		t.Errorf("got %v, %v", got.Moved, err)
	}
}
