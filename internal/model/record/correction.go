package record

import "strings"

const (
	skipped  = "pulou:"
	restated = "regra:"
)

// Signatures of the corrections that say that the work fails, and name no check.
const (
	SkippedRun          = skipped + "execucao"   // nothing was run after the edit
	SkippedReproduction = skipped + "reproducao" // something was, and it did not show the fault
)

// Skipped is the signature of the corrections that say that a check fails: lint, types, build, test or any.
func Skipped(check string) string { return skipped + check }

// SkippedCheck reports whether the record is a correction that says that the work fails.
func (r *Record) SkippedCheck() bool {
	return r.Kind == Correction && strings.HasPrefix(r.Signature, skipped)
}

// Signature is shared by the corrections and lessons that forbid this, unless an instruction file does too.
func (b Ban) Signature() string { return restated + string(b.Kind) + ":" + b.Text }

// StatesRule reports whether the record is a message or a lesson with the signature of a ban or a standing rule.
func (r *Record) StatesRule() bool {
	return r.Kind != Error && r.Kind != Deviation && r.Signature != "" && !r.SkippedCheck()
}
