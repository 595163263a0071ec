package main

import (
	"github.com/spf13/cobra"

	"jardim/internal/agent/transcript"
	"jardim/pipeline"
)

func (c *console) desinstalar() *cobra.Command {
	var f installFlags
	return c.hookCommand("desinstalar", "Remove jardim's hooks, and nothing else", &f, func(garden *pipeline.Garden, agents []string) error {
		if len(agents) == 0 {
			agents = []string{transcript.Claude, transcript.Codex}
		}
		targets, err := f.targets(garden, agents, 2)
		for i := 0; err == nil && i < len(targets); i++ {
			targets[i].Uninstall()
			err = c.apply(targets[i], f.dryRun, "removed", "not installed")
		}
		return err
	})
}
