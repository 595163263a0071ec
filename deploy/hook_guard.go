package deploy

import (
	"cmp"
	"path/filepath"
	"strings"

	"jardim/internal/agent/profile"
)

// guard is shell text around the hook's command. It lets a block reach the agent, and keeps any other failure, such as
// a missing program, from blocking the call.
type guard struct{ before, after string }

var (
	ignoreFaults = guard{after: " 2>/dev/null || true"}
	// With the braces, a here-document that a client appends goes to the hook.
	ignoreFaultsGrouped = guard{before: "{ ", after: " 2>/dev/null || true; }"}
	keepBlocks          = guard{before: "{ ", after: " || [ $? -ne 2 ] || exit 2; }"}

	ignoreFaultsInPowerShell = guard{before: "try { & ", after: " 2>$null } catch {}; exit 0"}
	// PowerShell turns every failing exit code into 1 unless told otherwise. These two guards mean the same in sh, and
	// also work at the end of a pipe.
	keepExitCode = guard{after: "; exit $LASTEXITCODE"}
	alwaysPass   = guard{after: "; exit 0"}

	// keepBlocksUngrouped is no longer written, but settings from an earlier release have it.
	keepBlocksUngrouped = guard{after: " || [ $? -ne 2 ] || exit 2"}
)

func guardFor(kind profile.Guard, inPowerShell bool) guard {
	if inPowerShell {
		return cmp.Or(map[profile.Guard]guard{
			profile.IgnoreFaults: ignoreFaultsInPowerShell, profile.IgnoreFaultsInText: alwaysPass,
		}[kind], keepExitCode)
	}
	return map[profile.Guard]guard{
		profile.IgnoreFaults: ignoreFaults, profile.IgnoreFaultsInText: ignoreFaultsGrouped,
		profile.KeepBlocks: keepBlocks,
	}[kind]
}

func (g guard) around(command string) string { return g.before + command + g.after }

// quote quotes a program's path for the shell that the guard is written for.
func (g guard) quote(path string) string {
	path = filepath.ToSlash(path)
	if g == keepExitCode || g == alwaysPass {
		// PowerShell prints a word that starts with a quote instead of running it, and its "&" operator does not work
		// in sh. So the quote starts after the root.
		root, rest, _ := strings.Cut(path, "/")
		return root + "/'" + strings.ReplaceAll(rest, "'", `'"'"'`) + "'"
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(path) + `"`
}

// unguarded splits a hook's command line into the command and its guard, if it has one.
func unguarded(line string) (string, guard) {
	for _, g := range [...]guard{
		ignoreFaults, ignoreFaultsGrouped, keepBlocks, keepBlocksUngrouped,
		ignoreFaultsInPowerShell, keepExitCode, alwaysPass,
	} {
		if inner, found := strings.CutSuffix(line, g.after); found {
			return strings.TrimPrefix(inner, g.before), g
		}
	}
	return line, guard{}
}
