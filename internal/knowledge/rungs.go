package knowledge

import (
	"fmt"
	"strconv"
	"strings"

	"jardim/internal/model/record"
)

const rungThreshold = 2

// vote is a cue's rung and weight. The weight is a pointer so that a user's line can override a built-in one.
type vote struct {
	rung   record.Rung
	weight *int
}

func parseWeight(field string) (int, error) {
	weight, err := strconv.Atoi(field)
	if err != nil {
		return 0, fmt.Errorf("the weight %q is not a whole number", field)
	}
	return weight, nil
}

func (b *Base) loadRungCues(files []dataFile) error {
	weights := map[string]*int{}
	return eachEntry(files, "RUNG WEIGHT = CUE", func(left []string, phrase string) error {
		name, isTarget := strings.CutPrefix(left[0], "alvo:")
		rung, err := record.ParseRung(name)
		if err != nil {
			return err
		}
		weight, err := parseWeight(left[1])
		if err != nil {
			return err
		}
		key := left[0] + phrase
		if earlier := weights[key]; earlier != nil {
			*earlier = weight
			return nil
		}
		weights[key] = &weight
		if isTarget {
			return b.targets.Add(phrase, vote{rung: rung, weight: &weight})
		}
		return b.rungs.Add(phrase, vote{rung: rung, weight: &weight})
	})
}

// Votes is the weight of evidence for each rung.
type Votes [record.Rungs]int

// Winner returns the rung with the most votes, and its votes. The weaker rung wins a tie.
func (v Votes) Winner() (record.Rung, int) {
	best := record.Text
	for rung, votes := range v {
		if votes > v[best] {
			best = record.Rung(rung)
		}
	}
	return best, v[best]
}

func (v *Votes) add(hits []cueHit[vote]) {
	for _, hit := range hits {
		v[hit.Value.rung] += *hit.Value.weight
	}
}

// RungOf returns the rung of a lesson's fix.
func (b *Base) RungOf(fix string) record.Rung {
	fix = strings.ReplaceAll(fix, "()", " funcao ") // cues match only words, so "()" is replaced by one
	var votes Votes
	votes.add(b.rungs.Find(splitWords(fix)))
	if rung, weight := votes.Winner(); weight >= rungThreshold {
		return rung
	}
	return record.Text
}

// VoteTarget adds a text's votes for the rung that would prevent its mistake.
func (b *Base) VoteTarget(votes *Votes, prose string) {
	votes.add(b.targets.Find(splitWords(prose)))
}
