package snapshot

import (
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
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
	Lifts       int                // the times that the user has lately lifted it

	// Cause is why the latest of the Leaks got past, and Mistake is the id of that leak's group.
	Cause   Cause
	Mistake string
	// Reconsidered is true once the user's model has been asked for a new version.
	Reconsidered bool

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

// LatestLeak returns the record of the last of the Leaks, or nil.
func (g Guard) LatestLeak() (latest *record.Record) {
	for _, leak := range g.Leaks {
		if latest == nil || record.Chronological(latest, leak.Record) < 0 {
			latest = leak.Record
		}
	}
	return latest
}

// Cause is why a mistake got past its rule. The values are JSON contents.
type Cause string

// The causes.
const (
	HookSilent Cause = "gancho-nao-rodou"
	Missed     Cause = "gatilho-nao-pegou"
	Unheeded   Cause = "agente-insistiu"
	Lifted     Cause = "regra-liberada"
)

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
