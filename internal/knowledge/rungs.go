package knowledge

import (
	"fmt"
	"strconv"
	"strings"

	"jardim/internal/model/record"
)

const enoughForARung = 2

// vote is what a cue says for a rung. The weight is shared so that a user's line can change it.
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

// Winner returns the rung with most votes, the weaker on a tie, and its votes.
func (v Votes) Winner() (record.Rung, int) {
	best := record.Text
	for rung, votes := range v {
		if votes > v[best] {
			best = record.Rung(rung)
		}
	}
	return best, v[best]
}

func (v *Votes) add(hits []phraseHit[vote]) {
	for _, hit := range hits {
		v[hit.Value.rung] += *hit.Value.weight
	}
}

// RungOf says how strong a lesson's fix is.
func (b *Base) RungOf(fix string) record.Rung {
	fix = strings.ReplaceAll(fix, "()", " funcao ") // cues see only words
	var votes Votes
	votes.add(b.rungs.Find(splitWords(fix)))
	if rung, weight := votes.Winner(); weight >= enoughForARung {
		return rung
	}
	return record.Text
}

// VoteTarget adds what a text says about the rung that its mistake calls for.
func (b *Base) VoteTarget(votes *Votes, prose string) {
	votes.add(b.targets.Find(splitWords(prose)))
}
