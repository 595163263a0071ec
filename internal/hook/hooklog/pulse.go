package hooklog

import (
	"os"
	"time"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
)

// pulse is the file whose time says when an agent last ran the hook.
func pulse(dirs config.Dirs, a agent.Agent) string {
	if a.Name() == agent.Default().Name() {
		return dirs.InData("gancho.pulso")
	}
	return dirs.InData("gancho-" + a.Name() + ".pulso")
}

// Beat notes that an agent ran the hook, at the cost of one system call.
func Beat(dirs config.Dirs, a agent.Agent) {
	now := time.Now()
	if err := os.Chtimes(pulse(dirs, a), now, now); err != nil {
		_ = fsx.Append(pulse(dirs, a), nil) // the first beat makes the file
	}
}

// LastBeat returns when one of the agents last ran the hook, or the zero time.
func LastBeat(dirs config.Dirs, agents ...agent.Agent) (last time.Time) {
	for _, a := range agents {
		if info, err := os.Stat(pulse(dirs, a)); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}
