//go:build unix

package deploy

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"jardim/internal/agent/profile"
	"jardim/internal/base/fsx"
)

// hookThatBlocks writes a program that exits 2 if it gets an event, in a folder that is awkward to quote.
func hookThatBlocks(t *testing.T) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "ana's $tools", "jardim-gancho")
	if err := fsx.Write(program, []byte("#!/bin/sh\ngrep -q event && echo deny && exit 2\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	return program
}

func inShell(t *testing.T, line, stdin string) (printed string, code int) {
	t.Helper()
	shell := exec.CommandContext(t.Context(), "sh", "-c", line)
	shell.Stdin = strings.NewReader(stdin)
	output, _ := shell.Output()
	return string(output), shell.ProcessState.ExitCode()
}

func TestAGuardHidesEveryFault(t *testing.T) {
	for command, want := range map[string][3]int{
		"/gone/jardim-gancho": {}, "(exit 1)": {}, "(exit 2)": {0, 2, 0}, "(exit 139)": {}, "true": {},
	} {
		for i, kind := range [...]profile.Guard{profile.IgnoreFaults, profile.KeepBlocks, profile.IgnoreFaultsInText} {
			line := guardFor(kind, false).around(command)
			inner, _ := unguarded(line)
			if _, code := inShell(t, line, ""); code != want[i] || inner != command {
				t.Errorf("%s exits %d, and stands for %s", line, code, inner)
			}
		}
	}
}

func TestAnAppendedEventReachesTheHook(t *testing.T) {
	program := hookThatBlocks(t)
	for _, kind := range [...]profile.Guard{0, profile.KeepBlocks, profile.IgnoreFaultsInText} {
		g := guardFor(kind, false)
		line := g.around(g.quote(program)) + " <<'END'\nevent\nEND"
		if printed, _ := inShell(t, line, ""); printed != "deny\n" {
			t.Errorf("%s printed %q", line, printed)
		}
	}
}

// On Windows, Claude Code uses Git Bash if it finds one. internal/dev/clients tests the same entry in PowerShell.
func TestAnEntryForPowerShellAlsoBlocksInSh(t *testing.T) {
	program := hookThatBlocks(t)
	g := guardFor(0, true)
	line := g.around(g.quote(program))
	if _, code := inShell(t, line, "event"); code != 2 {
		t.Errorf("%s exits %d", line, code)
	}
	settings := settingsWith(t, "claude", "{}")
	settings.InPowerShell = true
	if err := settings.Install(program); err != nil || settings.Program() != program || settings.LosesBlocks() {
		t.Errorf("it runs %q: %v", settings.Program(), err)
	}
}

func TestAnOlderEntryThatLosesBlocksIsReplaced(t *testing.T) {
	settings := settingsWith(t, "cursor",
		`{"version": 1, "hooks": {"preToolUse": [{"command": "/b/jardim gancho --cursor 2>/dev/null || true"}]}}`)
	if !settings.LosesBlocks() {
		t.Error("the older entry passes for sound")
	}
	if err := settings.Install("/b/jardim"); err != nil || settings.LosesBlocks() {
		t.Errorf("it is still there: %v", err)
	}
}
