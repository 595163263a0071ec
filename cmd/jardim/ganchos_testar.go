package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/hook"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
	"jardim/pipeline"
)

const testRulesHelp = `Explains the verdict on a command, which is never run; exit 1 means that it would be blocked.
With no command, checks every rule's patterns and examples.`

func (c *console) testRules() *cobra.Command {
	command := &cobra.Command{
		Use:   "testar ['COMMAND']",
		Short: "Explain the verdict on a command, or check every rule's examples",
		Long:  testRulesHelp,
		Args:  cobra.MaximumNArgs(1),
	}
	tool := command.Flags().String("ferramenta", "Bash", "the `TOOL`; for a file tool, the argument is a path")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
		all, faults := rules.Load(garden.Dirs)
		c.warnOfAll(faults)
		wrappers := garden.Settings.Wrappers
		if len(args) > 0 {
			return c.explain(all, callOf(*tool, args[0], wrappers), say.Language(garden.Settings.Language))
		}
		sound := c.checkRules(all, wrappers)
		if !sound || len(faults) > 0 {
			return errVerdict
		}
		return nil
	})
	return command
}

// checkRules reports whether all the rules that are on pass their examples.
func (c *console) checkRules(all []*rules.Rule, wrappers []string) (sound bool) {
	sound = true
	for _, rule := range all {
		if err := rule.Check(wrappers); err != nil {
			c.say("%s", text.Line(fmt.Sprintf("FAIL %s: %v (%s:%d)", rule.ID, err, rule.File, rule.Line)))
			sound = sound && rule.Off
			continue
		}
		c.say("ok   %s: %d example(s)", text.Line(rule.ID), len(rule.Examples.Match)+len(rule.Examples.Pass))
	}
	return sound
}

// callOf makes a call in the current folder. subject is a command, or a path for a file tool.
func callOf(tool, subject string, wrappers []string) *rules.Call {
	if !agent.IsShell(tool) {
		return &rules.Call{Tool: tool, Cwd: fsx.Abs("."), Paths: []string{subject}}
	}
	call := rules.NewCommand(subject, fsx.Abs("."), wrappers)
	call.Tool = tool
	return call
}

func (c *console) explain(all []*rules.Rule, call *rules.Call, language say.Language) error {
	for _, run := range call.Runs() {
		c.say("would run: %s", text.Line(redact.Text(run)))
	}
	fired := map[rules.Action]bool{}
	for _, rule := range all {
		verdict, err := rule.Judge(call)
		if err != nil {
			c.warn("rule %s: %v", rule.ID, err)
			continue
		}
		if verdict.Result != rules.Unrelated {
			c.say("%s", text.Line(rule.ID+" "+explanation(rule, verdict, language)))
		}
		if verdict.Result == rules.Matched && !rule.Off {
			fired[rule.Does()] = true
		}
	}
	return c.conclude(fired)
}

func explanation(rule *rules.Rule, verdict rules.Verdict, language say.Language) string {
	switch {
	case rule.Off:
		return "matches, but is switched off"
	case verdict.Result == rules.Excepted:
		return "matches, but so does its exception " + rule.Except
	case verdict.Result == rules.OutOfScope:
		return "matches, but applies only in " + strings.Join(rule.Projects, ", ")
	}
	return fmt.Sprintf("matches %q (%s): %s", redact.Text(verdict.Text), rule.Does(), hook.Message(rule, language))
}

func (c *console) conclude(fired map[rules.Action]bool) error {
	switch {
	case fired[rules.Block]:
		c.say("verdict: blocked")
		return errVerdict
	case fired[rules.Ask]:
		c.say("verdict: asks you first")
	case fired[rules.Warn]:
		c.say("verdict: passes with a warning")
	default:
		c.say("verdict: passes")
	}
	return nil
}
