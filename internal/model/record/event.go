package record

// IsEvent is true of the steps that every copy of a transcript has under the same key.
func (s *Step) IsEvent() bool {
	isMessage := s.Kind == Prompt && !s.Flags.Has(Provisional)
	isKeptCall := s.CallID != "" && s.Kind != OtherTool
	return isMessage || isKeptCall || s.Outcome.IsFailure()
}

// StepID makes an id from a step's key, in the form of a record's id.
func StepID(key uint64) string { return NewID("passo", key) }
