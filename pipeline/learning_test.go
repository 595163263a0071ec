package pipeline

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/internal/hook/hooklog"
	"jardim/internal/model/protection"
	"jardim/internal/rules/approval"
)

// learner is a home in which sessions are logged, a day apart, and run over.
type learner struct {
	*testing.T
	garden *Garden
	days   int
}

func newLearner(t *testing.T) *learner {
	t.Setenv("HOME", fsx.Real(t.TempDir()))
	for _, name := range append(agent.Variables(), "XDG_CONFIG_HOME", "XDG_DATA_HOME", "AQA_GANCHOS") {
		t.Setenv(name, "")
	}
	dirs, _ := config.FindDirs()
	settings, _ := config.Load(dirs)
	return &learner{T: t, garden: &Garden{Dirs: dirs, Settings: settings, Today: "2026-03-01", Stderr: io.Discard}}
}

func (l *learner) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

// session logs calls, each "COMMAND" or "TOOL {INPUT}", with " => ERROR" after one that failed.
func (l *learner) session(folder string, calls ...string) {
	l.days++
	cwd := filepath.Join(l.garden.Dirs.Home, folder)
	name, _, _ := strings.Cut(folder, "/")
	l.must(os.MkdirAll(filepath.Join(l.garden.Dirs.Home, name, ".git"), 0o700))
	l.must(os.MkdirAll(cwd, 0o700))
	var log strings.Builder
	for i, call := range calls {
		call, output, failed := strings.Cut(call, " => ")
		tool, input, isTool := strings.Cut(call, " {")
		input = "{" + input
		if !isTool {
			command, _ := json.Marshal(call)
			tool, input = "Bash", `{"command":`+string(command)+`}`
		}
		const line = `{"type":%q,"sessionId":"s%d","cwd":%q,"timestamp":"2026-02-%02dT10:%02d:00Z",` +
			`"message":{"content":[%s]}}`
		use := fmt.Sprintf(`{"type":"tool_use","id":"c%d-%d","name":%q,"input":%s}`, l.days, i, tool, input)
		result := fmt.Sprintf(`{"type":"tool_result","tool_use_id":"c%d-%d","is_error":%v,"content":%q}`,
			l.days, i, failed, output)
		fmt.Fprintf(&log, line+"\n", "assistant", l.days, cwd, 2*l.days, i, use)
		fmt.Fprintf(&log, line+"\n", "user", l.days, cwd, 2*l.days, i, result)
	}
	l.must(fsx.Write(filepath.Join(l.logs(), fmt.Sprint(l.days, ".jsonl")), []byte(log.String()), fsx.Private))
}

func (l *learner) logs() string { return filepath.Join(l.garden.Dirs.Home, "logs") }

// approveAll runs, approves the proposals that stop a call, and describes them.
func (l *learner) approveAll() string {
	found, _, err := l.garden.Run(Scope{Sessions: []string{l.logs()}}, Output{None: true})
	l.must(err)
	isOther := func(p protection.Proposal) bool { return !p.Stops() || p.IsGate() }
	stopping := slices.DeleteFunc(found.Proposals, isOther)
	l.must(approval.Proposals{Dirs: l.garden.Dirs}.Approve(l.garden.Today, stopping...))
	var lines []string
	for _, p := range stopping {
		line := fmt.Sprintln(p.Change, p.Does(), p.Field, p.Examples.Match[0], p.With, p.Projects)
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), l.garden.Dirs.Home+"/", "")
}

func (l *learner) want(proposed string) {
	l.Helper()
	if got := l.approveAll(); got != proposed {
		l.Errorf("proposed %q, want %q", got, proposed)
	}
}

const (
	noStat   = "gh pr diff 7 --stat => unknown flag: --stat"
	noPython = "python a.py => bash: python: command not found"
)

func TestOneFailureThatNamesItsCause(t *testing.T) {
	for _, c := range []struct {
		calls []string
		want  string
	}{
		{[]string{noStat}, "bloquear gh pr diff --stat [loja]"},
		{[]string{noStat, "gh pr diff 8 --stat"}, ""},
		{[]string{"gh pr diff 8 --stat", noStat}, ""},
		{[]string{noStat, "gh pr diff 8 --stat || true"}, "bloquear gh pr diff --stat [loja]"},
		{[]string{"git -C . status => error: unexpected argument '-C' found"}, "bloquear git -C [loja]"},
		{[]string{"grep -oP a b => grep: invalid option -- P"}, "bloquear grep -oP [loja]"},
		{
			[]string{`gh pr view 7 --json id,merged && git fetch => Unknown JSON field: "merged"`},
			"bloquear gh pr view --json merged [loja]",
		},
		{[]string{"npm run lint => unknown option --fix"}, ""},
		{[]string{`npm run lint => npm error Missing script: "lint"`}, ""},
		{[]string{"./tool --new => unknown flag: --new"}, ""},
		{[]string{"python3 -m pytest => python3: No module named pytest"}, "bloquear python3 -m pytest [loja]"},
		{[]string{`Skill {"skill":"ship"} => Unknown skill: ship`}, "bloquear skill ship [loja]"},
		{[]string{`Skill {"skill":"ship"} => Unknown skill: ship`, `Skill {"skill":"ship"}`}, ""},
		{[]string{`mcp__db__run {"rows":1} => unexpected keyword argument 'rows'`}, "bloquear rows … [loja]"},
		{[]string{`mcp__db__run {"id":"a1"} => Unknown record: a1`}, ""},
		{[]string{noPython}, ""},
		{[]string{noPython, "python3 a.py"}, "trocar python app.py python3 [loja]"},
		{[]string{"pip list => bash: pip: command not found", "pip3 list"}, "trocar pip pip3 [loja]"},
		{[]string{"bun test", "wrap bun test => error: unrecognized subcommand 'bun'"}, "trocar wrap bun bun [loja]"},
		{[]string{"ls -l", "gh ls -l => unknown command \"ls\" for \"gh\""}, "bloquear gh ls [loja]"},
		{[]string{"git add dist => The following paths are ignored by one of your .gitignore files"},
			"bloquear git add dist/app.js []"},
	} {
		l := newLearner(t)
		l.session("loja", c.calls...)
		if got := l.approveAll(); got != c.want {
			t.Errorf("%q: proposed %q, want %q", c.calls, got, c.want)
		}
	}
}

func TestARefusalWidensAndRetires(t *testing.T) {
	l := newLearner(t)
	l.session("loja", noStat)
	l.want("bloquear gh pr diff --stat [loja]")
	l.session("loja", noStat)
	l.want("")
	l.session("blog", noStat)
	l.want("bloquear gh pr --stat []")
	l.session("blog", "gh pr diff 9 --stat")
	l.want("aposentar bloquear gh pr --stat []")
	l.want("")
}

func TestARefusalStaysAtHomeIfTheFormWorkedElsewhere(t *testing.T) {
	l := newLearner(t)
	l.session("site", `Skill {"skill":"ship"}`)
	l.session("loja", `Skill {"skill":"ship"} => Unknown skill: ship`)
	l.session("blog", `Skill {"skill":"ship"} => Unknown skill: ship`)
	l.want("bloquear skill ship [blog loja]")
}

func TestABlockBecomesARewriteWhoseCallsAreNoEvidence(t *testing.T) {
	l := newLearner(t)
	l.session("loja", "wrap bun test => error: unrecognized subcommand 'bun'")
	l.want("bloquear wrap bun [loja]")
	l.session("loja", "bun test")
	l.want("promover trocar wrap bun bun [loja]")
	l.session("loja", "wrap bun test")
	hooklog.Add(l.garden.Dirs, hooklog.Hits, hooklog.Entry{Action: "trocar", Session: "s3", Text: "wrap bun test"})
	l.want("")
	l.session("loja", "wrap bun test")
	l.want("aposentar trocar wrap bun bun [loja]")
}

func TestAPathFromTheRootIsLearnedOnlyInASubfolder(t *testing.T) {
	l := newLearner(t)
	const missing = "cat api/a.go => cat: api/a.go: No such file or directory"
	l.session("loja", missing)
	l.want("")
	l.session("loja/api", missing)
	l.want("trocar git add api/main.go []")
}

func TestABackgroundRunProposesAndReportsNothing(t *testing.T) {
	l := newLearner(t)
	t.Chdir(t.TempDir())
	l.session("loja", "ls")
	l.want("")
	l.session("loja", noStat)
	l.must(fsx.Append(l.garden.Dirs.InData(config.RunWantedFile), nil))
	l.must(l.garden.RunInBackground())
	pending, err := approval.Proposals{Dirs: l.garden.Dirs}.Pending()
	if written, _ := os.ReadDir("."); err != nil || len(pending) != 1 || len(written) > 0 {
		t.Errorf("%v: %d proposals, and it wrote %v", err, len(pending), written)
	}
}
