package failure

import (
	"strings"

	"jardim/internal/base/text"
)

var untag = strings.NewReplacer("<tool_use_error>", "", "</tool_use_error>", "")

// Cause is the line of an excerpt that says what went wrong.
type Cause struct {
	Line string
	// InOwnCode is a failing test or a compiler's or linter's finding.
	InOwnCode bool
	// Stated is false if no line looked like an error and Line is a guess.
	Stated bool
	// BySystem is a complaint of the shell or the operating system.
	BySystem bool
}

// CauseOf picks the cause from an excerpt.
func CauseOf(excerpt string) Cause {
	var cause Cause
	best := chatter
	isPython := strings.Contains(excerpt, "Traceback (most recent")
	for line := range strings.SplitSeq(excerpt, "\n") {
		w := weigh(line)
		cause.InOwnCode = cause.InOwnCode || w == failedTest || isDiagnostic(withoutRunner(line))
		// Python, and programs that give no marker, end with the cause; others lead with it.
		laterWins := w == plain || isPython && w != failedTest
		if w > best || w == best && laterWins {
			cause.Line = line
			best = w
		}
	}
	cause.Line = text.Line(untag.Replace(withoutRunner(cause.Line)))
	cause.Stated = best > plain
	cause.BySystem = best == system
	return cause
}
