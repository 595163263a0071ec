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
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/rules"
	"jardim/internal/rules/team"
	"jardim/pipeline"
)

const testRulesHelp = `Explains the verdict on a command, which is never run; exit 1 means that it would be blocked.
With --conteudo, the call writes that text to the file that the argument names. With --erro, it has failed and
printed that text. Either takes - for standard input. For a tool that is neither a shell nor a file tool, give its
input as JSON. A matching rule's conditions are judged in the current folder, and its sonda is run. With no call to
try, checks the patterns and examples of your rules and of this repository's shared file. That runs nothing, and needs
neither trust nor a home folder.`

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
	c.withSettings(command, func(args []string) error {
		if len(args) == 0 && !flags.Changed("conteudo") && !flags.Changed("erro") {
			return c.checkRules()
		}
		if flags.Changed("conteudo") && !flags.Changed("ferramenta") {
			tried.tool = "Write"
		}
		all, faults := rules.LoadAll(c.garden.Dirs)
		c.warnOfAll(faults)
		c.warnOfUntrusted()
		call, err := c.callToTry(tried, strings.Join(args, ""), c.garden.Settings.Wrappers)
		if err != nil {
			return err
		}
		return c.explain(all, call)
	})
	inGarden := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if _, noHome := config.FindDirs(); noHome == nil || len(args) > 0 {
			return inGarden(command, args)
		}
		c.garden = &pipeline.Garden{Settings: config.Settings{Language: say.English}} // it only picks the language
		return does(func([]string) error { return c.checkSharedFile() })(command, args)
	}
	return command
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

// checkRules fails unless all the rules that are on pass their examples.
func (c *console) checkRules() error {
	all, faults := rules.Load(c.garden.Dirs)
	c.warnOfAll(faults)
	sound := len(faults) == 0
	for _, rule := range all {
		if err := rule.Check(c.garden.Settings.Wrappers); err != nil {
			c.Say(text.Line(fmt.Sprintf("FAIL %s: %v (%s:%d)", rule.ID, err, rule.File, rule.Line)))
			sound = sound && rule.Off
			continue
		}
		c.tellSound(&rule.Rule)
	}
	if err := c.checkSharedFile(); err != nil || sound {
		return err
	}
	return errVerdict
}

// checkSharedFile checks the file of the current repository, or of the current folder outside one.
func (c *console) checkSharedFile() error {
	shared, err := team.Read(project.Root(fsx.Abs(".")))
	for i := range shared.Rules {
		c.tellSound(&shared.Rules[i])
	}
	for _, skipped := range shared.Skipped {
		c.Say("FAIL " + text.Line(skipped.Error()))
		err = errVerdict
	}
	return err
}

func (c *console) tellSound(rule *protection.Rule) {
	c.tell("test.ok", text.Line(rule.ID), len(rule.Examples.Match)+len(rule.Examples.Pass))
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
