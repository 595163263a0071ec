package main

import (
	"fmt"
	"io"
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
With --conteudo, the call writes that text to the file that the argument names. With --erro, it has failed and
printed that text. Either takes - for standard input. With no call to try, checks every rule's patterns and examples.`

// callFlags describe a call to try.
type callFlags struct{ tool, content, failure string }

func (c *console) testRules() *cobra.Command {
	command := &cobra.Command{
		Use:   "testar ['COMMAND' | PATH]",
		Short: "Explain the verdict on a call, or check every rule's examples",
		Long:  testRulesHelp,
		Args:  cobra.MaximumNArgs(1),
	}
	var tried callFlags
	flags := command.Flags()
	flags.StringVar(&tried.tool, "ferramenta", "Bash", "the `TOOL`; for a file tool, the argument is a path")
	flags.StringVar(&tried.content, "conteudo", "", "the `TEXT` that the call writes; the tool is then Write")
	flags.StringVar(&tried.failure, "erro", "", "the `TEXT` that the call printed when it failed")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
		all, faults := rules.Load(garden.Dirs)
		c.warnOfAll(faults)
		wrappers := garden.Settings.Wrappers
		if len(args) > 0 || flags.Changed("conteudo") || flags.Changed("erro") {
			if flags.Changed("conteudo") && !flags.Changed("ferramenta") {
				tried.tool = "Write"
			}
			call, err := c.callToTry(tried, strings.Join(args, ""), wrappers)
			if err != nil {
				return err
			}
			return c.explain(all, call, say.Language(garden.Settings.Language))
		}
		sound := c.checkRules(all, wrappers)
		if !sound || len(faults) > 0 {
			return errVerdict
		}
		return nil
	})
	return command
}

func (c *console) callToTry(tried callFlags, subject string, wrappers []string) (*rules.Call, error) {
	for _, value := range []*string{&tried.content, &tried.failure} {
		if *value != "-" {
			continue
		}
		piped, err := io.ReadAll(c.stdin)
		if err != nil {
			return nil, fmt.Errorf("standard input: %w", err)
		}
		*value = text.Decode(piped)
	}
	call := callOf(tried.tool, subject, wrappers)
	call.Written = tried.content
	call.Failure = text.NFC(text.StripEscapes(tried.failure))
	return call, nil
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
	return rules.NewCommandFor(tool, subject, fsx.Abs("."), wrappers)
}

func (c *console) explain(all []*rules.Rule, call *rules.Call, language say.Language) error {
	for _, run := range call.Runs() {
		c.say("would run: %s", text.Line(redact.Text(run)))
	}
	fired := map[rules.Action]bool{}
	var reminders []rules.Hit
	for _, rule := range all {
		if call.Failure != "" && rule.Error == "" {
			continue // it had its say before the call
		}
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
			if rule.Does() == rules.Remind {
				reminders = append(reminders, rules.Hit{Rule: rule, Text: verdict.Text})
			}
		}
	}
	if len(reminders) > hook.MaxReminders && !fired[rules.Block] {
		rules.SortBySpecificity(reminders, call.Cwd)
		for _, hit := range reminders[hook.MaxReminders:] {
			c.say("%s waits for another call: one gets %d reminders", text.Line(hit.ID), hook.MaxReminders)
		}
	}
	return c.conclude(fired, call)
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

func (c *console) conclude(fired map[rules.Action]bool, call *rules.Call) error {
	switch {
	case fired[rules.Block]:
		c.say("verdict: blocked")
		return errVerdict
	case fired[rules.Remind] && call.Failure != "":
		c.say("verdict: a reminder follows the error, once a session")
	case fired[rules.Remind] && call.Command != "":
		c.say("verdict: held with a reminder, once a session; it passes when sent again")
	case fired[rules.Ask]:
		c.say("verdict: asks you first")
	case fired[rules.Remind]:
		c.say("verdict: passes, and a reminder follows, once a session")
	case fired[rules.Warn]:
		c.say("verdict: passes with a warning")
	default:
		c.say("verdict: passes")
	}
	return nil
}
