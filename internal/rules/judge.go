package rules

import (
	"path"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// Result is how a rule relates to a call.
type Result int

// The results.
const (
	Unrelated Result = iota
	Excepted
	OutOfScope
	Matched
)

// Verdict is a result and the text that matched.
type Verdict struct {
	Result Result
	Text   string
}

// Judge matches the rule against a call, without looking at its conditions. An error means that the rule is broken,
// and counts as no match.
func (r *Compiled) Judge(call *Call) (Verdict, error) {
	if r.settings != nil {
		return r.judgeUserOnly(call), nil
	}
	call = r.asSeen(call)
	if call == nil {
		return Verdict{}, nil
	}
	matched, err := r.trigger(call)
	if matched == "" || err != nil {
		return Verdict{}, err
	}
	excepted, err := r.excepts(call)
	switch {
	case err != nil:
		return Verdict{}, err
	case excepted:
		return Verdict{Result: Excepted, Text: matched}, nil
	}
	matchesInScope, err := r.matchesInScope(call)
	if !matchesInScope {
		return Verdict{Result: OutOfScope, Text: matched}, err
	}
	return Verdict{Result: Matched, Text: matched}, nil
}

// asSeen returns the call as the rule sees it, or nil if the rule is about other tools.
func (r *Compiled) asSeen(call *Call) *Call {
	switch {
	case r.watches(call.Tool):
		return call
	case r.ViaShell:
		return r.asFileCall(call)
	}
	return nil
}

// Matches is Judge for callers that treat a broken rule as no match.
func (r *Compiled) Matches(call *Call) bool {
	verdict, _ := r.Judge(call)
	return verdict.Result == Matched
}

// find returns the part of the command, or else of a path or an argument, that the pattern matches.
func (r *Compiled) find(call *Call) (string, error) {
	if r.Field != "" {
		return firstMatch(r.pattern, call.field(r.Field))
	}
	matched, err := r.inCommand(call)
	if matched != "" || err != nil {
		return matched, err
	}
	for _, path := range call.Paths {
		matched, err := r.inPath(path, call.Cwd)
		if matched != "" || err != nil {
			return matched, err
		}
	}
	return r.inArguments(call)
}

// inArguments searches a tool's arguments, but only if the rule names that tool. Otherwise a rule about a command
// would fire on a note that quotes the command.
func (r *Compiled) inArguments(call *Call) (string, error) {
	if len(call.Arguments) == 0 || !r.names(call.Tool) {
		return "", nil
	}
	return firstMatch(r.pattern, call.Arguments...)
}

// inPath returns the path if padrao matches some form of it and exceto matches none.
func (r *Compiled) inPath(path, cwd string) (string, error) {
	forms := pathForms(path, cwd, r.Repository != "")
	matched, err := firstMatch(r.pattern, forms...)
	if matched == "" {
		return "", err
	}
	if r.except != nil {
		excepted, err := firstMatch(r.except, forms...)
		if excepted != "" || err != nil {
			return "", err
		}
	}
	return path, nil
}

// pathForms returns a path as given, as absolute, and relative to the session's folder and to the repository's root.
// Clients differ in which form they send. With fromRoot, a file of a repository has no form that shows where the
// repository is, so that a shared rule means the same on every machine.
func pathForms(file, cwd string, fromRoot bool) []string {
	clean := text.NFC(slashed(file))
	forms := []string{file, clean}
	if cwd == "" {
		return slices.Compact(forms)
	}
	absolute := text.NFC(shell.Resolve(cwd, clean))
	forms = append(forms, absolute, strings.TrimPrefix(absolute, slashed(cwd)+"/"))
	if checkout := placeOf(path.Dir(absolute)).checkout; checkout != "" {
		inside := strings.TrimPrefix(absolute, slashed(checkout)+"/")
		if fromRoot {
			return []string{inside, "/" + inside}
		}
		forms = append(forms, inside)
	}
	return slices.Compact(forms)
}
