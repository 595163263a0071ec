package pipeline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/project"
	"jardim/pipeline/internal/consult"
)

// Consultation is a talk with the user's own model about the last run's evidence. It holds no lock between its calls.
type Consultation struct {
	garden  *Garden
	answers consult.Answers
	version uint64 // of the answers in state
	state   consult.State
	inexact []string // the entries of fora that name no project exactly
}

// Outline is what a consultation would send.
type Outline = consult.Outline

// Consult prepares a consultation, and sends nothing. With onlyRecords, it is about lessons, corrections and failed
// calls alone.
func (g *Garden) Consult(onlyRecords bool) (*Consultation, error) {
	c := &Consultation{garden: g, answers: consult.Answers{Dirs: g.Dirs}}
	c.state.Consent.OnlyRecords = onlyRecords
	if err := c.refresh(); err != nil {
		return nil, err
	}
	for _, entry := range c.inexact {
		message := fmt.Sprintf("fora: no project is named %q; only those with nearly that name are kept out", entry)
		g.printWarning(text.Warning{File: g.Dirs.InConfig(config.File), Message: message})
	}
	return c, nil
}

// ForgetAnswers deletes all that the model has said, and the proposals that came of it.
func (g *Garden) ForgetAnswers() error {
	if err := (consult.Answers{Dirs: g.Dirs}).Clear(); err != nil || !g.HasRun() {
		return err
	}
	_, err := g.OfferLatest()
	return err
}

func (g *Garden) opinions() (group.Opinions, error) {
	opinions, err := consult.Answers{Dirs: g.Dirs}.Load()
	if err != nil {
		return opinions, fmt.Errorf("%w; `jardim consultar --esquecer` starts again", err)
	}
	return opinions, nil
}

// refresh analyses the store again, with the answers so far.
func (c *Consultation) refresh() error {
	run, err := c.garden.resume()
	if err != nil {
		return err
	}
	defer run.history.Close()
	run.readsAllLines = true
	c.version = c.answers.Version()
	found, err := run.analyse(nil)
	if err != nil {
		return err
	}
	found.Lines, c.inexact = run.withoutWithheldLines(found.Evidence)
	c.state = consult.State{Snapshot: found, Opinions: found.Opinions, Proposer: run.proposer, Consent: c.state.Consent}
	return nil
}

// withoutWithheldLines also returns the entries of fora that name no project exactly. A project may have instructions
// and no other evidence.
func (r *run) withoutWithheldLines(evidence snapshot.Evidence) (lines []*record.Instruction, inexact []string) {
	settings := r.garden.Settings
	inexact = r.inexactWithheld
	isWithheld := map[string]bool{}
	for _, line := range evidence.Lines {
		if _, judged := isWithheld[line.Folder]; judged {
			continue
		}
		name := project.Name(line.Project)
		folders := map[string]string{name: line.Folder, cmp.Or(settings.Aliases[name], name): line.Folder}
		named, unmatched := r.layout.Withheld(settings.Consult.Withheld, folders)
		inexact = slices.DeleteFunc(inexact, func(entry string) bool { return !slices.Contains(unmatched, entry) })
		isWithheld[line.Folder] = len(named) > 0
	}
	return without(evidence.Lines, func(line *record.Instruction) bool { return isWithheld[line.Folder] }), inexact
}

// Outline says what would go to the model.
func (c *Consultation) Outline() Outline { return c.state.Outline() }

// Question returns the next question, or "" if none is left.
func (c *Consultation) Question() string {
	if questions := c.state.Next(); len(questions) > 0 {
		return questions[0].Text
	}
	return ""
}

// Answer keeps the answer to the next question. An invalid answer changes nothing.
func (c *Consultation) Answer(answer []byte) error {
	questions := c.state.Next()
	if len(questions) == 0 {
		return errors.New("no question is waiting for an answer")
	}
	if err := c.keep(questions[0], answer); err != nil {
		return err
	}
	return c.refresh()
}

// notTaken is an answer that cannot be used.
type notTaken struct{ cause error }

func (e notTaken) Error() string { return "the answer was not taken: " + e.cause.Error() }

func (c *Consultation) keep(q *consult.Question, answer []byte) error {
	after, err := q.Answered(c.state.Opinions, answer)
	if err != nil {
		return notTaken{err}
	}
	c.version, err = c.answers.Replace(c.version, after)
	if err == nil {
		c.state.Opinions = after
	}
	return err
}

// Outcome is where a consultation has got to.
type Outcome struct {
	consult.Tally
	*snapshot.Snapshot
	// Waiting are the model's proposals, those of the most repeated mistakes first.
	Waiting []protection.Proposal
	// Dormant counts its rules for the instructions of projects that have no session, which `instrucoes` offers.
	Dormant int
}

// Finish leaves the proposals for the review. It may be called whether or not questions are left.
func (c *Consultation) Finish() (Outcome, error) {
	found, err := c.garden.OfferLatest()
	if err != nil {
		return Outcome{}, err
	}
	isOthers := func(p protection.Proposal) bool { return !p.ByModel() && p.Change != protection.Revise }
	waiting := without(found.Proposals, isOthers)
	return Outcome{
		Tally: c.state.Tally(), Snapshot: found, Waiting: waiting,
		Dormant: max(0, len(without(c.state.Proposals, isOthers))-len(waiting)),
	}, nil
}
