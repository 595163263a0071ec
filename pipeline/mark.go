package pipeline

import (
	"fmt"
	"slices"

	"jardim/extract"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/group"
	"jardim/internal/model/record"
	"jardim/internal/store/decisions"
)

// Mark returns the decision that a message is, or is not, a correction. It is named by its
// transcript and line or, if the last run took it for one, as the report shows it.
func (g *Garden) Mark(message string, corrects bool) (group.Decision, error) {
	found, err := g.message(message)
	if err != nil {
		return group.Decision{}, err
	}
	action := group.NoCorrection
	if corrects {
		action = group.Correction
	}
	return group.Decision{Action: action, Note: found.Problem, Records: []string{found.ID}}, nil
}

func (g *Garden) message(name string) (record.Record, error) {
	if file, line := splitPlace(name); fsx.IsFile(file) {
		return g.messageAt(file, line)
	}
	latest, err := g.Latest()
	if err != nil {
		return record.Record{}, err
	}
	for _, r := range decisions.Named(latest, name) {
		if r.Kind == record.Correction {
			return *r, nil
		}
	}
	return record.Record{}, fmt.Errorf("the last run has no correction %q; name a message as TRANSCRIPT:LINE", name)
}

// messageAt reads the transcript again, since the message may be newer than the store.
func (g *Garden) messageAt(file string, line int) (record.Record, error) {
	_, steps, err := extract.Review(file, g.knowledge, nil)
	if err != nil {
		return record.Record{}, err
	}
	prompts := slices.DeleteFunc(steps, func(step record.Step) bool { return step.Kind != record.Prompt })
	if len(prompts) == 0 {
		return record.Record{}, fmt.Errorf("%s: no message of yours is in this file", file)
	}
	distance := func(step record.Step) int { return max(step.Line-line, line-step.Line) }
	nearest := slices.MinFunc(prompts, func(a, b record.Step) int { return distance(a) - distance(b) })
	if nearest.Line != line {
		const format = "%s:%d: no message of yours is on this line; the nearest is on line %d"
		return record.Record{}, fmt.Errorf(format, file, line, nearest.Line)
	}
	nearest.Text = text.Cut(knowledge.OwnWords(nearest.Text), extract.CorrectionLimit)
	return extract.Correction(nearest, nil), nil
}
