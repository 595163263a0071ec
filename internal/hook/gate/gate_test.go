package gate

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/model/protection"
)

func scratchDirs(t *testing.T) config.Dirs {
	t.Helper()
	return config.Dirs{Config: t.TempDir(), Data: t.TempDir()}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := fsx.Write(path, []byte(content), fsx.Shared); err != nil {
		t.Fatal(err)
	}
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

func TestValidate(t *testing.T) {
	dir := t.TempDir()
	const badLimit = "the time limit must be from 1 to 570 seconds"
	for _, c := range []struct {
		gate protection.Gate
		want string
	}{
		{protection.Gate{Project: dir, Kind: Todo}, ""},
		{protection.Gate{Project: dir, Kind: Todo, Command: "stray"}, ""},
		{protection.Gate{Project: dir, Kind: Test, Command: "make", Seconds: 570}, ""},
		{protection.Gate{Project: dir, Kind: Test, Command: "make", Seconds: 571}, badLimit},
		{protection.Gate{Project: dir, Kind: Test, Command: "make", Seconds: -1}, badLimit},
		{
			protection.Gate{Project: dir, Kind: Test},
			"the gate teste needs the project's check, as in --comando 'go test ./...'",
		},
		{protection.Gate{Project: dir, Kind: "x"}, `"x" is not a gate: use teste, pendencias, execucao or previsao`},
		{protection.Gate{Project: "app", Kind: Todo}, `the project "app" is not an absolute path`},
	} {
		if got := message(Validate(c.gate)); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.gate, got, c.want)
		}
	}
}

func TestCheckOptions(t *testing.T) {
	const foreign = "--comando, --caminho and --tempo belong to the gate teste"
	for _, c := range []struct {
		gate protection.Gate
		want string
	}{
		{protection.Gate{Kind: Test, Command: "make", Paths: []string{"src"}, Seconds: 1}, ""},
		{protection.Gate{Kind: Todo}, ""},
		{protection.Gate{Kind: Todo, Command: "make"}, foreign},
		{protection.Gate{Kind: Execution, Paths: []string{"src"}}, foreign},
		{protection.Gate{Kind: Prediction, Seconds: 1}, foreign},
	} {
		if got := message(CheckOptions(c.gate)); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.gate, got, c.want)
		}
	}
}

func TestHelp(t *testing.T) {
	const want = `  teste       at Stop, while the project's check (--comando) fails
  pendencias  at Stop, while TODO.md has open items
  execucao    at Stop, once, if code was edited and never run
  previsao    before code is executed, until the turn has a prediction`
	if got := Help(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestANewGateIsOnlyALineOfTheList(t *testing.T) {
	builtIn := definitions
	t.Cleanup(func() { definitions = builtIn })
	definitions = append(slices.Clone(builtIn), &definition{
		kind:       "nunca",
		help:       "always",
		beforeTool: func(_ *Runner, call toolCall) string { return "not " + call.command },
		atStop:     func(*Runner, protection.Gate) verdict { return verdict{objection: "stay"} },
	})
	r, _ := runnerOf(t, protection.Gate{Kind: "nunca"})
	if err := Validate(r.Gates[0]); err != nil {
		t.Error(err)
	}
	if !slices.Contains(Names(), "nunca") || !strings.HasSuffix(Help(), "\n  nunca       always") {
		t.Errorf("names %q, help\n%s", Names(), Help())
	}
	if got, held := r.BeforeTool("ls", ""); !held || got != (Objection{Kind: "nunca", Reason: "not ls"}) {
		t.Errorf("before a tool: %+v", got)
	}
	wantStop(t, r, "nunca: stay")
}

func TestSetAndLoad(t *testing.T) {
	dirs := scratchDirs(t)
	todo := protection.Gate{Project: t.TempDir(), Kind: Todo}
	elsewhere := protection.Gate{Project: t.TempDir(), Kind: Todo}
	check := protection.Gate{Project: todo.Project, Kind: Test, Command: "make"}
	newCheck := protection.Gate{Project: todo.Project, Kind: Test, Command: "just"}
	web := protection.Gate{Project: todo.Project, Kind: Test, Command: "npm test", Paths: []string{"web"}}
	for i, step := range []struct {
		gate      protection.Gate
		on, wasOn bool
		want      []protection.Gate
	}{
		{gate: todo, on: true, want: []protection.Gate{todo}},
		{gate: check, on: true, want: []protection.Gate{todo, check}},
		{gate: newCheck, on: true, wasOn: true, want: []protection.Gate{todo, newCheck}},
		{gate: elsewhere, want: []protection.Gate{todo, newCheck}},
		{gate: todo, wasOn: true, want: []protection.Gate{newCheck}},
		{gate: web, on: true, want: []protection.Gate{newCheck, web}},
		{gate: check, wasOn: true, want: []protection.Gate{}},
	} {
		removed, err := Set(dirs, step.gate, step.on)
		if wasOn := len(removed) > 0; err != nil || wasOn != step.wasOn {
			t.Fatalf("step %d: was on %v, %v", i, wasOn, err)
		}
		if got, err := Load(dirs); err != nil || !reflect.DeepEqual(got, step.want) {
			t.Fatalf("step %d: %+v, %v", i, got, err)
		}
	}
}

func TestLoadKeepsTheSoundGates(t *testing.T) {
	dirs := scratchDirs(t)
	for _, kind := range []protection.GateKind{"first", Todo, "second"} {
		if _, err := Set(dirs, protection.Gate{Project: dirs.Data, Kind: kind}, true); err != nil {
			t.Fatal(err)
		}
	}
	got, err := Load(dirs)
	if len(got) != 1 || got[0].Kind != Todo || !strings.Contains(message(err), `portoes.json: "first" is not a gate`) {
		t.Errorf("%+v, %v", got, err)
	}
}

func TestSetLeavesAForeignFileAlone(t *testing.T) {
	dirs := scratchDirs(t)
	write(t, dirs.InConfig(config.GatesFile), "{}")
	_, err := Set(dirs, protection.Gate{Project: dirs.Data, Kind: Todo}, true)
	if left, _ := os.ReadFile(dirs.InConfig(config.GatesFile)); err == nil || string(left) != "{}" {
		t.Errorf("left %q, %v", left, err)
	}
}

func TestAt(t *testing.T) {
	root := fsx.Real(t.TempDir())
	in := func(folder string) string { return filepath.Join(root, folder) }
	write(t, in("app/.git/worktrees/fix/HEAD"), "")
	write(t, in("app/api/a.go"), "")
	write(t, in("fix/.git"), "gitdir: "+in("app/.git/worktrees/fix"))
	write(t, in("fix/api/a.go"), "")
	all := []protection.Gate{
		{Project: in("app"), Kind: Test},
		{Project: in("app/api"), Kind: Test},
		{Project: in("app"), Kind: Todo},
	}
	for cwd, want := range map[string][]protection.Gate{
		"":            nil,
		in("apple"):   nil,
		in("app"):     {all[0], all[2], all[1]},
		in("app/api"): {all[1], all[2]},
		in("fix/api"): {{Project: in("fix/api"), Kind: Test}, {Project: in("fix"), Kind: Todo}},
	} {
		if got := At(all, cwd); !reflect.DeepEqual(got, want) {
			t.Errorf("in %q: got %+v, want %+v", cwd, got, want)
		}
	}
}
