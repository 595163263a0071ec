package breach

import (
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/rules"
	"jardim/internal/rules/condition"
	"jardim/pipeline/internal/gather"
)

// Call is a command or an edit that an agent carried out.
type Call struct {
	*record.Command        // an edit's Text is its paths, one on each line
	Tool            string // "" for a shell
	Gone            bool

	conditions *condition.Replay
}

// metConditions reports whether the logs show that a rule's conditions held for the call.
func (c *Call) metConditions(rule *rules.Compiled) bool {
	mayAct, unjudged := c.conditions.Judge(rule, c.Command)
	return mayAct && len(unjudged) == 0
}

// files names what an edit touched, from the folder that it was made in.
func (c *Call) files() string {
	paths := c.paths()
	for i, path := range paths {
		paths[i] = strings.TrimPrefix(path, c.Cwd+"/")
	}
	return strings.Join(paths, ", ")
}

func (c *Call) paths() []string {
	paths := strings.Split(c.Text, "\n")
	for i, path := range paths {
		paths[i] = strings.TrimPrefix(path, record.RemovedPath)
	}
	return paths
}

// suits reports whether the rule is for this kind of call, so that no command is parsed for a rule about files.
func (c *Call) suits(rule *rules.Compiled) bool {
	return (c.Tool == "") == (rule.Tool == protection.ShellTool)
}

func (c *Call) forHook(wrappers []string) *rules.Call {
	if c.Tool == "" {
		return rules.NewCommand(c.Text, c.Cwd, wrappers)
	}
	return &rules.Call{Tool: c.Tool, Cwd: c.Cwd, Paths: c.paths()}
}

// Calls holds calls by the folder that they were made in.
type Calls map[string][]Call

// In returns those made in a folder or below it.
func (c Calls) In(folder string) []*Call {
	var cwds []string
	for cwd := range c {
		if fsx.Within(cwd, folder) {
			cwds = append(cwds, cwd)
		}
	}
	slices.Sort(cwds)
	var all []*Call
	for _, cwd := range cwds {
		for i := range c[cwd] {
			all = append(all, &c[cwd][i])
		}
	}
	return all
}

// AnyIn reports whether a call was made in a folder or below it.
func (c Calls) AnyIn(folder string) bool {
	for cwd := range c {
		if fsx.Within(cwd, folder) {
			return true
		}
	}
	return false
}

// CallsOf returns the commands and the edits that were carried out.
func CallsOf(found gather.Gathered, wrappers []string) Calls {
	calls := Calls{}
	conditions := condition.NewReplay(found.Commands, wrappers)
	add := func(tool string, all []record.Command) {
		for i := range all {
			if c := &all[i]; c.Outcome.Ran() {
				call := Call{Command: c, Tool: tool, Gone: found.Gone[c.File], conditions: &conditions}
				calls[c.Cwd] = append(calls[c.Cwd], call)
			}
		}
	}
	add("", found.Commands)
	add(editTool, found.Edits)
	return calls
}

// editTool stands for whichever tool made an edit.
const editTool = "Edit"
