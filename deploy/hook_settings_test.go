package deploy

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"jardim/internal/agent"
	"jardim/internal/agent/profile"
	"jardim/internal/config"
)

func putFile(t *testing.T, path, content string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func settingsWith(t *testing.T, agentName, content string) *Settings {
	t.Helper()
	settings, err := OpenSettings(putFile(t, filepath.Join(t.TempDir(), "settings.json"), content), agentName)
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func installHook(t *testing.T, settings *Settings, jardim string) {
	t.Helper()
	if err := settings.Install(jardim); err != nil {
		t.Fatal(err)
	}
}

// runningBeforeTool is a settings file with these commands on one event.
func runningBeforeTool(commands ...string) string {
	for i, command := range commands {
		commands[i] = `{"command":` + strconv.Quote(command) + `}`
	}
	return `{"hooks":{"PreToolUse":[{"hooks":[` + strings.Join(commands, ",") + `]}]}}`
}

func TestHookEntries(t *testing.T) {
	const later = "SessionStart 30 Stop 600 SubagentStop 30 PostToolUse 10"
	const last = " SubagentStart 10"
	for _, c := range []struct{ agent, command, timeouts string }{
		{"claude", `"/b/jardim" gancho`, "PreToolUse 10 SessionEnd 2 " + later + " PostToolUseFailure 10" + last},
		{"codex", `"/b/jardim" gancho --codex`, "PreToolUse 10 SessionEnd 1 " + later + last},
		{"gemini", `"/b/jardim" gancho --gemini 2>/dev/null || true`,
			"BeforeTool 10000 AfterTool 10000 SessionStart 30000 AfterAgent 600000 SessionEnd 2000 PreCompress 10000"},
		{"cursor", `{ "/b/jardim" gancho --cursor 2>/dev/null || true; }`,
			"preToolUse 10 postToolUse 10 postToolUseFailure 10 sessionStart 30 stop 600 sessionEnd 2"},
		{"nobody", "", ""},
	} {
		settings := settingsWith(t, c.agent, `{"hooks": null}`)
		installHook(t, settings, "/old/jardim")
		installHook(t, settings, "/b/jardim")
		installHook(t, settings, "/b/jardim")
		var timeouts []string
		for _, h := range settings.handlers() {
			timeouts = append(timeouts, h.event.Key, string(h.node.Value.Get("timeout")))
			if h.command() != c.command {
				t.Errorf("%s: %s runs %s", c.agent, h.event.Key, h.command())
			}
		}
		if got := strings.Join(timeouts, " "); got != c.timeouts {
			t.Errorf("%s: got %s", c.agent, got)
		}
	}
}

func TestAnUpgradeMovesNoHook(t *testing.T) {
	settings := settingsWith(t, "codex", `{"hooks":{
		"PreToolUse":[{"hooks":[{"command":"/old/jardim gancho --codex"}]},{"hooks":[{"command":"mine"}]}],
		"PostToolUse":[{"hooks":[{"command":"format"}]}]}}`)
	const missing = "SessionEnd SessionStart Stop SubagentStop PostToolUse SubagentStart"
	if got := strings.Join(settings.MissingEvents(), " "); got != missing {
		t.Errorf("missing: %s", got)
	}
	installHook(t, settings, "/b/jardim")
	var programs []string
	for _, h := range settings.handlers()[:4] {
		programs = append(programs, h.argv[0])
	}
	if got := strings.Join(programs, " "); got != "/b/jardim mine format /b/jardim" || settings.MissingEvents() != nil {
		t.Errorf("got %s, missing %q", got, settings.MissingEvents())
	}
}

// usersFiles returns sample contents of a settings file before the hook is installed.
func usersFiles(hook profile.Hook) []string {
	switch {
	case hook.Script != "":
		return []string{""}
	case hook.Layout.Flat:
		return []string{
			`{"version": 1, "hooks": {}}`,
			`{"version": 1, "hooks": {"stop": [{"command": "mine"}, {"command": "jardim gancho || mine"}]}}`,
		}
	}
	return []string{"{\n  \"model\": \"x\"\n}\n", runningBeforeTool("mine", "jardim run", "jardim gancho && mine")}
}

func TestUninstallUndoesInstall(t *testing.T) {
	for _, a := range agent.All() {
		name := a.Name()
		for _, content := range usersFiles(a.Profile().Hook) {
			settings := settingsWith(t, name, content)
			installHook(t, settings, `/a "b"/$c/jardim`)
			if got := settings.Program(); got != `/a "b"/$c/jardim` {
				t.Errorf("%s runs %q", name, got)
			}
			settings.uninstall()
			if _, changed := settings.preview(); changed {
				t.Errorf("%s: %s became %s", name, content, settings.doc.Text())
			}
		}
	}
}

func TestInstallPrefersTheSmallProgram(t *testing.T) {
	small := putFile(t, filepath.Join(t.TempDir(), "jardim-gancho"), "")
	settings := settingsWith(t, "claude", "{}")
	installHook(t, settings, filepath.Join(filepath.Dir(small), "jardim"))
	if got := settings.Program(); got != filepath.ToSlash(small) {
		t.Errorf("got %s", got)
	}
}

func TestOpenSettingsRefusesWhatItCouldDamage(t *testing.T) {
	for _, content := range []string{`{"a": 1,}`, `{"hooks": []}`, `{"hooks": {"Stop": [{"hooks": 1}]}}`, `null`} {
		_, err := OpenSettings(putFile(t, filepath.Join(t.TempDir(), "s.json"), content), "claude")
		if err == nil || !strings.HasSuffix(err.Error(), "; the file was left as it is") {
			t.Errorf("%s: got %v", content, err)
		}
	}
}

func TestSaveKeepsEveryBackup(t *testing.T) {
	path := putFile(t, filepath.Join(t.TempDir(), "s.json"), "{}")
	var backups []string
	for _, jardim := range []string{"/a/jardim", "/b/jardim", "/b/jardim"} {
		settings, err := OpenSettings(path, "claude")
		if err != nil {
			t.Fatal(err)
		}
		installHook(t, settings, jardim)
		backup, err := settings.Save()
		if err != nil {
			t.Fatal(err)
		}
		backups = append(backups, backup)
	}
	first, _ := os.ReadFile(backups[0])
	second, _ := os.ReadFile(backups[1])
	if string(first) != "{}" || !strings.Contains(string(second), "/a/jardim") || backups[2] != "" {
		t.Errorf("%q hold %s and %s", backups, first, second)
	}
}

func TestInstalled(t *testing.T) {
	working := runningBeforeTool("jardim gancho")
	gone := runningBeforeTool(filepath.ToSlash(filepath.Join(t.TempDir(), "jardim-gancho")))
	for name, c := range map[string]struct {
		file, content      string
		forUser, inProject bool
	}{
		"for the user":     {"codex/hooks.json", working, true, true},
		"in the project":   {"project/.claude/settings.json", working, false, true},
		"program gone":     {"claude/settings.json", gone, false, false},
		"another event":    {"claude/settings.json", strings.Replace(working, "PreToolUse", "Stop", 1), false, false},
		"hooks turned off": {"claude/settings.json", `{"disableAllHooks":true,` + working[1:], false, false},
		"broken file":      {"claude/settings.json", working + ",", false, false},
	} {
		home := t.TempDir()
		putFile(t, filepath.Join(home, c.file), c.content)
		t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, "claude"))
		t.Setenv("CODEX_HOME", filepath.Join(home, "codex"))
		dirs := config.Dirs{Home: home}
		forUser := InstalledForAny(dirs, "")
		inProject := InstalledForAny(dirs, filepath.Join(home, "project"))
		if forUser != c.forUser || inProject != c.inProject {
			t.Errorf("%s: got %v, %v", name, forUser, inProject)
		}
	}
}

func TestRetentionDays(t *testing.T) {
	for content, want := range map[string]int{`{}`: 30, `{"cleanupPeriodDays": 5}`: 5} {
		if got := settingsWith(t, "claude", content).RetentionDays(); got != want {
			t.Errorf("%s: got %d", content, got)
		}
	}
}

func TestKitsHook(t *testing.T) {
	home, project := t.TempDir(), t.TempDir()
	want := []string{
		putFile(t, filepath.Join(project, "kit", "ganchos.json"), "[]"),
		putFile(t, filepath.Join(home, "more.json"), "[]"),
	}
	const command = `AQA_GANCHOS=~/more.json python3 "$CLAUDE_PROJECT_DIR/kit/bin/gancho.py"`
	settings := settingsWith(t, "claude", runningBeforeTool(command, "mine"))
	script, ruleFiles := settings.kit(home, project)
	if script != project+"/kit/bin/gancho.py" || !slices.Equal(ruleFiles, want) {
		t.Errorf("got %s, %q", script, ruleFiles)
	}
	settings.removeKit()
	if got := settings.doc.Text(); got != runningBeforeTool("mine") {
		t.Errorf("got %s", got)
	}
}

func TestTheKitLeavesNoHookBehind(t *testing.T) {
	entry := func(command string) string { return `{"hooks":[{"command":"` + command + `"}]}` }
	path := filepath.Join(t.TempDir(), "settings.json")
	content := `{"hooks":{"PreToolUse":[` + entry("python3 /k/gancho.py") + `],"SessionEnd":[` +
		entry("bash /k/hooks/fim-de-sessao.sh") + "," + entry("/mine/fim-de-sessao.sh") + `]}}`
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	settings, err := OpenSettings(path, "")
	if err != nil {
		t.Fatal(err)
	}
	settings.removeKit()
	if left, _ := settings.preview(); strings.Contains(left, "/k/") || !strings.Contains(left, "/mine/") {
		t.Errorf("left: %s", left)
	}
}

func TestCommentsAndSwitchesAreKept(t *testing.T) {
	const before = `{ // mine
  "url": "http://a/*b*/", /* too */
  "hooks": {"enabled": true, "disabled": ["x"]}
}`
	settings := settingsWith(t, "gemini", before)
	installHook(t, settings, "/b/jardim")
	if settings.Program() != "/b/jardim" || settings.MissingEvents() != nil {
		t.Errorf("it runs %q, and misses %q", settings.Program(), settings.MissingEvents())
	}
	settings.uninstall()
	if _, changed := settings.preview(); changed {
		t.Errorf("it became %s", settings.doc.Text())
	}
}

func TestRetentionAsATime(t *testing.T) {
	for retention, want := range map[string]int{
		`{}`: 30, `{"maxAge": "2w"}`: 14, `{"maxAge": "12h"}`: 1, `{"maxAge": "90d"}`: 90, `{"enabled": false}`: 0,
	} {
		settings := settingsWith(t, "gemini", `{"general": {"sessionRetention": `+retention+`}}`)
		if got := settings.RetentionDays(); got != want {
			t.Errorf("%s: got %d, want %d", retention, got, want)
		}
	}
}
