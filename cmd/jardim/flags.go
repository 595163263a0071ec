package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"jardim/internal/base/say"
	"jardim/internal/config"
	"jardim/internal/model/record"
	"jardim/internal/review"
	"jardim/pipeline"
)

// checked is a flag that is validated as it is parsed, and remembers whether it was given.
type checked[T any] struct {
	value T
	given string
	kind  string
	parse func(string) (T, error)
}

func (f *checked[T]) String() string { return f.given }
func (f *checked[T]) Type() string   { return f.kind }

func (f *checked[T]) Set(given string) (err error) {
	f.given = given
	f.value, err = f.parse(given)
	return err
}

func (f *checked[T]) override(setting *T) {
	if f.given != "" {
		*setting = f.value
	}
}

func dateFlag() checked[string] {
	return checked[string]{kind: "AAAA-MM-DD", parse: func(given string) (string, error) {
		if record.ParseDay(given).Year() < 1970 {
			return "", errors.New("expected a real date as AAAA-MM-DD")
		}
		return given, nil
	}}
}

// settings are the flags that override config.toml for one command.
type settings struct {
	date      checked[string]
	language  checked[say.Language]
	top       checked[int]
	threshold checked[float64]
}

func (s *settings) addDate(command *cobra.Command) {
	s.date = dateFlag()
	command.Flags().Var(&s.date, "data", "the date to take for today")
}

func (s *settings) addLanguage(command *cobra.Command) {
	s.language = checked[say.Language]{kind: "pt|en", parse: config.ParseLanguage}
	command.Flags().Var(&s.language, "idioma", "the language to answer in (default: the one that you write in)")
	complete(command, "idioma", "pt", "en")
}

// complete gives the shell a flag's values.
func complete(command *cobra.Command, flag string, values ...string) {
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

func (s *settings) addRanking(command *cobra.Command) {
	s.top = checked[int]{kind: "N", parse: parseTop}
	s.threshold = checked[float64]{kind: "X", parse: parseThreshold}
	flags := command.Flags()
	flags.Var(&s.top, "top", fmt.Sprintf("how many to show (default %d)", config.DefaultTop))
	flags.Var(&s.threshold, "limite",
		fmt.Sprintf("similarity at which lessons join; higher is stricter (default %v)", config.DefaultThreshold))
	s.addLanguage(command)
}

func parseTop(given string) (int, error) {
	top, err := strconv.Atoi(given)
	if err != nil {
		return 0, errors.New("expected a whole number")
	}
	return top, config.CheckTop(top)
}

func parseThreshold(given string) (float64, error) {
	threshold, err := strconv.ParseFloat(given, 64)
	if err != nil {
		return 0, errors.New("expected a number such as 0.3")
	}
	return threshold, config.CheckThreshold(threshold)
}

func (s *settings) open(c *console) (*pipeline.Garden, error) {
	garden, err := pipeline.Open(c.Stderr)
	if err != nil {
		return nil, err
	}
	s.date.override(&garden.Today)
	s.language.override(&garden.Settings.Language)
	s.top.override(&garden.Settings.Top)
	s.threshold.override(&garden.Settings.Threshold)
	c.garden, c.session = garden, review.New(c.Terminal, garden)
	return garden, nil
}

// inGarden adapts a body that needs the user's garden.
func (c *console) inGarden(s *settings, body func(garden *pipeline.Garden, args []string) error) runE {
	return does(func(args []string) error {
		garden, err := s.open(c)
		if err != nil {
			return err
		}
		defer garden.KeepGroupsCurrent()()
		return body(garden, args)
	})
}

func addScope(command *cobra.Command, scope *pipeline.Scope) {
	flags := command.Flags()
	flags.StringArrayVar(&scope.Roots, "raiz", nil,
		"a `DIR` of projects; repeatable (default from config, else ~/projetos, else those that transcripts name)")
	flags.StringArrayVar(&scope.Sessions, "sessoes", nil,
		"read all transcripts in this `DIR` instead of the agents' own folders; repeatable")
	flags.BoolVar(&scope.NoSessions, "sem-sessoes", false, "read no transcripts")
	flags.StringArrayVar(&scope.Imports, "importar", nil, "add the export in this `DIR`; repeatable")
	command.MarkFlagsMutuallyExclusive("sessoes", "sem-sessoes")
}

// withSettings gives a command --idioma and --data, and a body that needs the user's garden.
func (c *console) withSettings(command *cobra.Command, body func(args []string) error) *cobra.Command {
	var s settings
	s.addLanguage(command)
	s.addDate(command)
	command.RunE = c.inGarden(&s, func(_ *pipeline.Garden, args []string) error { return body(args) })
	return command
}
