//go:build clients

package clients

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"jardim/deploy"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/read/shell"
)

// powerShell returns pwsh, and lets it start in the scratch home.
func (w *world) powerShell() string {
	pwsh, err := exec.LookPath("pwsh")
	w.must(err)
	launcher := "#!/bin/sh\nexec " + shell.Quote(pwsh) + ` "$@"` // some builds do not start through a link
	w.must(fsx.Write(filepath.Join(w.home, "pwsh"), []byte(launcher), 0o700))
	w.env = append(w.env, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
		"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1")
	return pwsh
}

// installAsOnWindows installs a jardim whose path is awkward to quote, and returns the settings file.
func (w *world) installAsOnWindows(file, agent string) string {
	folder := filepath.Join(w.home, "ana's $tools")
	w.must(os.CopyFS(folder, os.DirFS(*playing)))
	file = filepath.Join(w.home, file)
	settings, err := deploy.OpenSettings(file, agent)
	w.must(err)
	settings.InPowerShell = true
	w.must(settings.Install(filepath.Join(folder, "jardim")))
	_, err = settings.Save()
	w.must(err)
	return file
}

// usePowerShell names the shell in each entry. On Windows, the client picks it where there is no Git Bash.
func (c claude) usePowerShell(w *world) {
	w.powerShell()
	file := w.installAsOnWindows(".claude/settings.json", c.name())
	settings, err := os.ReadFile(file)
	w.must(err)
	w.write(file, strings.ReplaceAll(string(settings), `"type"`, `"shell": "powershell", "type"`))
}

// usePowerShell makes PowerShell the login shell, in a copy of /etc/passwd that only the session sees.
func (c codex) usePowerShell(w *world) {
	pwsh := w.powerShell()
	passwd := filepath.Join(w.home, "passwd")
	w.write(passwd, "root:x:0:0::"+w.home+":"+pwsh+"\n")
	w.env = append(w.env, "SHELL="+pwsh)
	w.launcher = []string{
		"unshare", "--map-root-user", "--mount", "sh", "-c", `mount --bind "$0" /etc/passwd && exec "$@"`, passwd,
	}
	w.jardim("instalar", c.name())
	c.configure(w, w.modelURL)
}

// Cursor cannot be run offline. These are the two lines that its SDK builds around an entry on Windows.
func TestCursorsEntryBlocksUnderPowerShell(t *testing.T) {
	w := newWorld(t, claude{})
	pwsh := w.powerShell()
	const event = `{"hook_event_name":"preToolUse","tool_name":"Shell","tool_input":{"command":"pkill -f x"}}`
	w.write(filepath.Join(w.project, "event.json"), event)
	content, err := os.ReadFile(w.installAsOnWindows(".cursor/hooks.json", "cursor"))
	w.must(err)
	command := jsonscan.Value(content).Get("hooks", "preToolUse").Elements()[0].Get("command").Text()
	for _, line := range []string{
		"Get-Content event.json -Raw | & { $input | " + command + " }",
		"@'\n" + event + "\n'@ | & " + command,
	} {
		if printed := w.succeed(pwsh, "-NoProfile", "-Command", line); !strings.Contains(printed, `"deny"`) {
			t.Errorf("%s printed %q", line, printed)
		}
	}
}
