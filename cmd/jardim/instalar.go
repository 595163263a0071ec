package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"jardim/deploy"
	"jardim/internal/agent/transcript"
	"jardim/internal/base/fsx"
	"jardim/internal/rules/approval"
	"jardim/pipeline"
)

type installFlags struct {
	settings
	project            string
	dryRun, replaceKit bool
}

// target is a settings file to change.
type target struct {
	agent, path string
	*deploy.Settings
}

func (c *console) hookCommand(name, short string, f *installFlags, body func(*pipeline.Garden, []string) error) *cobra.Command {
	command := &cobra.Command{
		Use: name + " [claude|codex]", Short: short, ValidArgs: []string{transcript.Claude, transcript.Codex},
		Args: cobra.MatchAll(cobra.MaximumNArgs(2), cobra.OnlyValidArgs), RunE: c.inGarden(&f.settings, body),
	}
	command.Flags().StringVar(&f.project, "projeto", "", "only for the project in this `DIR`")
	command.Flags().BoolVar(&f.dryRun, "simular", false, "show the result and write nothing")
	return command
}

// targets opens every file first, so that one that does not parse stops all changes.
func (f *installFlags) targets(garden *pipeline.Garden, agents []string, filesEach int) (all []target, err error) {
	if f.project != "" {
		if f.project, err = fsx.Folder("project", f.project); err != nil {
			return nil, err
		}
	}
	for _, agent := range slices.Compact(agents) {
		paths := deploy.SettingsFiles(garden.Dirs, agent, f.project)
		for _, path := range paths[:min(len(paths), filesEach)] {
			opened, err := deploy.OpenSettings(path, agent)
			if err != nil {
				return nil, err
			}
			all = append(all, target{agent, path, opened})
		}
	}
	return all, nil
}

func (c *console) apply(t target, dryRun bool, done, unchanged string) error {
	content, changed := t.Preview()
	if !changed {
		c.say("%s: %s", t.path, unchanged)
		return nil
	}
	if dryRun {
		c.say("%s would have these hooks:\n%s", t.path, content)
		return nil
	}
	backup, err := t.Save()
	if backup != "" {
		done += " (backup: " + backup + ")"
	}
	if err == nil {
		c.say("%s: %s", t.path, done)
	}
	return err
}

func (c *console) instalar() *cobra.Command {
	var f installFlags
	command := c.hookCommand("instalar", "Install the hook (default: for the agents found here)", &f, func(garden *pipeline.Garden, agents []string) error {
		self, err := deploy.Executable()
		if err != nil {
			return err
		}
		if hasCodex := fsx.IsDir(garden.Dirs.Codex); len(agents) == 0 {
			if fsx.IsDir(garden.Dirs.Claude) || !hasCodex {
				agents = append(agents, transcript.Claude)
			}
			if hasCodex {
				agents = append(agents, transcript.Codex)
			}
		}
		targets, err := f.targets(garden, agents, 1)
		if err != nil {
			return err
		}
		for _, t := range targets {
			if err := c.takeKitsPlace(garden, t, &f); err != nil {
				return err
			}
			if err := t.Install(self); err != nil {
				return err
			}
			if err := c.apply(t, f.dryRun, "installed", "already installed"); err != nil {
				return err
			}
			if t.agent == transcript.Codex {
				c.say("Codex skips a hook until you approve it: open Codex, type /hooks and approve jardim's.")
			}
			if t.Disabled() {
				c.warn("%s has disableAllHooks, so no hook will run", t.path)
			}
		}
		if f.dryRun {
			return nil
		}
		return garden.NoteInstalled()
	})
	command.Flags().BoolVar(&f.replaceKit, "substituir-kit", false, "import the rules of the kit's gancho.py and take its place, without asking")
	f.addDate(command)
	return command
}

func (c *console) takeKitsPlace(garden *pipeline.Garden, t target, f *installFlags) error {
	script, ruleFiles := t.Kit(garden.Dirs.Home, f.project)
	if script == "" {
		return nil
	}
	c.say("The kit's hook is installed: %s (rule files: %d)", script, len(ruleFiles))
	if _, interactive := terminal(c.stdin); !f.replaceKit && (f.dryRun || !interactive || !c.confirm("Import its rules and take its place?")) {
		c.say("It stays. To import its rules and take its place: jardim instalar --substituir-kit")
		return nil
	}
	for i := 0; !f.dryRun && i < len(ruleFiles); i++ {
		added, err := approval.Desk{Dirs: garden.Dirs}.ImportFile(ruleFiles[i])
		if err != nil {
			return err
		}
		c.say("Imported %d rule(s) from %s: %s", len(added), ruleFiles[i], strings.Join(added, " "))
	}
	t.RemoveKit()
	return nil
}
