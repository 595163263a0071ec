package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/config"
	"jardim/pipeline"
)

func (c *console) desinstalar() *cobra.Command {
	in := &installer{console: c}
	return in.command("desinstalar", "Remove jardim's hooks, and nothing else", in.uninstall)
}

func (in *installer) uninstall(garden *pipeline.Garden, agents []string) error {
	find := settingsFinder(deploy.SettingsFiles)
	if len(agents) == 0 {
		agents, find = agent.Names(), withoutStrangers
	}
	files, err := in.open(garden.Dirs, agents, find)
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

// withoutStrangers keeps a file that does not parse, and never had the hook, from stopping its removal elsewhere.
func withoutStrangers(dirs config.Dirs, agentName, project string) []string {
	return slices.DeleteFunc(deploy.SettingsFiles(dirs, agentName, project), func(path string) bool {
		_, fault := deploy.OpenSettings(path, agentName)
		content, err := fsx.Read(path)
		return fault != nil && err == nil &&
			!strings.Contains(strings.ReplaceAll(string(content), "\x00", ""), "jardim") // UTF-16 too
	})
}
