// Package approval keeps proposals until the user decides on them, and is the
// only code that writes the user's rule file.
package approval

import (
	"jardim/internal/config"
)

// Proposals is the user's pending proposals, with the files that a decision on one changes.
type Proposals struct{ Dirs config.Dirs }
