package extract

import (
	"jardim/internal/base/say"
	"jardim/internal/base/text"
	"jardim/internal/knowledge"
	"jardim/internal/model/record"
)

// CorrectionLimit is how many characters of a correction are kept.
const CorrectionLimit = 500

// languageFlags record a message's language, which is still needed after its text is dropped.
var languageFlags = map[say.Language]record.Flags{say.English: record.InEnglish, say.Portuguese: record.InPortuguese}

// Derive computes a transcript's records from its steps alone, so it also works when the file is gone. It
// clears the text of messages that are not corrections. A nil base means the built-in knowledge.
func Derive(src *record.Source, base *knowledge.Base) {
	base = knowledge.OrBuiltIn(base)
	RedactAgain(src)
	src.Traps = base.Fingerprint
	src.Records = nil
	for i := range src.Steps {
		step := &src.Steps[i]
		if step.Kind == record.Prompt && !step.Flags.Has(record.Judged) {
			step.Flags |= languageFlags[say.Detect(knowledge.OwnWords(text.Cut(step.Text, CorrectionLimit)))]
			step.Text = text.Cut(base.Correction(step.Text, step.Flags), CorrectionLimit)
			step.Flags |= record.Judged
		}
		switch {
		case step.Kind == record.Prompt && step.Text != "":
			src.Records = append(src.Records, Correction(*step, src.Steps[:i]))
		case step.Outcome.IsFailure():
			src.Records = append(src.Records, errorRecord(step, src.Steps[i+1:], base))
		}
	}
	if !src.Subagent {
		src.Records = append(src.Records, deviations(src)...)
	}
}
