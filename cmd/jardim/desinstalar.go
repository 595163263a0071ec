package main

import (
	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/pipeline"
)

func (c *console) desinstalar() *cobra.Command {
	in := &installer{console: c}
	return in.command("desinstalar", "Remove jardim's hooks, and nothing else", in.uninstall)
}

func (in *installer) uninstall(garden *pipeline.Garden, agents []string) error {
	if len(agents) == 0 {
		agents = agent.Names()
	}
	files, err := in.open(garden.Dirs, agents, deploy.SettingsFiles)
	if err != nil {
		return err
	}
	for _, file := range files {
		file.Uninstall()
		if err := in.save(file, "removed", "not installed"); err != nil {
			return err
		}
	}
	return nil
}
