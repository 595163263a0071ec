package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"jardim/internal/agent"
	"jardim/internal/dev/synth"
	"jardim/internal/hook"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"jardim":        main,
		"jardim-gancho": func() { os.Exit(hook.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

const expectExit = `want=$1; shift
input=/dev/null; [ ! -f "$WORK/event.json" ] || input="$WORK/event.json"
"$@" < "$input"; code=$?
rm -f "$WORK/event.json"
[ $code = $want ] || { echo "exit code $code" >&2; exit 1; }`

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, "home")
			env.Setenv("HOME", home)
			env.Setenv("CONFIG", filepath.Join(home, ".config", "jardim"))
			env.Setenv("DATA", filepath.Join(home, ".local", "share", "jardim"))
			env.Setenv("TZ", "UTC")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			// Stand-ins for crontab, systemctl and sil come first, so the real ones are never reached.
			tools, err := filepath.Abs("testdata/bin")
			env.Setenv("PATH", tools+string(os.PathListSeparator)+env.Getenv("PATH"))
			for name, days := range map[string]int{"TODAY": 0, "IN_3_DAYS": 3, "NEXT_WEEK": 8, "NEXT_MONTH": 30} {
				env.Setenv(name, time.Now().UTC().AddDate(0, 0, days).Format(time.DateOnly))
			}
			return err
		},
		Condition: func(name string) (bool, error) {
			if name != "pty" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			_, err := os.Stat("/dev/ptmx")
			return err == nil && runtime.GOOS == "linux", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			// expand FROM TO copies a file, with the values of its variables.
			"expand": func(ts *testscript.TestScript, _ bool, args []string) {
				put(ts, args[1], os.Expand(ts.ReadFile(args[0]), ts.Getenv))
			},
			// session DESCRIPTION FILE writes a transcript; see synth.Script.
			"session": func(ts *testscript.TestScript, _ bool, args []string) {
				put(ts, args[1], synth.Script(os.Expand(ts.ReadFile(args[0]), ts.Getenv)))
			},
			// event JSON gives the next command this input, with variables expanded.
			"event": func(ts *testscript.TestScript, _ bool, args []string) {
				put(ts, filepath.Join(ts.Getenv("WORK"), "event.json"), os.Expand(args[0], ts.Getenv))
			},
			// capture NAME REGEXP sets a variable from the last stdout.
			"capture": func(ts *testscript.TestScript, _ bool, args []string) {
				found := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
				if found == nil {
					ts.Fatalf("no match for %s", args[1])
				}
				ts.Setenv(args[0], found[1])
			},
			// exits CODE COMMAND... runs a command that must end with this code. Its input is the last event.
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(ts.Exec("sh", append([]string{"-c", expectExit, "sh"}, args...)...))
			},
		},
	})
}

func put(ts *testscript.TestScript, name, content string) {
	path := ts.MkAbs(name)
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o755))
	ts.Check(os.WriteFile(path, []byte(content), 0o644))
}

// isolate points every folder that jardim uses at a scratch one.
func isolate(t *testing.T) {
	t.Helper()
	t.Setenv("HOME", t.TempDir())
	variables := []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "AQA_GANCHOS"}
	for _, name := range append(variables, agent.Variables()...) {
		t.Setenv(name, "")
	}
	local := time.Local
	time.Local = time.UTC
	t.Cleanup(func() { time.Local = local })
}

// TestReadmeDemo runs the README's own command, and holds its report to the golden files.
func TestReadmeDemo(t *testing.T) {
	isolate(t)
	t.Chdir("../..")
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	command := regexp.MustCompile(`go run \./cmd/jardim (run .*)`).FindSubmatch(readme)
	if command == nil {
		t.Fatal("the README has no demo command")
	}
	root, _ := os.Getwd()
	for _, language := range []string{"pt", "en", "pt"} { // the third run reads only the store
		var stdout, stderr strings.Builder
		args := append(strings.Fields(string(command[1])), "--idioma", language)
		if code := execute(args, nil, &stdout, &stderr); code != 0 || stderr.Len() > 0 {
			t.Fatalf("exit %d: %s", code, &stderr)
		}
		_, got, _ := strings.Cut(strings.ReplaceAll(stdout.String(), root, "."), "\n")
		golden := "testdata/demo/relatorio." + language + ".md"
		if *update {
			if err := os.WriteFile(golden, []byte(got), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if want, _ := os.ReadFile(golden); got != string(want) {
			t.Errorf("not %s; review with: go test ./cmd/jardim -run Readme -update\n%s", golden, got)
		}
	}
}

// TestReadmeDemoEndsWithAReminder runs each of the demo's commands in turn.
func TestReadmeDemoEndsWithAReminder(t *testing.T) {
	isolate(t)
	t.Chdir("../..")
	readme, err := os.ReadFile("README.md")
	if err != nil {
		t.Fatal(err)
	}
	var stdout, stderr strings.Builder
	for _, line := range regexp.MustCompile(`go run \./cmd/jardim (.*)`).FindAllStringSubmatch(string(readme), -1) {
		command, file, _ := strings.Cut(line[1], " < ")
		input, _ := os.ReadFile(file)
		stdout.Reset()
		if code := execute(strings.Fields(command), strings.NewReader(string(input)), &stdout, &stderr); code != 0 {
			t.Fatalf("%s: exit %d: %s", command, code, &stderr)
		}
	}
	if !regexp.MustCompile(`"additionalContext":".*conferir a porta antes de subir`).MatchString(stdout.String()) {
		t.Errorf("the hook answered %q", &stdout)
	}
}
