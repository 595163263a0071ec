package failure

import (
	"strings"

	"jardim/internal/base/text"
)

var untag = strings.NewReplacer("<tool_use_error>", "", "</tool_use_error>", "")

// Cause is the line of an excerpt that says what went wrong.
type Cause struct {
	Line string
	// InOwnCode is true for a failing test, or a message from a compiler or linter.
	InOwnCode bool
	// Stated is false if no line looked like an error and Line is a guess.
	Stated bool
	// BySystem is true for an error from the shell or the operating system.
	BySystem bool
}

// CauseOf picks the cause from an excerpt.
func CauseOf(excerpt string) Cause {
	var cause Cause
	best := noise
	isPython := strings.Contains(excerpt, "Traceback (most recent")
	for line := range strings.SplitSeq(excerpt, "\n") {
		w := weigh(line)
		cause.InOwnCode = cause.InOwnCode || w == failedTest || isDiagnostic(withoutLogPrefix(line))
		// In a Python traceback, or if no line looks like an error, the cause comes last. Otherwise it comes first.
		laterWins := w == plain || isPython && w != failedTest
		if w > best || w == best && laterWins {
			cause.Line = line
			best = w
		}
	}
	cause.Line = text.Line(untag.Replace(withoutLogPrefix(cause.Line)))
	cause.Stated = best > plain
	cause.BySystem = best == system
	return cause
}
