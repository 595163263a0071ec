package rules

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/model/protection"
	"jardim/internal/rules/pattern"
)

var errNoPattern = errors.New("it has no padrao, conteudo or erro")

// Check compiles the rule and runs its examples, which try its trigger and not its conditions.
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

// checkKeys returns an error if the rule's keys do not make a valid combination.
func checkKeys(r *protection.Rule) error {
	switch {
	case r.When != "":
		return checkEndOfTurn(r)
	case r.AtStart && (r.HasTrigger() || !r.If.IsZero()):
		return errors.New("inicio takes no padrao, conteudo, erro or se")
	case r.AtStart && strings.TrimSpace(r.Message) == "":
		return errors.New("inicio needs a mensagem")
	case !r.AtStart && !r.HasTrigger():
		return errNoPattern
	case r.Field != "" && r.Pattern == "":
		return errors.New("campo needs a padrao")
	case r.Action == protection.Rewrite && (r.WatchesText() || r.Field != "" || r.AtStart):
		return errors.New("trocar takes only a padrao, which matches a command")
	}
	return nil
}

func checkEndOfTurn(r *protection.Rule) error {
	switch {
	case !r.AtEnd():
		return fmt.Errorf("quando must be %q", protection.EndOfTurn)
	case r.HasTrigger() || r.AtStart || r.If.Disk != "":
		return errors.New("at the end of a turn there is no call for padrao, conteudo, erro, inicio or disco")
	case r.Action == protection.Ask || r.Action == protection.Rewrite:
		return fmt.Errorf("at the end of a turn there is no call to %s", r.Action)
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
			return withKey(keys[i], err)
		}
	}
	return r.CheckConditions()
}

// matchesExample ignores the rule's projects, because an example has no folder.
func (r *Compiled) matchesExample(example string, wrappers []string) (bool, error) {
	anywhere := *r
	anywhere.Projects = nil
	call := r.ExampleCall(example, wrappers)
	if r.WatchesText() {
		anywhere.Tool = protection.AnyTool
		if call.Command == "" {
			anywhere.Pattern = "" // a plain text example has no command or path for padrao to match
		}
	}
	verdict, err := anywhere.Judge(call)
	return verdict.Result == Matched, err
}

// ExampleCall turns one of the rule's examples into a call.
func (r *Compiled) ExampleCall(example string, wrappers []string) *Call {
	if r.WatchesText() {
		return r.textExample(example, wrappers)
	}
	return r.plainExample(example, wrappers)
}

// textExample reads an example of a conteudo or erro rule. For conteudo it is text or "$ COMMAND". For erro it is
// output, with an optional first line "$ COMMAND".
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

// plainExample reads an example as a command if the rule applies to a shell tool, and otherwise as a path,
// or as the value of the rule's field. With pelo_shell, "$ COMMAND" is a command too.
func (r *Compiled) plainExample(example string, wrappers []string) *Call {
	if command, isCommand := strings.CutPrefix(example, "$ "); isCommand && r.ViaShell {
		return NewCommand(command, "", wrappers)
	}
	if r.watches(protection.ShellTool) {
		return NewCommand(example, "", wrappers)
	}
	call := &Call{Paths: []string{example}}
	if tools := r.tools(); len(tools) > 0 {
		call.Tool = tools[0]
	}
	if r.Field != "" {
		call.Input, _ = json.Marshal(map[string]string{r.Field: example}) // strings always encode
	}
	if agent.IsShell(call.Tool) {
		return NewCommandFor(call.Tool, example, "", wrappers)
	}
	return call
}

// CheckConditions compiles the patterns of the rule's conditions.
func (r *Compiled) CheckConditions() error {
	if r.branch != nil && r.branch.Check() != nil {
		return withKey("ramo", r.branch.Check())
	}
	if r.passes != nil {
		return withKey("sem_passar", r.passes.pattern.Check())
	}
	return nil
}
