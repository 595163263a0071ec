package snapshot

import (
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
)

// Guard is an active rule and what became of its mistake.
type Guard struct {
	Rule        *protection.Rule
	Since       string
	Installed   bool
	Uncovered   []string           // agents and projects with the mistake and without the hook
	Unprotected []string           // the agents that lately worked in its projects without the hook
	Seen        []group.Occurrence // of its mistake
	Leaks       []group.Occurrence // those after Since, where the hook runs
	Blocks      int                // the times that it fired
	ThisWeek    int                // those of the last seven days

	// For a reminder: the sessions in which it fired, how many of them did not need it, and the mistakes that happened
	// after it fired.
	Sessions, ForNothing int
	Unheeded             []group.Occurrence
	Change               protection.Change // the promotion or retirement that it has earned

	Verdict       Verdict
	Before, After float64 // occurrences a week, on each side of Since
}

// IsReminder is true of a reminder, and of a line of the brief.
func (g Guard) IsReminder() bool { return g.Rule.Does() == protection.Remind }

// Verdict says whether a rule works. The values are JSON contents.
type Verdict string

// The verdicts.
const (
	NoHook   Verdict = "sem-gancho"
	Leaking  Verdict = "vazando"
	Holding  Verdict = "segurando"
	Idle     Verdict = "ociosa"
	TooEarly Verdict = "cedo"
)
