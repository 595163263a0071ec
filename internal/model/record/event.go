package record

// IsEvent is true of the steps that every copy of a transcript has under the same key.
func (s *Step) IsEvent() bool {
	isMessage := s.Kind == Prompt && !s.Flags.Has(Provisional)
	isKeptCall := s.CallID != "" && s.Kind != OtherTool
	return isMessage || isKeptCall || s.Outcome.IsFailure()
}

// StepID names a step by its key, beside the ids of records.
func StepID(key uint64) string { return NewID("passo", key) }
