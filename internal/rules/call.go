package rules

import (
	"cmp"
	"slices"
	"strings"

	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/read/shell"
)

// Call is a tool call to judge.
type Call struct {
	Tool      string
	Cwd       string
	Command   string
	Paths     []string
	Written   string          // a file tool's new content, or a patch's added lines
	Files     []shell.Content // the content of each file, for a call that writes several
	Arguments []string        // every text in the input of a tool that is neither a shell nor an editor
	Input     jsonscan.Value  // the tool's input, for a rule about one field
	Failure   string          // the output of the call, if it has run and failed

	line shell.Line

	// Computed on first use.
	views [spellings][]view
	code  []shell.Content
	steps []shell.Call
}

// NewCommand parses a shell call once, for any number of rules.
func NewCommand(command, cwd string, wrappers []string) *Call {
	return NewCommandFor(protection.ShellTool, command, cwd, wrappers)
}

// NewCommandFor is NewCommand for one of the shell tools, in that tool's language.
func NewCommandFor(tool, command, cwd string, wrappers []string) *Call {
	command = text.NFC(command)
	line := shell.ParseFor(tool, command, wrappers...)
	return &Call{Tool: cmp.Or(tool, protection.ShellTool), Cwd: cwd, Command: command, line: line}
}

// Runs returns each simple command as patterns see it.
func (c *Call) Runs() []string {
	var all []string
	for _, v := range c.viewsIn(normalised) {
		for _, call := range v.calls {
			all = append(all, v.text[call.start:call.end])
		}
	}
	return all
}

// Steps returns the simple commands in the order that they would run, each with its absolute folder.
func (c *Call) Steps() []shell.Call {
	if c.steps == nil {
		c.steps = c.line.InOrder()
		for i := range c.steps {
			c.steps[i].Folder = c.resolve(c.steps[i].Folder)
		}
	}
	return c.steps
}

// field returns a field of the tool's input: a string's text, or any other value as JSON.
func (c *Call) field(name string) string {
	value := c.Input.Get(name)
	if value.IsString() {
		return text.NFC(value.Text())
	}
	return string(value)
}

// viewsIn returns a view of each script of the command line.
func (c *Call) viewsIn(how spelling) []view {
	if c.views[how] == nil {
		for _, script := range c.line {
			c.views[how] = append(c.views[how], newView(script, how))
		}
	}
	return c.views[how]
}

// contents returns the code that the call runs or writes.
func (c *Call) contents() []shell.Content {
	if c.code != nil {
		return c.code
	}
	c.code = append([]shell.Content{}, c.line.Contents()...)
	c.code = append(c.code, c.Files...)
	if c.Written != "" && len(c.Paths) == 0 {
		c.code = append(c.code, shell.Content{Text: c.Written})
	}
	for _, path := range c.Paths {
		if c.Written != "" && !shell.IsProseFile(path) {
			c.code = append(c.code, shell.Content{Text: c.Written, File: path})
		}
	}
	for i := range c.code {
		c.code[i].Text = text.NFC(c.code[i].Text)
	}
	return c.code
}

// allCode joins all the text that a conteudo pattern could be matched against.
func (c *Call) allCode() string {
	var all strings.Builder
	for _, content := range c.contents() {
		all.WriteString(content.Text)
		all.WriteByte('\n')
	}
	return all.String()
}

// allText joins all the text that a padrao pattern could be matched against.
func (c *Call) allText() string {
	all := slices.Clone(c.Arguments)
	for _, v := range slices.Concat(c.viewsIn(normalised), directViews(c.line, always)) {
		all = append(all, v.text)
	}
	for _, path := range c.Paths {
		all = append(all, path, text.NFC(shell.Resolve(c.Cwd, path)))
	}
	for _, file := range slices.Concat(c.filesRead(), c.filesWritten()) {
		all = append(all, text.NFC(file))
	}
	return strings.Join(all, "\n") + "\n"
}
