package extract

import (
	"strings"

	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// CorrectionLimit is how many characters of a correction are kept.
const CorrectionLimit = 500

// Of a long message, the start and the end are kept: people put how to work before the task or after it.
const messageStart, messageEnd = 400, 200

// languageFlags record a message's language, which is still needed after its text is dropped.
var languageFlags = map[say.Language]record.Flags{say.English: record.InEnglish, say.Portuguese: record.InPortuguese}

// Derive computes a transcript's records from its steps alone, so it also works when the file is gone. Of a
// message it keeps what the person typed, cut short. A nil base means the built-in knowledge.
func Derive(src *record.Source, base *knowledge.Base) {
	base = knowledge.OrBuiltIn(base)
	RedactAgain(src)
	src.Traps = base.Fingerprint
	src.Records = nil
	for i := range src.Steps {
		step := &src.Steps[i]
		if step.Kind == record.Prompt && !step.Flags.Has(record.Judged) {
			step.Flags |= languageFlags[say.Detect(knowledge.OwnWords(text.Cut(step.Text, CorrectionLimit)))]
			step.Typed = bothEnds(knowledge.Typed(step.Text))
			step.Text = text.Cut(base.Correction(step.Text, step.Flags), CorrectionLimit)
			step.Flags |= record.Judged
		}
		switch {
		case step.Kind == record.Prompt && step.Text != "":
			src.Records = append(src.Records, Correction(*step, src.Steps[:i]))
		case step.Outcome.IsFailure() && !runsJardim(step):
			src.Records = append(src.Records, errorRecord(step, src.Steps[i+1:], base))
		}
	}
	if !src.Subagent {
		src.Records = append(src.Records, deviations(src)...)
	}
}

func bothEnds(message string) string {
	letters := []rune(message)
	if len(letters) <= messageStart+messageEnd {
		return message
	}
	end := string(letters[len(letters)-messageEnd:])
	end = end[strings.IndexByte(end, ' ')+1:]
	return text.Cut(message, messageStart) + " " + end
}
