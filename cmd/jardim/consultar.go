package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/review"
	"jardim/pipeline"
	"jardim/report"
)

// answerLimit is how long a model has for one question.
const answerLimit = 10 * time.Minute

type consultFlags struct {
	settings
	model, answerFile     string
	limit                 time.Duration
	yes, question, forget bool
}

func (c *console) consultar() *cobra.Command {
	var f consultFlags
	command := &cobra.Command{
		Use:   "consultar",
		Short: "Have your own model write rules from your messages and lessons; nothing is sent without your yes",
		Example: "  jardim consultar --com " + agent.Default().Name() + "\n" +
			"  jardim consultar --com 'ollama run qwen3' --sim\n" +
			"  jardim consultar --pergunta > q.txt; jardim consultar --resposta a.txt",
		Args: cobra.NoArgs,
		RunE: c.inGarden(&f.settings, func(garden *pipeline.Garden, _ []string) error { return c.consult(garden, &f) }),
	}
	f.addLanguage(command)
	flags := command.Flags()
	flags.StringVar(&f.model, "com", "",
		strings.Join(agent.Consultants(), ", ")+", or a `COMMAND` that reads a question and prints an answer")
	flags.BoolVar(&f.yes, "sim", false, "send without asking")
	flags.DurationVar(&f.limit, "tempo", answerLimit, "the time limit of each question, such as 90s or 20m")
	flags.BoolVar(&f.question, "pergunta", false, "print the next question, or nothing if none is left")
	flags.StringVar(&f.answerFile, "resposta", "", "take the answer to that question from this `FILE`, or - for stdin")
	flags.BoolVar(&f.forget, "esquecer", false, "forget all that the model has answered")
	command.MarkFlagsMutuallyExclusive("com", "pergunta", "resposta", "esquecer")
	return command
}

func (c *console) consult(garden *pipeline.Garden, f *consultFlags) error {
	f.model = cmp.Or(f.model, garden.Settings.Consult.Model)
	switch {
	case f.forget:
		if err := garden.ForgetAnswers(); err != nil {
			return err
		}
		c.tell("consult.forgotten")
		return nil
	case f.limit <= 0:
		return usage("--tempo must be above zero")
	case !f.question && f.answerFile == "" && strings.TrimSpace(f.model) == "":
		return usage("say which model with --com, or ask by hand with --pergunta and --resposta")
	}
	talk, err := garden.Consult(false)
	switch {
	case err != nil:
		return err
	case f.question:
		_, err = io.WriteString(c.Stdout, talk.Question())
		return err
	case f.answerFile != "":
		return c.takeAnswer(talk, f.answerFile)
	}
	return c.askModel(talk, f)
}

func (c *console) takeAnswer(talk *pipeline.Consultation, file string) error {
	read := func() ([]byte, error) { return fsx.Read(file) }
	if file == "-" {
		read = func() ([]byte, error) { return io.ReadAll(c.Stdin) }
	}
	answer, err := read()
	if err != nil {
		return err
	}
	if err := talk.Answer(answer); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	if talk.Question() != "" {
		c.tell("consult.more")
		return nil
	}
	return c.finish(talk)
}

func (c *console) askModel(talk *pipeline.Consultation, f *consultFlags) error {
	model := pipeline.Model{Name: f.model, Limit: f.limit}
	if err := model.Check(); err != nil {
		return err
	}
	outline := talk.Outline()
	if len(outline.Rows) == 0 {
		c.tell("consult.nothing")
		return nil
	}
	thousands := 1 + outline.Tokens/1000
	c.tell("consult.outline",
		outline.Messages, outline.Records, outline.Lines, thousands, outline.Questions, text.Line(f.model))
	if !f.yes && !c.agreesToSend(strings.Join(outline.Rows, "\n")) {
		return errors.New("nothing was sent; answer yes, or give --sim")
	}
	answered, err := ask(talk, model, outline)
	if answered == 0 {
		return err
	}
	if err != nil {
		defer c.tell("consult.stopped")
	}
	return errors.Join(err, c.finish(talk))
}

// finish says what became of the model's drafts, and shows the first of its proposals.
func (c *console) finish(talk *pipeline.Consultation) error {
	const shown = 5
	outcome, err := talk.Finish()
	if err != nil {
		return err
	}
	c.tell("consult.tally", outcome.Proven, outcome.Returned, outcome.Dropped)
	for _, line := range report.Headlines(outcome.Snapshot, outcome.Waiting, shown) {
		c.Say("  " + line)
	}
	if outcome.Dormant > 0 {
		c.tell("consult.dormant", outcome.Dormant)
	}
	if len(outcome.Waiting) > 0 {
		c.tell("consult.review", len(outcome.Waiting))
	}
	return nil
}

func (c *console) agreesToSend(rows string) bool {
	for {
		answer, _ := c.Line(c.t("consult.ask"))
		answer = review.Word(answer)
		if !review.View.Has(answer) {
			return review.Yes.Has(answer)
		}
		c.Say(rows)
	}
}

// ask runs the model's command, and ends it if jardim is interrupted.
func ask(talk *pipeline.Consultation, model pipeline.Model, agreed pipeline.Outline) (answered int, err error) {
	ctx, stop := untilInterrupted()
	defer stop()
	return talk.Ask(ctx, model, agreed)
}

// consultOnSchedule asks the model of the config, and reports whether the report is now out of date.
func consultOnSchedule(garden *pipeline.Garden) (changed bool, err error) {
	settings := garden.Settings.Consult
	talk, err := garden.Consult(!settings.Messages)
	if err != nil {
		return false, err
	}
	answered, err := ask(talk, pipeline.Model{Name: settings.Model, Limit: answerLimit}, talk.Outline())
	return answered > 0, err
}
