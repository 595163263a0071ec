package rules

import (
	"errors"
	"fmt"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/model/protection"
	"jardim/internal/rules/pattern"
)

var errNoPattern = errors.New("it has no padrao, conteudo or erro")

// Check compiles the rule and runs its examples.
func (r *Compiled) Check(wrappers []string) error {
	if err := r.validate(); err != nil {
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

// checkKeys reports keys that make no rule together.
func checkKeys(r *protection.Rule) error {
	switch {
	case r.AtStart && r.HasTrigger():
		return errors.New("inicio takes no padrao, conteudo or erro")
	case r.AtStart && strings.TrimSpace(r.Message) == "":
		return errors.New("inicio needs a mensagem")
	case !r.AtStart && !r.HasTrigger():
		return errNoPattern
	}
	return nil
}

func (r *Compiled) validate() error {
	if err := checkKeys(&r.Rule); err != nil {
		return err
	}
	keys := [...]string{"padrao", "conteudo", "erro", "exceto"}
	for i, p := range [...]*pattern.Pattern{r.pattern, r.content, r.failure, r.except} {
		if p == nil {
			continue
		}
		if err := p.Check(); err != nil {
			return keyed(keys[i], err)
		}
	}
	return nil
}

// matchesExample disregards the rule's projects, since an example runs in no folder.
func (r *Compiled) matchesExample(example string, wrappers []string) (bool, error) {
	anywhere := *r
	anywhere.Projects = nil
	call := r.ExampleCall(example, wrappers)
	if r.WatchesText() {
		anywhere.Tool = protection.AnyTool
		if call.Command == "" {
			anywhere.Pattern = "" // bare text has no command or path to narrow by
		}
	}
	verdict, err := anywhere.Judge(call)
	return verdict.Result == Matched, err
}

// ExampleCall returns the call that one of a rule's examples stands for.
func (r *Compiled) ExampleCall(example string, wrappers []string) *Call {
	if r.WatchesText() {
		return r.textExample(example, wrappers)
	}
	return r.plainExample(example, wrappers)
}

// textExample reads an example of conteudo, which is text or "$ COMMAND", or of erro, which is output with or without
// a first line "$ COMMAND".
func (r *Compiled) textExample(example string, wrappers []string) *Call {
	command, isCommand := strings.CutPrefix(example, "$ ")
	switch {
	case !isCommand && r.Error == "":
		return &Call{Written: example}
	case !isCommand:
		return &Call{Failure: example}
	case r.Error == "":
		return NewCommand(command, "", wrappers)
	}
	command, output, _ := strings.Cut(command, "\n")
	call := NewCommand(command, "", wrappers)
	call.Failure = output
	return call
}

// plainExample takes an example for a command if the rule watches the shell, and otherwise for a path.
func (r *Compiled) plainExample(example string, wrappers []string) *Call {
	if r.watches(protection.ShellTool) {
		return NewCommand(example, "", wrappers)
	}
	call := &Call{Paths: []string{example}}
	if tools := r.tools(); len(tools) > 0 {
		call.Tool = tools[0]
	}
	if agent.IsShell(call.Tool) {
		return NewCommandFor(call.Tool, example, "", wrappers)
	}
	return call
}
