package main

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/hook"
	"jardim/internal/model/protection"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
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
	return c.withSettings(command, func(args []string) error {
		all, faults := rules.Load(c.garden.Dirs)
		c.warnOfAll(faults)
		wrappers := c.garden.Settings.Wrappers
		if len(args) > 0 || flags.Changed("conteudo") || flags.Changed("erro") {
			if flags.Changed("conteudo") && !flags.Changed("ferramenta") {
				tried.tool = "Write"
			}
			call, err := c.callToTry(tried, strings.Join(args, ""), wrappers)
			if err != nil {
				return err
			}
			return c.explain(all, call)
		}
		sound := c.checkRules(all, wrappers)
		if !sound || len(faults) > 0 {
			return errVerdict
		}
		return nil
	})
}

func (c *console) callToTry(tried callFlags, subject string, wrappers []string) (*rules.Call, error) {
	for _, value := range []*string{&tried.content, &tried.failure} {
		if *value != "-" {
			continue
		}
		piped, err := io.ReadAll(c.Stdin)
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
func (c *console) checkRules(all []*rules.Compiled, wrappers []string) (sound bool) {
	sound = true
	for _, rule := range all {
		if err := rule.Check(wrappers); err != nil {
			c.Say(text.Line(fmt.Sprintf("FAIL %s: %v (%s:%d)", rule.ID, err, rule.File, rule.Line)))
			sound = sound && rule.Off
			continue
		}
		c.tell("test.ok", text.Line(rule.ID), len(rule.Examples.Match)+len(rule.Examples.Pass))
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

func (c *console) explain(all []*rules.Compiled, call *rules.Call) error {
	for _, run := range call.Runs() {
		c.tell("test.runs", text.Line(redact.Text(run)))
	}
	fired := map[protection.Action]bool{}
	var reminders []rules.Hit
	for _, rule := range all {
		if call.Failure != "" && rule.Error == "" {
			continue // a rule for before the call does not speak after it
		}
		verdict, err := rule.Judge(call)
		if err != nil {
			c.Warn("rule %s: %v", rule.ID, err)
			continue
		}
		if verdict.Result != rules.Unrelated {
			c.Say(text.Line(rule.ID + " " + c.explanation(&rule.Rule, verdict)))
		}
		if verdict.Result == rules.Matched && !rule.Off {
			fired[rule.Does()] = true
			if rule.Does() == protection.Remind {
				reminders = append(reminders, rules.Hit{Compiled: rule, Text: verdict.Text})
			}
		}
	}
	if len(reminders) > hook.MaxReminders && !fired[protection.Block] {
		rules.SortBySpecificity(reminders, call.Cwd)
		for _, hit := range reminders[hook.MaxReminders:] {
			c.tell("test.waits", text.Line(hit.ID), hook.MaxReminders)
		}
	}
	return c.conclude(fired, call)
}

func (c *console) explanation(rule *protection.Rule, verdict rules.Verdict) string {
	switch {
	case rule.Off:
		return c.t("test.off")
	case verdict.Result == rules.Excepted:
		return c.t("test.excepted", rule.Except)
	case verdict.Result == rules.OutOfScope:
		return c.t("test.elsewhere", strings.Join(rule.Projects, ", "))
	}
	matched, action := strconv.Quote(redact.Text(verdict.Text)), c.t("action."+string(rule.Does()))
	return c.t("test.matches", matched, action, hook.Message(rule, c.garden.Language()))
}

func (c *console) conclude(fired map[protection.Action]bool, call *rules.Call) error {
	switch {
	case fired[protection.Block]:
		c.tell("test.blocked")
		return errVerdict
	case fired[protection.Remind] && call.Failure != "":
		c.tell("test.after-error")
	case fired[protection.Remind] && call.Command != "":
		c.tell("test.held")
	case fired[protection.Ask]:
		c.tell("test.asks")
	case fired[protection.Remind]:
		c.tell("test.reminded")
	case fired[protection.Warn]:
		c.tell("test.warned")
	default:
		c.tell("test.passes")
	}
	return nil
}
