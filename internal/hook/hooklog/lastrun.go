package hooklog

import (
	"os"
	"time"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// lastRunFile returns the path of an empty file whose modification time is when an agent last ran the hook.
func lastRunFile(dirs config.Dirs, a agent.Agent) string {
	if a.Name() == agent.Default().Name() {
		return dirs.InData("gancho.pulso")
	}
	return dirs.InData("gancho-" + a.Name() + ".pulso")
}

// NoteRun records that an agent ran the hook. It usually takes one system call.
func NoteRun(dirs config.Dirs, a agent.Agent) {
	now := time.Now()
	if err := os.Chtimes(lastRunFile(dirs, a), now, now); err != nil {
		_ = fsx.Append(lastRunFile(dirs, a), nil) // the first run creates the file
	}
}

// LastRun returns when any of the agents last ran the hook, or the zero time.
func LastRun(dirs config.Dirs, agents ...agent.Agent) (last time.Time) {
	for _, a := range agents {
		if info, err := os.Stat(lastRunFile(dirs, a)); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}
