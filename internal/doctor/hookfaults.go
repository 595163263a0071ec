package doctor

import (
	"slices"

	"jardim/internal/hook/hooklog"
)

// checkHookFaults tells of the hook's own trouble, which nobody sees when it happens.
func checkHookFaults(e *exam) []Finding {
	faults, _ := hooklog.Read(e.dirs, hooklog.Faults)
	faults = slices.DeleteFunc(faults, func(fault hooklog.Entry) bool { return e.now.Sub(fault.Time) > week })
	if len(faults) == 0 {
		return nil
	}
	const detail = "%d fault(s) in the last 7 days let calls pass; the last, at %s: %s"
	last := faults[len(faults)-1]
	finding := found("hook", detail, len(faults), stamp(last.Time), last.Text)
	return []Finding{finding.fix("correct the cause, then delete %s", e.dirs.InData(hooklog.Faults))}
}
