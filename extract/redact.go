package extract

import (
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// RedactAgain redacts a source that an older Version read, in case that version missed a secret. It reports
// whether the source was that old.
func RedactAgain(src *record.Source) bool {
	if max(src.Reader, src.Redactor) >= Version {
		return false
	}
	for i := range src.Steps {
		redactAll(&src.Steps[i].Text, &src.Steps[i].Typed, &src.Steps[i].Output)
	}
	for i := range src.Records {
		r := &src.Records[i]
		redactAll(&r.Problem, &r.Fix, &r.Origin, &r.Command, &r.Culprit, &r.Retry, &r.Signature, &r.Subject)
	}
	for i := range src.Warnings {
		redactAll(&src.Warnings[i].Message)
	}
	src.Redactor = Version
	return true
}

func redactAll(fields ...*string) {
	for _, field := range fields {
		*field = redact.Text(*field)
	}
}
