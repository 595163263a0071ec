package breach

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/model/record"
	"jardim/internal/model/snapshot"
	"jardim/internal/model/source"
	"jardim/internal/rules"
)

// Call is a command or an edit that an agent carried out.
type Call struct {
	*record.Command        // an edit's Text is its paths, one on each line
	Tool            string // "" for a shell
	Gone            bool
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
		paths[i] = strings.TrimPrefix(path, source.Removed)
	}
	return paths
}

// suits spares the parsing of a command for a rule about files.
func (c *Call) suits(rule *rules.Rule) bool { return (c.Tool == "") == (rule.Tool == shellTool) }

const shellTool = "Bash"

func (c *Call) forHook(wrappers []string) *rules.Call {
	if c.Tool == "" {
		return rules.NewCommand(c.Text, c.Cwd, wrappers)
	}
	return &rules.Call{Tool: c.Tool, Cwd: c.Cwd, Paths: c.paths()}
}

// Calls holds them by the folder that they were made in.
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

// ran is false of a call that was stopped, which is a breach prevented.
func ran(outcome record.Outcome) bool { return outcome.Finished() || outcome == record.Running }

// CallsOf returns the evidence's commands, and the edits of the sources that it came from.
// projects names the project of each source.
func CallsOf(evidence snapshot.Evidence, sources []*source.Source, projects []string) Calls {
	calls := Calls{}
	gone := map[string]bool{}
	for _, src := range sources {
		gone[src.Path] = src.Gone
	}
	sessions := map[string]string{} // by file
	for i := range evidence.Commands {
		command := &evidence.Commands[i]
		sessions[command.File] = command.Session
		if ran(command.Outcome) {
			calls[command.Cwd] = append(calls[command.Cwd], Call{Command: command, Gone: gone[command.File]})
		}
	}
	seen := map[uint64]bool{}
	for i, src := range sources {
		session := cmp.Or(sessions[src.Path], src.Parent, src.ID, src.Path)
		for at := range src.Steps {
			step := &src.Steps[at]
			if step.Kind != source.Edit || seen[step.Key] || !ran(step.Outcome) {
				continue
			}
			seen[step.Key] = true
			edit := &record.Command{
				Key: step.Key, Text: step.Text, Outcome: step.Outcome, Cwd: cmp.Or(step.Cwd, src.Cwd),
				Project: projects[i], File: src.Path, Line: step.Line, Time: step.Time,
				Session: session, Agent: src.Agent,
			}
			calls[edit.Cwd] = append(calls[edit.Cwd], Call{Command: edit, Tool: editTool, Gone: src.Gone})
		}
	}
	return calls
}

// editTool stands for whichever tool made an edit.
const editTool = "Edit"
