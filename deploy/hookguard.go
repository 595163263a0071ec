package deploy

import (
	"cmp"
	"path/filepath"
	"strings"

	"jardim/internal/agent/profile"
)

// guard is what stands around a hook's command, so that a block reaches the agent and a missing program does not.
type guard struct{ before, after string }

var (
	ignoreFaults = guard{after: " 2>/dev/null || true"}
	// The braces let these take a here-document that a client appends.
	ignoreFaultsGrouped = guard{before: "{ ", after: " 2>/dev/null || true; }"}
	keepBlocks          = guard{before: "{ ", after: " || [ $? -ne 2 ] || exit 2; }"}

	ignoreFaultsInPowerShell = guard{before: "try { & ", after: " 2>$null } catch {}; exit 0"}
	// PowerShell turns every failure into 1 unless told otherwise. These two mean the same in sh, and may follow a
	// pipe.
	keepExitCode = guard{after: "; exit $LASTEXITCODE"}
	alwaysPass   = guard{after: "; exit 0"}

	// keepBlocksUngrouped is in settings that an earlier release wrote.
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

// quote makes a program's path one word.
func (g guard) quote(path string) string {
	path = filepath.ToSlash(path)
	if g == keepExitCode || g == alwaysPass {
		// PowerShell would print a word that opens with a quote, and sh has no "&" to make it run one.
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
