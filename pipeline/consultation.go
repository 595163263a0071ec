package pipeline

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"jardim/cluster"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/pipeline/internal/consult"
)

// Consultation is a talk with the user's own model about the last run's records. It holds no lock between its calls.
type Consultation struct {
	garden  *Garden
	answers consult.Answers
	state   consult.State
	// agreed holds the records that may be sent. Those that a run adds later were not shown to the user.
	agreed  map[string]bool
	inexact []string // the entries of fora that name no project exactly
}

// Outline is what a consultation would send, to be shown before it does.
type Outline struct {
	Rows      []string // redacted, as they are sent
	Questions int      // a guess
}

// Consult prepares a consultation, and sends nothing.
func (g *Garden) Consult() (*Consultation, error) {
	c := &Consultation{garden: g, answers: consult.Answers{Dirs: g.Dirs}}
	if err := c.refresh(); err != nil {
		return nil, err
	}
	for _, entry := range c.inexact {
		message := fmt.Sprintf("fora: no project is named %q; only those with nearly that name are kept out", entry)
		g.printWarning(text.Warning{File: g.Dirs.InConfig(config.File), Message: message})
	}
	agreed := map[string]bool{}
	for _, r := range c.state.Pending() {
		agreed[r.ID] = true
	}
	for id := range c.state.Opinions.Causes { // sent before
		agreed[id] = true
	}
	c.agreed = agreed
	return c, nil
}

// ForgetAnswers deletes all that the model has said.
func (g *Garden) ForgetAnswers() error { return consult.Answers{Dirs: g.Dirs}.Clear() }

// refresh groups the records again, with the answers so far.
func (c *Consultation) refresh() error {
	run, err := c.garden.resume()
	if err != nil {
		return err
	}
	defer run.history.Close()
	opinions, err := c.answers.Load()
	if err != nil {
		return err
	}
	evidence, groups, err := run.group()
	if err != nil {
		return err
	}
	groups = cluster.Rank(groups, nil, c.garden.knowledge, run.frame.Today)
	withheld := evidence.Withheld
	c.inexact = run.inexactWithheld
	c.state = consult.State{
		Groups: groups, Opinions: opinions, Language: run.frame.Language,
		MaySend: func(r *record.Record) bool { return !withheld[r.Project] && (c.agreed == nil || c.agreed[r.ID]) },
	}
	return nil
}

// Outline says what would go to the model.
func (c *Consultation) Outline() Outline {
	const questionsOfBatch = 3 // about one of each pass
	var outline Outline
	for _, r := range c.state.Pending() {
		outline.Rows = append(outline.Rows, consult.Row(r))
	}
	outline.Questions = (len(outline.Rows) + consult.Batch - 1) / consult.Batch * questionsOfBatch
	return outline
}

// Question returns the next question, or "" if none is left.
func (c *Consultation) Question() string {
	if q := c.state.Next(); q != nil {
		return q.Text
	}
	return ""
}

// Answer keeps the answer to the next question. An invalid answer changes nothing.
func (c *Consultation) Answer(answer []byte) error {
	q := c.state.Next()
	if q == nil {
		return errors.New("no question is waiting for an answer")
	}
	after, err := q.Answered(c.state.Opinions, answer)
	if err != nil {
		return fmt.Errorf("the answer was not taken: %w", err)
	}
	err = c.answers.Change(func(stored group.Opinions) (group.Opinions, error) {
		if !reflect.DeepEqual(stored, c.state.Opinions) {
			return stored, errors.New("the answers changed meanwhile; consult again")
		}
		return after, nil
	})
	if err != nil {
		return err
	}
	return c.refresh()
}

// Ask puts every question to a model: an agent's name, or a command line that reads a question and prints an answer.
// Each has its own time limit, and each answer is kept as it comes. It returns how many were answered.
func (c *Consultation) Ask(ctx context.Context, model string, limit time.Duration) (answered int, err error) {
	for q := c.state.Next(); q != nil; q = c.state.Next() {
		fmt.Fprintln(c.garden.Stderr, c.state.Language.T("consult."+string(q.Pass), answered+1, q.Rows))
		answer, err := consult.Model{Name: model, Limit: limit}.Ask(ctx, q.Text)
		if err != nil {
			return answered, err
		}
		if err := c.Answer(answer); err != nil {
			return answered, err
		}
		answered++
	}
	return answered, nil
}
