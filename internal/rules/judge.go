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

// Judge matches one rule. An error is the rule's fault, and means no match.
func (r *Compiled) Judge(call *Call) (Verdict, error) {
	if !r.watches(call.Tool) {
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
	reaches, err := r.reaches(call)
	if !reaches {
		return Verdict{Result: OutOfScope, Text: matched}, err
	}
	return Verdict{Result: Matched, Text: matched}, nil
}

// Matches is Judge for callers that treat a broken rule as no match.
func (r *Compiled) Matches(call *Call) bool {
	verdict, _ := r.Judge(call)
	return verdict.Result == Matched
}

// find returns the part of the command, or else of a path or an argument, that the pattern matches.
func (r *Compiled) find(call *Call) (string, error) {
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

// inArguments serves only a rule that names the tool: one about commands must not fire on a note that quotes them.
func (r *Compiled) inArguments(call *Call) (string, error) {
	if len(call.Arguments) == 0 || !r.names(call.Tool) {
		return "", nil
	}
	for _, argument := range call.Arguments {
		matched, err := firstMatch(r.pattern, argument)
		if matched != "" || err != nil {
			return matched, err
		}
	}
	return "", nil
}

// inPath returns the path if the pattern matches some form of it, and the exception none.
func (r *Compiled) inPath(path, cwd string) (string, error) {
	forms := pathForms(path, cwd)
	matched := ""
	for _, form := range forms {
		found, err := r.pattern.Find(form, 1)
		if err != nil {
			return "", err
		}
		if len(found) > 0 {
			matched = path
		}
	}
	if matched == "" || r.except == nil {
		return matched, nil
	}
	for _, form := range forms {
		found, err := r.except.Find(form, 1)
		if err != nil || len(found) > 0 {
			return "", err
		}
	}
	return matched, nil
}

// pathForms returns a path as given, absolute, and from the session's folder and its repository's root. Clients
// differ in which they send.
func pathForms(file, cwd string) []string {
	clean := text.NFC(slashed(file))
	forms := []string{file, clean}
	if cwd == "" {
		return slices.Compact(forms)
	}
	absolute := text.NFC(shell.Resolve(cwd, clean))
	forms = append(forms, absolute, strings.TrimPrefix(absolute, slashed(cwd)+"/"))
	if checkout := placeOf(path.Dir(absolute)).checkout; checkout != "" {
		forms = append(forms, strings.TrimPrefix(absolute, slashed(checkout)+"/"))
	}
	return slices.Compact(forms)
}
