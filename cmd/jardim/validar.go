package main

import (
	"github.com/spf13/cobra"

	"jardim/internal/base/text"
	"jardim/internal/verify/session"
	"jardim/pipeline"
)

func (c *console) validar() *cobra.Command {
	var demands pipeline.Demands
	command := &cobra.Command{
		Use:   "validar SESSION.jsonl",
		Short: "Judge a session by its log; exit 1 if it fails",
		Args:  cobra.ExactArgs(1),
	}
	flags := command.Flags()
	flags.BoolVar(&demands.Prediction, "previsao", false,
		"require a written prediction before each turn's first execution")
	flags.StringVar(&demands.Answer, "resposta", "", "also check the answer in this `FILE`")
	flags.StringVar(&demands.Profile, "perfil", "ensino", "the answer's sections: ensino or revisao")
	flags.StringVar(&demands.Rules, "regras", "",
		"the rules' `FILE` (default: regras.md beside the answer, above it, or here)")
	flags.StringVar(&demands.Rules, "raiz", "", "the `DIR` that holds regras.md")
	asJSON := flags.Bool("json", false, "print JSON")
	command.RunE = c.inGarden(&settings{}, func(garden *pipeline.Garden, args []string) error {
		if session.Profiles[demands.Profile] == nil && garden.Settings.Sections[demands.Profile] == nil {
			return usage("--perfil %q: use ensino or revisao", demands.Profile)
		}
		if flags.Changed("perfil") && demands.Answer == "" {
			return usage("--perfil needs --resposta FILE")
		}
		verdict, err := garden.Validate(args[0], demands)
		if err != nil {
			return err
		}
		if err := c.printVerdict(verdict, *asJSON); err != nil {
			return err
		}
		if !verdict.Passed {
			return errVerdict
		}
		return nil
	})
	return command
}

func (c *console) printVerdict(verdict pipeline.Verdict, asJSON bool) error {
	switch {
	case asJSON:
		return printJSON(c, verdict)
	case !verdict.Passed:
		c.listed("REPROVADO:", verdict.Faults)
	case len(verdict.Evidence) == 0:
		c.tell("validate.nothing")
	default:
		c.listed("OK:", verdict.Evidence)
	}
	return nil
}

func (c *console) listed(heading string, entries []text.Warning) {
	c.Say(heading)
	for _, entry := range entries {
		c.say("  %s", text.Line(entry.Error()))
	}
}
