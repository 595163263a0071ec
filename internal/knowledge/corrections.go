package knowledge

import (
	"jardim/internal/base/text"
	"jardim/internal/knowledge/cue"
	"jardim/internal/model/source"
)

const (
	enoughForACorrection = 3
	// People object at the start of a message; further on, the same words describe the task.
	openingLength = 280
	shortLength   = 160
	briefLength   = 600
	hintWords     = 16 // a cue too weak to decide alone counts only this early
)

// What a message's circumstances add to the weight of its cues.
const (
	feedbackBonus  = 2
	interruptBonus = 1
	repeatBonus    = 2
	remarkBonus    = 1 // a short remark on work just done
	answerPenalty  = 6 // a plain "no" to the agent's question
	briefPenalty   = 1 // a new brief, which forbids things in advance
)

const (
	denials = text.List("no nao n nope nah")
	// stoppedTheAgent is when the person broke in to speak.
	stoppedTheAgent = source.Feedback | source.AfterInterrupt
)

func (b *Base) loadCorrectionCues(files []dataFile) error {
	return eachEntry(files, "WEIGHT = CUE", func(left []string, phrase string) error {
		weight, err := parseWeight(left[0])
		if err != nil {
			return err
		}
		return b.corrections.Add(phrase, weight)
	})
}

// Correction returns a message's own words if it corrects the agent, else "".
func (b *Base) Correction(message string, context source.Flags) string {
	if context.Has(source.First | source.Task) {
		return ""
	}
	own := ownWords(message)
	opening := cue.Split(withoutEnquiries(withoutQuotes(text.Cut(own, openingLength))))
	if len(opening) <= 1 {
		return ""
	}
	opensWithNo := denials.Has(opening[1])
	oneWord := len(opening) == 3 // between two boundaries
	if opensWithNo && oneWord && !context.Has(stoppedTheAgent) {
		return ""
	}

	score, strongest := b.weighCues(opening)
	score += contextScore(context, opensWithNo)
	followsAnEdit := context.Has(source.AfterEdit) && !context.Has(stoppedTheAgent)
	if followsAnEdit && strongest > 1 && len(own) <= shortLength {
		score += remarkBonus
	}
	if len(own) > briefLength {
		score -= briefPenalty
	}
	if score < enoughForACorrection {
		return ""
	}
	return text.Line(own)
}

func (b *Base) weighCues(opening cue.Words) (total, strongest int) {
	for _, hit := range b.corrections.Find(opening) {
		weight := hit.Value
		isHint := 0 <= weight && weight < enoughForACorrection
		if isHint && hit.At > hintWords {
			continue
		}
		total += weight
		strongest = max(strongest, weight)
	}
	return total, strongest
}

func contextScore(context source.Flags, opensWithNo bool) int {
	score := 0
	switch {
	case context.Has(source.Feedback):
		score = feedbackBonus
	case context.Has(source.AfterInterrupt):
		score = interruptBonus
	case context.Has(source.AfterQuestion) && opensWithNo:
		score = -answerPenalty
	}
	if context.Has(source.Repeated) {
		score += repeatBonus
	}
	return score
}
