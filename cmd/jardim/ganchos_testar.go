package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"jardim/internal/agent"
	"jardim/internal/agent/dialect"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/rules"
)

const testRulesHelp = `Explains the verdict on a command, which is never run; exit 1 means that it would be blocked.
With --conteudo, the call writes that text to the file that the argument names. With --erro, it has failed and
printed that text. Either takes - for standard input. For a tool that is neither a shell nor a file tool, give its
input as JSON. A matching rule's conditions are judged in the current folder, and its sonda is run. With no call to
try, checks every rule's patterns and examples.`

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
	if !agent.IsShell(tool) && json.Valid([]byte(subject)) && strings.HasPrefix(subject, "{") {
		input := jsonscan.Value(subject)
		sent := dialect.ToolNames{}.Call(tool, input)
		return &rules.Call{Tool: tool, Cwd: fsx.Abs("."), Paths: sent.Paths, Arguments: sent.Arguments, Input: input}
	}
	if !agent.IsShell(tool) {
		return &rules.Call{Tool: tool, Cwd: fsx.Abs("."), Paths: []string{subject}}
	}
	return rules.NewCommandFor(tool, subject, fsx.Abs("."), wrappers)
}
