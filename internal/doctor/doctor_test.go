package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jardim/internal/agent"
	"jardim/internal/config"
)

// now is a Wednesday.
var now = time.Date(2026, 6, 10, 12, 0, 0, 0, time.Local)

// files maps paths under the home folder to contents. In contents and findings, ~ means the home folder.
type files map[string]string

// machine is a made-up set-up, and what a check must find in it.
type machine struct {
	files   files
	daysOld map[string]int
	env     map[string]string
	roots   []string
	want    []string // prefixes of "status detail | fix or advice"
}

func (m machine) build(t *testing.T) config.Dirs {
	t.Helper()
	home := t.TempDir()
	for _, name := range append(agent.Variables(), "AQA_GANCHOS", "CLAUDE_CODE_SKIP_PROMPT_HISTORY") {
		t.Setenv(name, m.env[name])
	}
	t.Setenv("HOME", home)
	t.Setenv("PATH", home) // so that the real crontab and systemctl are not asked
	for name, content := range m.files {
		path := filepath.Join(home, name)
		written := now.AddDate(0, 0, -m.daysOld[name])
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(strings.ReplaceAll(content, "~", home)), 0o600))
		must(t, os.Chtimes(path, written, written))
	}
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, "claude"))
	t.Setenv("CODEX_HOME", filepath.Join(home, "codex"))
	return config.Dirs{
		Home:   home,
		Config: filepath.Join(home, "config"),
		Data:   filepath.Join(home, "data"),
		Units:  filepath.Join(home, "units"),
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func describe(f Finding) string {
	switch {
	case f.IsProblem():
		return "problem " + f.Detail + " | " + f.Fix
	case f.Advice != "":
		return "note " + f.Detail + " | " + f.Advice
	}
	return "ok " + f.Detail
}

func examine(t *testing.T, check func(*environment) []Finding, machines map[string]machine) {
	t.Helper()
	for name, m := range machines {
		t.Run(name, func(t *testing.T) {
			dirs := m.build(t)
			var got []string
			for _, finding := range check(newEnvironment(dirs, m.roots, now)) {
				got = append(got, strings.ReplaceAll(describe(finding), dirs.Home, "~"))
			}
			if !slices.EqualFunc(got, m.want, strings.HasPrefix) {
				t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(m.want, "\n"))
			}
		})
	}
}

// daysAgo is a moment in JSON.
func daysAgo(days int) string { return `"` + now.AddDate(0, 0, -days).Format(time.RFC3339) + `"` }

func TestOrderOfFindings(t *testing.T) {
	dirs := machine{files: files{
		"claude/settings.json":     "{}",
		"config/portoes.json":      `[{"projeto": "~/gone", "portao": "pendencias"}]`,
		"data/gancho-falhas.jsonl": `{"hora":` + daysAgo(0) + `,"texto":"x"}`,
	}}.build(t)
	var subjects []string
	for _, finding := range Examine(dirs, nil, now) {
		subjects = append(subjects, finding.Subject)
	}
	const want = "config gates roots transcripts rules store hook hook schedule expiry"
	if got := strings.Join(subjects, " "); got != want {
		t.Errorf("got %s", got)
	}
}

func TestConfig(t *testing.T) {
	examine(t, checkConfig, map[string]machine{
		"none": {want: []string{"ok ~/config"}},
		"broken": {
			files: files{"config/config.toml": "top = 0", "config/portoes.json": "[", "config/decisoes.json": "["},
			want: []string{
				"problem ~/config/config.toml:1: top: 0 is too low: use 1 or more | correct that line",
				"problem ~/config/portoes.json:1: not valid JSON",
				"problem ~/config/decisoes.json:1: not valid JSON",
			},
		},
		"not UTF-8": {
			files: files{"config/config.toml": "\n# li\xe7\xe3o"},
			want:  []string{"ok ~/config", "note ~/config/config.toml:2: some characters could not be read"},
		},
	})
}

func TestGates(t *testing.T) {
	const gates = `[{"projeto": "~", "portao": "previsao"}, {"projeto": "~/x", "portao": "previsao"}]`
	examine(t, checkGates, map[string]machine{"one project gone": {
		files: files{"config/portoes.json": gates},
		want: []string{
			"problem the gate previsao is on for ~/x, which is gone | jardim portao desligar previsao --projeto ~/x",
		},
	}})
}

func TestRoots(t *testing.T) {
	lastRun := files{"data/ultima.json": `{"raizes": ["~/data"]}`}
	both := files{"data/ultima.json": `{"raizes": ["~/data"]}`, "config/config.toml": `raizes = ["config"]`}
	examine(t, checkRoots, map[string]machine{
		"default": {want: []string{"problem ~/projetos: "}},
		"by the transcripts": {
			files: files{"codex/sessions/a": "", "data/ultima.json": `{"raizes": ["~/gone"], "descobertas": true}`},
			want:  []string{"ok none named, so a run takes the projects that the transcripts name"},
		},
		"usual": {
			files: files{"codex/sessions/a": "", "projetos/a": ""},
			want:  []string{"ok ~/projetos (1 entries)"},
		},
		"last run's": {files: lastRun, want: []string{"ok ~/data (1 entries)"}},
		"configured": {files: both, want: []string{"ok ~/config (1 entries)"}},
		"given":      {files: both, roots: []string{"~"}, want: []string{"ok ~ (2 entries)"}},
	})
}

func TestTranscripts(t *testing.T) {
	examine(t, checkTranscripts, map[string]machine{
		"none": {want: []string{"note none of ~/claude/projects, ~/codex/sessions, ~/codex/archived_sessions"}},
		"switched off": {
			files: files{"codex/sessions/a": ""},
			env:   map[string]string{"CLAUDE_CODE_SKIP_PROMPT_HISTORY": "1"},
			want: []string{
				"ok ~/codex/sessions",
				"problem CLAUDE_CODE_SKIP_PROMPT_HISTORY=1 keeps Claude Code from writing any | unset it",
			},
		},
	})
}

const ownRule = `{"id": "a", "padrao": "a"}`

func TestRules(t *testing.T) {
	const failsItsExample = `{"id": "b", "padrao": "b", "exemplos": {"casa": ["c"]}}`
	examine(t, checkRules, map[string]machine{
		"built in": {want: []string{"ok 2 active"}},
		"one broken": {
			files: files{"config/ganchos.json": "[" + ownRule + ",\n" + failsItsExample + "]"},
			want:  []string{"problem ~/config/ganchos.json:2: rule b: ", "ok 3 active"},
		},
		"unreadable": {
			files: files{"config/ganchos.json": "[{"},
			want:  []string{"problem ~/config/ganchos.json", "ok 2 active"},
		},
	})
}

func TestStore(t *testing.T) {
	examine(t, checkStore, map[string]machine{
		"empty": {want: []string{"ok ~/data (0 sound files)"}},
		"newer": {files: files{"data/FORMATO": "999\n"}, want: []string{"problem "}},
		"damaged": {
			files: files{"data/store/licoes.arrow": "x", "data/store/a.danificado": ""},
			want: []string{
				"problem ~/data/store/licoes.arrow",
				"problem ~/data/store/a.danificado was damaged and set aside",
				"ok ~/data (0 sound files)",
			},
		},
	})
}

func TestStoreOpenToOthers(t *testing.T) {
	for mode, want := range map[os.FileMode]bool{0o700: false, 0o750: true, 0o705: true} {
		folder := t.TempDir()
		must(t, os.Chmod(folder, mode))
		if got := isOpenToOthers(folder); got != want {
			t.Errorf("%o: got %v", mode, got)
		}
	}
}

func TestHook(t *testing.T) {
	hooks := func(command string) string {
		return `"hooks":{"PreToolUse":[{"hooks":[{"command":"` + command + `"}]}]}}`
	}
	on := func(events string) string {
		const entry = `":[{"hooks":[{"command":"jardim gancho"}]}]`
		return `{"hooks":{"` + strings.ReplaceAll(events, " ", entry+`,"`) + entry + "}}"
	}
	const earlier = "PreToolUse SessionStart SessionEnd Stop SubagentStop SubagentStart"
	working := on(earlier + " PostToolUse PostToolUseFailure")
	const lacks = " ~/claude/settings.json does not run it on PostToolUse, PostToolUseFailure | jardim instalar claude"
	const absent = "note not installed | jardim instalar"
	const pulse = "data/gancho.pulso"
	examine(t, checkHook, map[string]machine{
		"absent":       {want: []string{absent}},
		"absent, idle": {files: files{pulse: ""}, daysOld: map[string]int{pulse: 8}, want: []string{absent}},
		"in a project": {files: files{pulse: ""}, want: []string{"ok last ran 2026-06-10 12:00"}},
		"needed": {
			files: files{"config/ganchos.json": "[" + ownRule + "]"},
			want:  []string{"problem not installed, so your rules and gates protect nothing | jardim instalar"},
		},
		"outdated": {
			files: files{"claude/settings.json": on(earlier), pulse: ""},
			want:  []string{"ok installed", "note" + lacks, "ok last ran"},
		},
		"outdated, with a rule that needs more": {
			files: files{"claude/settings.json": on(earlier), "config/ganchos.json": `[{"erro": "x"}]`, pulse: ""},
			want:  []string{"ok installed", "problem" + lacks, "ok last ran"},
		},
		"never ran": {
			files: files{"codex/hooks.json": working},
			want: []string{
				"ok installed in ~/codex/hooks.json",
				"note it has never run | start a new session; in Codex, approve it in /hooks",
			},
		},
		"ran long ago, and one is broken": {
			files:   files{"claude/settings.json": working, "codex/hooks.json": "{,}", pulse: ""},
			daysOld: map[string]int{pulse: 9},
			want:    []string{"ok installed in ~/claude", "problem ~/codex/hooks.json:1: ", "ok last ran 2026-06-01"},
		},
		"off, and gone": {
			files: files{
				"claude/settings.json": `{"disableAllHooks":true,` + hooks("jardim gancho"),
				"codex/hooks.json":     "{" + hooks("~/jardim-gancho"),
			},
			want: []string{
				"problem ~/claude/settings.json has disableAllHooks | remove that key",
				"problem ~/codex/hooks.json runs ~/jardim-gancho, which is gone | jardim instalar codex",
				absent,
			},
		},
	})
}

func TestSkipped(t *testing.T) {
	const hooks = `{"hooks":{"PreToolUse":[{"hooks":[{"command":"jardim gancho"}]}]}}`
	const trust = `hooks.state."~/codex/hooks.json:pre_tool_use:0:0".trusted_hash = "x"`
	ranDaysAgo := func(days int) machine {
		return machine{
			files: files{
				"codex/hooks.json": hooks, "codex/config.toml": trust, "codex/sessions/a/r.jsonl": "",
				"data/gancho.pulso": "", "data/gancho-codex.pulso": "",
			},
			daysOld: map[string]int{"codex/hooks.json": 5, "data/gancho-codex.pulso": days},
		}
	}
	idle := ranDaysAgo(3)
	idle.want = []string{"note Codex worked on 2026-06-10 12:00 without running it | start a new session; in Codex"}
	examine(t, checkSkipped, map[string]machine{
		"absent":                           {},
		"running":                          ranDaysAgo(0),
		"idle while another agent runs it": idle,
		"untrusted": {
			files: files{"codex/hooks.json": hooks},
			want:  []string{"problem Codex does not trust it on PreToolUse"},
		},
	})
}

func TestHookFaults(t *testing.T) {
	faults := func(ages ...int) files {
		var log string
		for _, age := range ages {
			log += fmt.Sprintf(`{"hora":%s,"texto":"100%% broken"}`+"\n", daysAgo(age))
		}
		return files{"data/gancho-falhas.jsonl": log}
	}
	examine(t, checkHookFaults, map[string]machine{
		"old": {files: faults(8)},
		"recent": {files: faults(8, 6, 1), want: []string{
			"problem 2 fault(s) in the last 7 days let calls pass; the last, at 2026-06-09 12:00: 100% broken | " +
				"correct the cause, then delete ~/data/gancho-falhas.jsonl",
		}},
	})
}

func TestSchedule(t *testing.T) {
	daily := func(state string) files { return files{"data/agenda.json": `{"servico": "0 9 * * *"` + state + `}`} }
	const service = "--servico (0 9 * * *)"
	examine(t, checkSchedule, map[string]machine{
		"only the kit's": {
			files: files{"units/timers.target.wants/jardineiro.timer": ""},
			want: []string{
				"note the kit's jardineiro.timer is still on",
				"note nothing is scheduled | jardim agendar",
			},
		},
		"new": {files: daily(""), want: []string{"ok " + service + "; it has not run yet"}},
		"ran": {files: daily(`,"ultima":` + daysAgo(1)), want: []string{"ok " + service + "; last ran 2026-06-09"}},
		"missed": {
			files: daily(`,"ultima":` + daysAgo(2)),
			want:  []string{"problem " + service + " was due at 2026-06-09 09:00"},
		},
		"failed": {
			files: daily(`,"erro":"boom","ultima":` + daysAgo(1)),
			want:  []string{"problem the run of 2026-06-09 12:00 failed: boom"},
		},
	})
}

func TestExpiry(t *testing.T) {
	const settings, lastRun = "claude/settings.json", "data/ultima.json"
	const daily = `{"servico": "0 9 * * *"}`
	const deletes = "Claude Code deletes transcripts after "
	examine(t, checkExpiry, map[string]machine{
		"an agent that keeps all": {files: files{"codex/hooks.json": "{}"}},
		"too soon": {
			files: files{settings: `{"cleanupPeriodDays": 7}`},
			want: []string{"problem " + deletes + "7 days, and runs are up to 7 days apart | " +
				"set cleanupPeriodDays to 15 or more in ~/claude/settings.json, or run more often"},
		},
		"soon, but read daily": {
			files:   files{settings: `{"cleanupPeriodDays": 7}`, "data/agenda.json": daily, lastRun: "{}"},
			daysOld: map[string]int{lastRun: 24},
			want:    []string{"ok " + deletes + "7 days; jardim keeps what it has read"},
		},
		"run by hand in time": {
			files:   files{settings: "{}", lastRun: "{}"},
			daysOld: map[string]int{lastRun: 22},
			want:    []string{"ok " + deletes + "30 days"},
		},
		"run by hand long ago": {
			files:   files{settings: "{}", lastRun: "{}"},
			daysOld: map[string]int{lastRun: 24},
			want:    []string{"problem " + deletes + "30 days, and the last run was on 2026-05-17"},
		},
	})
}

func TestProjectSettings(t *testing.T) {
	const hooked = `{"hooks":{"PreToolUse":[{"hooks":[{"command":"jardim gancho"}]}]}}`
	const off, on = `{"disableAllHooks": true}`, `{"disableAllHooks": false}`
	const shared, local = "projetos/loja/.claude/settings.json", "projetos/loja/.claude/settings.local.json"
	examine(t, checkProjectSettings, map[string]machine{
		"switched off": {
			files: files{"claude/settings.json": hooked, shared: off},
			want:  []string{"problem ~/" + shared + " has disableAllHooks"},
		},
		"and on again":   {files: files{"claude/settings.json": hooked, shared: off, local: on}},
		"no hook anyway": {files: files{shared: off}},
	})
}
