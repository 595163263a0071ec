package knowledge

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"jardim/internal/base/text"
	"jardim/internal/knowledge/learned"
	"jardim/internal/model/record"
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
	briefPenalty   = 1 // a new brief, which forbids things in advance
)

const (
	denials = text.List("no nao n nope nah")
	// stoppedTheAgent is when the person broke in to speak.
	stoppedTheAgent = record.Feedback | record.AfterInterrupt
)

func (b *Base) loadCorrectionCues(files []dataFile) error {
	for _, file := range files {
		into := &b.corrections
		if file.byUser {
			into = &b.ownCues
			b.CueFingerprint = text.Hash(file.content)
		}
		err := eachEntry([]dataFile{file}, "WEIGHT = CUE", func(left []string, phrase string) error {
			weight, err := parseWeight(left[0])
			if err != nil {
				return err
			}
			return into.Add(phrase, weight)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Correction returns a message's own words if it corrects the agent, else "".
// The user's own cues decide if they add up to enough either way, and otherwise the classifier does.
func (b *Base) Correction(message string, context record.Flags) string {
	if context.Has(record.First) {
		return ""
	}
	byUser := b.weighOwnCues(message)
	if byUser >= enoughForACorrection {
		return OwnWords(message)
	}
	candidate, mayCorrect := b.Candidate(message, context)
	candidate.Cues += byUser
	if !mayCorrect || byUser <= -enoughForACorrection || learned.BuiltIn().Odds(candidate.Features()) < 0 {
		return ""
	}
	return OwnWords(message)
}

func (b *Base) weighOwnCues(message string) (total int) {
	if len(b.ownCues.values) == 0 {
		return 0
	}
	for _, hit := range b.ownCues.Find(splitWords(text.Cut(message, briefLength))) {
		total += hit.Value
	}
	return total
}

// OwnWords returns a message on one line, without what was pasted into it unless that is all.
func OwnWords(message string) string {
	if own := ownWords(message); own != "" {
		return text.Line(own)
	}
	return text.Line(message)
}

// Candidate prepares a message for the classifier, unless a veto settles that it is no correction.
func (b *Base) Candidate(message string, context record.Flags) (m learned.Message, mayCorrect bool) {
	if context.Has(record.First | record.Task) {
		return m, false
	}
	own := ownWords(message)
	if !hasWords(own) {
		return m, false
	}
	said := withoutQuotes(text.Cut(own, openingLength))
	opening := splitWords(withoutEnquiries(said))
	if len(opening) <= 1 || b.onlySaysNo(opening, context) {
		return m, false
	}
	score, strongest := b.weighCues(opening)
	score += contextScore(context)
	followsAnEdit := context.Has(record.AfterEdit) && !context.Has(stoppedTheAgent)
	if followsAnEdit && strongest > 1 && len(own) <= shortLength {
		score += remarkBonus
	}
	if len(own) > briefLength {
		score -= briefPenalty
	}
	words := opening
	if said != own {
		words = splitWords(withoutEnquiries(text.Cut(own, briefLength)))
	}
	return learned.Message{Words: words, Cues: score, Signs: signsOf(message, own, context, score)}, true
}

// hasWords is false of a bare link, and of a number that picks from a menu.
func hasWords(message string) bool {
	for field := range strings.FieldsSeq(message) {
		if !strings.Contains(field, "://") && strings.ContainsFunc(field, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// onlySaysNo is true of a bare "no", and of one that answers the agent's question with no complaint after it.
func (b *Base) onlySaysNo(opening wordList, context record.Flags) bool {
	if !denials.Has(opening[1]) || context.Has(stoppedTheAgent) {
		return false
	}
	const oneWord = 3 // between two boundaries
	_, afterTheNo := b.weighCues(opening[2:])
	isAnswer := opening[2] == "^" && context.Has(record.AfterQuestion)
	return len(opening) == oneWord || isAnswer && afterTheNo < enoughForACorrection
}

// signsOf names what the words of a message do not show.
func signsOf(message, own string, context record.Flags, score int) []string {
	signs := []string{"verdict " + strconv.FormatBool(score >= enoughForACorrection)}
	for _, flag := range [...]record.Flags{
		record.AfterQuestion, record.AfterInterrupt, record.Feedback, record.Repeated, record.Queued,
	} {
		if context.Has(flag) {
			signs = append(signs, "context "+strconv.Itoa(int(flag)))
		}
	}
	if pastesTrouble(message, own) {
		signs = append(signs, "pastes trouble")
	}
	if strings.Contains(own, "!!") || strings.Contains(own, "??") {
		signs = append(signs, "exclaims")
	}
	return signs
}

func pastesTrouble(message, own string) bool {
	if len(own) == len(message) {
		return false
	}
	lower, ownLower := text.LowerASCII(message), text.LowerASCII(own)
	return slices.ContainsFunc([]string{"error", "erro", "fail", "exception", "traceback"}, func(trouble string) bool {
		return strings.Count(lower, trouble) > strings.Count(ownLower, trouble)
	})
}

func (b *Base) weighCues(opening wordList) (total, strongest int) {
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

func contextScore(context record.Flags) int {
	score := 0
	switch {
	case context.Has(record.Feedback):
		score = feedbackBonus
	case context.Has(record.AfterInterrupt):
		score = interruptBonus
	}
	if context.Has(record.Repeated) {
		score += repeatBonus
	}
	return score
}
