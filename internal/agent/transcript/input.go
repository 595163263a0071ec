package transcript

import (
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/record"
	"jardim/internal/read/redact"
)

// everydayTools are called too often for their inputs to be worth storing.
const everydayTools = text.List(`Read Grep Glob LS TodoWrite TaskCreate TaskUpdate WebFetch WebSearch Batch
	grep glob list find ls todowrite update_plan write_stdin wait view_image read_bash report_intent
	grep_search list_directory write_todos`)

// FieldsOf describes the input of a tool that is neither a shell nor an editor, for a step's Fields.
func FieldsOf(tool string, input jsonscan.Value) string {
	const longestValue, mostFields = 64, 16
	if everydayTools.Has(tool) {
		return ""
	}
	var fields []string
	s := jsonscan.New(input)
	s.Object(func(key []byte) {
		name, value := string(key), s.Value()
		if len(value) > longestValue {
			value = nil
		}
		if len(fields) < mostFields && isFieldName(name) {
			fields = append(fields, record.FieldOf(name, value.Text()))
		}
	})
	return strings.Join(fields, " ")
}

func isFieldName(name string) bool {
	const longest = 32
	isOther := func(r rune) bool { return r != '_' && r != '-' && text.IsSeparator(r) }
	return name != "" && len(name) <= longest && !strings.ContainsFunc(name, isOther) && !redact.HasSecret(name)
}

// Rewrote replaces the command of a call that jardim's hook corrected, since the result is the corrected command's.
func (b *Builder) Rewrote(callID, command string) {
	if step := b.Step(callID); step != nil && step.Kind == record.ShellCall && command != "" {
		step.Text = CallText(command)
	}
}

// noteBranch gives a command the branch that the log last named. A command that may switch makes it unknown.
func (b *Builder) noteBranch(step *record.Step) {
	step.Branch = b.Cursor.Branch
	if step.Branch != "" && text.ContainsAny(step.Text, "checkout ", "switch ", "branch -") {
		b.Cursor.Branch = ""
	}
}

// SetBranch sets the branch that the agent is on.
func (b *Builder) SetBranch(branch jsonscan.Value) {
	if branch.IsString() && !branch.Is(b.Cursor.Branch) {
		b.Cursor.Branch = redact.Text(branch.Text())
	}
}
