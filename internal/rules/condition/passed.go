package condition

import (
	"iter"
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
	"jardim/internal/rules"
)

// notPassed holds unless a matching command has passed in the project since its last edit.
func (s site) notPassed() Finding {
	isCertain := func(pass rules.Part) bool {
		return len(pass.Before) < len(s.Before) && failureStops(pass, len(s.Before)-len(pass.Before))
	}
	if passed, settled := s.inLine(s.call, s.Before, isCertain); settled {
		return found(!passed, "")
	}
	for _, steps := range s.Past {
		if passed, settled := s.inSteps(steps); settled {
			return found(!passed, "")
		}
	}
	return found(true, "")
}

// inLine looks through the commands of a line, the last first, for a pass that counts or an edit.
func (s site) inLine(line *rules.Call, calls []shell.Call, counts func(rules.Part) bool) (passed, settled bool) {
	passes := s.rule.Passes(line)
	for _, call := range slices.Backward(calls) {
		isPass := func(pass rules.Part) bool {
			ranToItsEnd := !call.Background && !call.Fallback
			return pass.Command.Order == call.Order && ranToItsEnd && s.has(call.Folder) && counts(pass)
		}
		if slices.ContainsFunc(passes, isPass) {
			return true, true
		}
		if s.hasAny(call.Folder, call.Writes()) {
			return false, true
		}
	}
	return false, false
}

func (s site) inSteps(steps iter.Seq[record.Step]) (passed, settled bool) {
	for step := range steps {
		switch {
		case !step.Outcome.Ran():
		case step.Kind == record.EditCall:
			if !step.Outcome.IsFailure() && s.hasAny(step.Cwd, step.Paths()) {
				return false, true
			}
		case step.Kind != record.ShellCall:
		case step.Outcome == record.Running && s.rule.MayPass(step.Text):
			return false, false // the next account may know how it ended
		default:
			if passed, settled := s.inCommand(step); settled {
				return passed, true
			}
		}
	}
	return false, false
}

func (s site) inCommand(step record.Step) (passed, settled bool) {
	if !s.rule.MayPass(step.Text) && !text.ContainsAny(step.Text, ">", " -i", " -pi", "tee ", "cp ", "mv ", "touch ") {
		return false, false // most commands need no parsing
	}
	line := rules.NewCommandFor(step.Tool, step.Text, step.Cwd, s.Wrappers)
	return s.inLine(line, line.Steps(), func(pass rules.Part) bool {
		// A failure that a pipe hid is in the step's outcome already.
		return !step.Outcome.IsFailure() && (!hasFallback(pass) || exitsOnFailure(pass))
	})
}

func (s site) hasAny(folder string, files []string) bool {
	return slices.ContainsFunc(files, func(file string) bool {
		file = strings.TrimPrefix(file, record.RemovedPath)
		return !strings.Contains(file, "$") && s.has(path.Dir(rules.Resolve(folder, file)))
	})
}

// failureStops reports whether the n-th command after a part would not run if the part failed.
func failureStops(part rules.Part, n int) bool {
	if part.Command.FeedsPipe && !isSet(part.Before, "pipefail") {
		return false
	}
	if exitsOnFailure(part) {
		return true
	}
	isLoose := func(call shell.Call) bool {
		return text.ContainsAny(strings.NewReplacer("; then", "", "; }", "").Replace(call.Joiner), ";", "||")
	}
	// set -e ignores the failure of a command that && or || follows.
	endsScript := isSet(part.Before, "-e") && !text.ContainsAny(part.After[0].Joiner, "&&", "||")
	return endsScript || !slices.ContainsFunc(part.After[:n], isLoose)
}

// isSet reports whether one of the commands turns a shell option on.
func isSet(calls []shell.Call, option text.List) bool {
	return slices.ContainsFunc(calls, func(call shell.Call) bool {
		return call.Program() == "set" && hasOption(call.Words, option)
	})
}

// hasFallback reports whether || follows a part, or the pipeline that it is in.
func hasFallback(part rules.Part) bool {
	at := slices.IndexFunc(part.After, func(call shell.Call) bool { return call.Joiner != " | " })
	return at >= 0 && strings.Contains(part.After[at].Joiner, "||")
}

func exitsOnFailure(part rules.Part) bool {
	return hasFallback(part) && part.After[0].Program() == "exit"
}
