package snapshot

import (
	"jardim/internal/model/group"
	"jardim/internal/rules"
)

// Guard is an active rule and what became of its mistake.
type Guard struct {
	Rule      *rules.Rule
	Since     string
	Installed bool
	Uncovered []string           // agents and projects with the mistake and without the hook
	Seen      []group.Occurrence // of its mistake
	Leaks     []group.Occurrence // those after Since, where the hook runs
	Blocks    int

	Verdict       Verdict
	Before, After float64 // occurrences a week, on each side of Since
}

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
