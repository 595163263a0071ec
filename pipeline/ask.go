package pipeline

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"jardim/pipeline/internal/consult"
)

// Model is the user's own.
type Model = consult.Model

// asker puts questions to a model, a few at a time.
type asker struct {
	*Consultation
	model    Model
	expected int // about how many questions there will be
	keeping  sync.Mutex
	answered int
}

// Ask puts to a model every question that an outline led the user to expect. It keeps each answer as it comes, and
// returns how many there were. What a run adds to the store meanwhile is not sent.
func (c *Consultation) Ask(ctx context.Context, model Model, agreed Outline) (answered int, err error) {
	c.state.Consent.Agreed = agreed.Agreed
	a := &asker{Consultation: c, model: model, expected: agreed.Questions}
	for questions := c.state.Next(); len(questions) > 0; {
		before := a.answered
		if err := a.askAll(ctx, questions); err != nil {
			if a.answered > before {
				err = errors.Join(err, c.refresh())
			}
			return a.answered, err
		}
		questions = c.state.More(questions[0].Pass)
		if len(questions) > 0 {
			continue
		}
		if err := c.refresh(); err != nil {
			return a.answered, err
		}
		questions = c.state.Next()
	}
	return a.answered, nil
}

// askAll starts no more questions once one has failed. Those that are under way are paid for, so they may end.
func (a *asker) askAll(ctx context.Context, questions []*consult.Question) error {
	var asking errgroup.Group
	var failed atomic.Bool
	asking.SetLimit(consult.SideBySide)
	for _, q := range questions {
		asking.Go(func() error {
			if failed.Load() {
				return nil
			}
			err := a.askOne(ctx, q, q.Text)
			if refusal, isRefusal := errors.AsType[notTaken](err); isRefusal {
				err = a.askOne(ctx, q, q.Again(refusal.cause))
			}
			failed.CompareAndSwap(false, err != nil)
			return err
		})
	}
	return asking.Wait()
}

func (a *asker) askOne(ctx context.Context, q *consult.Question, question string) error {
	answer, err := a.model.Ask(ctx, question)
	if err != nil {
		return err
	}
	a.keeping.Lock()
	defer a.keeping.Unlock()
	if err := a.keep(q, answer); err != nil {
		return err
	}
	a.answered++
	done := a.state.Language.T("consult."+string(q.Pass), q.Rows)
	fmt.Fprintf(a.garden.Stderr, "[%d/~%d] %s\n", a.answered, max(a.answered, a.expected), done)
	return nil
}
