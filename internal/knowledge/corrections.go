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
	correctionThreshold = 3
	// People object at the start of a message. Later in it, the same words usually describe the task.
	openingLength = 280
	shortLength   = 160
	longLength    = 600
	hintWords     = 16 // a cue that is too weak to decide alone counts only within this many words
)

// These are added to the weight of a message's cues, depending on its context.
const (
	feedbackBonus  = 2
	interruptBonus = 1
	repeatBonus    = 2
	remarkBonus    = 1 // a short remark on work just done
	longPenalty    = 1 // a long message is usually a new task, which forbids things in advance
)

const (
	denials = text.List("no nao n nope nah")
	// stoppedTheAgent holds the flags of a message for which the user interrupted the agent.
	stoppedTheAgent = record.Feedback | record.AfterInterrupt
)

func (b *Base) loadCorrectionCues(files []dataFile) error {
	for _, file := range files {
		into := &b.corrections
		if file.byUser {
			into = &b.userCues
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

// Correction returns the user's own words if the message corrects the agent, and otherwise "". The cues in the user's
// config decide if their sum is high or low enough. Otherwise the classifier decides.
func (b *Base) Correction(message string, context record.Flags) string {
	if context.Has(record.First) {
		return ""
	}
	byUser := b.weighUserCues(message)
	if byUser >= correctionThreshold {
		return OwnWords(message)
	}
	candidate, mayCorrect := b.Candidate(message, context)
	candidate.Cues += byUser
	if !mayCorrect || byUser <= -correctionThreshold || learned.BuiltIn().Odds(candidate.Features()) < 0 {
		return ""
	}
	return OwnWords(message)
}

func (b *Base) weighUserCues(message string) (total int) {
	if len(b.userCues.values) == 0 {
		return 0
	}
	for _, hit := range b.userCues.Find(splitWords(text.Cut(message, longLength))) {
		total += hit.Value
	}
	return total
}

// Typed returns a message on one line, without pasted text. It is "" if no word is left.
func Typed(message string) string {
	if own := withoutPasted(message); hasWords(own) {
		return text.Line(own)
	}
	return ""
}

// OwnWords returns a message on one line, without pasted text. If everything was pasted, it returns the whole
// message.
func OwnWords(message string) string {
	if own := withoutPasted(message); own != "" {
		return text.Line(own)
	}
	return text.Line(message)
}

// Candidate prepares a message for the classifier. mayCorrect is false if a fixed rule shows that it is not a
// correction.
func (b *Base) Candidate(message string, context record.Flags) (m learned.Message, mayCorrect bool) {
	if context.Has(record.First | record.Task) {
		return m, false
	}
	own := withoutPasted(message)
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
	if len(own) > longLength {
		score -= longPenalty
	}
	words := opening
	if said != own {
		words = splitWords(withoutEnquiries(text.Cut(own, longLength)))
	}
	return learned.Message{Words: words, Cues: score, Signs: signsOf(message, own, context, score)}, true
}

// hasWords is false for a message that is only a link, or a number chosen from a menu.
func hasWords(message string) bool {
	for field := range strings.FieldsSeq(message) {
		if !strings.Contains(field, "://") && strings.ContainsFunc(field, unicode.IsLetter) {
			return true
		}
	}
	return false
}

// onlySaysNo reports whether a message is just "no", or a "no" that answers the agent's question without a complaint.
func (b *Base) onlySaysNo(opening wordList, context record.Flags) bool {
	if !denials.Has(opening[1]) || context.Has(stoppedTheAgent) {
		return false
	}
	const oneWord = 3 // the word, and a boundary on each side
	_, afterTheNo := b.weighCues(opening[2:])
	isAnswer := opening[2] == "^" && context.Has(record.AfterQuestion)
	return len(opening) == oneWord || isAnswer && afterTheNo < correctionThreshold
}

// signsOf returns the classifier's features other than words. The weights depend on these exact strings.
func signsOf(message, own string, context record.Flags, score int) []string {
	signs := []string{"verdict " + strconv.FormatBool(score >= correctionThreshold)}
	for _, flag := range [...]record.Flags{
		record.AfterQuestion, record.AfterInterrupt, record.Feedback, record.Repeated, record.Queued,
	} {
		if context.Has(flag) {
			signs = append(signs, "context "+strconv.Itoa(int(flag)))
		}
	}
	if pastesError(message, own) {
		signs = append(signs, "pastes trouble")
	}
	if strings.Contains(own, "!!") || strings.Contains(own, "??") {
		signs = append(signs, "exclaims")
	}
	return signs
}

func pastesError(message, own string) bool {
	if len(own) == len(message) {
		return false
	}
	lower, ownLower := text.LowerASCII(message), text.LowerASCII(own)
	return slices.ContainsFunc([]string{"error", "erro", "fail", "exception", "traceback"}, func(word string) bool {
		return strings.Count(lower, word) > strings.Count(ownLower, word)
	})
}

func (b *Base) weighCues(opening wordList) (total, strongest int) {
	for _, hit := range b.corrections.Find(opening) {
		weight := hit.Value
		isHint := 0 <= weight && weight < correctionThreshold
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
