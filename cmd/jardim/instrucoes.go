package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/pipeline"
)

func (c *console) instrucoes() *cobra.Command {
	var chosen settings
	var asJSON bool
	command := &cobra.Command{
		Use:   "instrucoes [DIR...]",
		Short: "Draft a rule for each line of an instruction file that a hook could enforce",
		Long: `Reads AGENTS.md and its like, drafts a rule for each line that forbids a command, a path or an API,
and counts the stored sessions that broke it. Nothing is active until you approve it.

A DIR is a project or a folder of projects. The default is the last run's roots, or the config's, or this project.`,
		RunE: c.inGarden(&chosen, func(garden *pipeline.Garden, args []string) error {
			found, err := garden.Instructions(args)
			if err != nil {
				return err
			}
			if asJSON {
				return printJSON(c, found)
			}
			c.showInstructions(found)
			return nil
		}),
	}
	chosen.addLanguage(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	return command
}

func (c *console) showInstructions(found pipeline.Instructions) {
	if len(found.Lines) == 0 {
		c.tell("instruction.none", found.Files)
		return
	}
	for i, line := range found.Lines {
		if i == 0 || line.File != found.Lines[i-1].File {
			c.Say(text.Line(line.File))
		}
		c.say("%5d  %s%s", line.Line, group.Shorten(line.Text, group.QuoteLimit), c.timesBroken(line))
		for _, rule := range line.Rules {
			state := c.t("action." + string(rule.Does()))
			if slices.Contains(line.Decided, rule.ID) {
				state = c.t("instruction.decided")
			}
			c.say("       %s (%s)", rule.ID, state)
		}
	}
	c.say("\n%s", c.t("instruction.total", len(found.Lines), found.Files))
	if found.Sessions == 0 {
		c.tell("instruction.nosessions")
	}
}

// timesBroken does not say "broken" of a rule that only asks, since the user may have agreed.
func (c *console) timesBroken(line pipeline.Instruction) string {
	if line.Broken == 0 {
		return ""
	}
	key := "instruction.asked"
	if slices.ContainsFunc(line.Rules, func(rule protection.Rule) bool { return rule.Does() == protection.Block }) {
		key = "instruction.broken"
	}
	return fmt.Sprintf(" [%s]", c.t(key, line.Broken))
}
