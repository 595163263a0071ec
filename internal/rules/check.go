package rules

import (
	"errors"
	"fmt"
)

var errNoPattern = errors.New("it has no padrao")

// Check compiles the rule and runs its examples.
func (r *Rule) Check(wrappers []string) error {
	if err := r.compile(); err != nil {
		return err
	}
	for _, example := range r.Examples.Match {
		matched, err := r.matchesExample(example, wrappers)
		if err != nil {
			return err
		}
		if !matched {
			return fmt.Errorf("it does not match its example %q", example)
		}
	}
	for _, example := range r.Examples.Pass {
		matched, err := r.matchesExample(example, wrappers)
		if err != nil {
			return err
		}
		if matched {
			return fmt.Errorf("it matches its counter-example %q", example)
		}
	}
	return nil
}

func (r *Rule) compile() error {
	if r.Pattern == "" {
		return errNoPattern
	}
	if err := r.pattern.Check(); err != nil {
		return fmt.Errorf("padrao: %w", err)
	}
	if r.except == nil {
		return nil
	}
	if err := r.except.Check(); err != nil {
		return fmt.Errorf("exceto: %w", err)
	}
	return nil
}

// matchesExample disregards the rule's projects, since an example runs in no folder.
func (r *Rule) matchesExample(example string, wrappers []string) (bool, error) {
	verdict, err := r.Judge(r.exampleCall(example, wrappers))
	return verdict.Result == Matched || verdict.Result == OutOfScope, err
}

// exampleCall takes an example for a command if the rule watches the shell, and otherwise for a path.
func (r *Rule) exampleCall(example string, wrappers []string) *Call {
	if r.watches(shellTool) {
		return NewCommand(example, "", wrappers)
	}
	call := &Call{Paths: []string{example}}
	if tools := r.tools(); len(tools) > 0 {
		call.Tool = tools[0]
	}
	return call
}
