//go:build unix

package deploy

import (
	"os/exec"
	"testing"

	"jardim/internal/agent/profile"
)

func TestAGuardHidesEveryFault(t *testing.T) {
	for command, want := range map[string][2]int{
		"/gone/jardim-gancho": {0, 0}, "(exit 1)": {0, 0}, "(exit 2)": {0, 2}, "(exit 139)": {0, 0}, "true": {0, 0},
	} {
		for i, kind := range [...]profile.Guard{profile.IgnoreFaults, profile.KeepBlocks} {
			line := guarded(command, kind)
			shell := exec.CommandContext(t.Context(), "sh", "-c", line)
			_ = shell.Run()
			if code := shell.ProcessState.ExitCode(); code != want[i] || unguarded(line) != command {
				t.Errorf("%s exits %d, and stands for %s", line, code, unguarded(line))
			}
		}
	}
}
