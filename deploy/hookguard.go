package deploy

import (
	"runtime"
	"strings"

	"jardim/internal/agent/profile"
)

// guard is what stands around a hook's command so that the agent goes on if the program is gone or broken.
type guard struct{ before, after string }

var (
	ignoreFaults = guard{after: " 2>/dev/null || true"}
	keepBlocks   = guard{after: " || [ $? -ne 2 ] || exit 2"}
	// inPowerShell is for Windows, where the clients that need a guard run their hooks in it.
	inPowerShell = guard{before: "try { & ", after: " 2>$null } catch {}; exit 0"}
)

func guarded(command string, kind profile.Guard) string {
	var g guard
	switch {
	case kind == profile.IgnoreFaults && runtime.GOOS == "windows":
		g = inPowerShell
	case kind == profile.IgnoreFaults:
		g = ignoreFaults
	case kind == profile.KeepBlocks:
		g = keepBlocks
	}
	return g.before + command + g.after
}

func unguarded(command string) string {
	for _, g := range [...]guard{ignoreFaults, keepBlocks, inPowerShell} {
		if inner, found := strings.CutSuffix(command, g.after); found {
			return strings.TrimPrefix(inner, g.before)
		}
	}
	return command
}
