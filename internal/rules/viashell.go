package rules

import (
	"cmp"

	"jardim/internal/agent/dialect"
	"jardim/internal/base/text"
	"jardim/internal/read/shell"
)

// This file lets a rule about the file tools, with pelo_shell, see the files that a command or a search names.

// searchTools are the clients' tools that print lines of files.
const searchTools = text.List("Grep grep grep_search search_file_content")

// asFileCall returns the call as one of the rule's file tools would have made it, or nil if it names no such file.
func (r *Compiled) asFileCall(call *Call) *Call {
	var files []string
	if r.watches(dialect.Read) {
		files = call.filesRead()
	}
	if r.watches(dialect.Edit) || r.watches(dialect.Write) {
		files = append(files, call.filesWritten()...)
	}
	if len(files) == 0 {
		return nil
	}
	return &Call{Tool: r.tools()[0], Cwd: call.Cwd, Paths: files}
}

func (c *Call) filesRead() []string {
	if !searchTools.Has(c.Tool) {
		return c.filesOf(shell.Call.Reads)
	}
	place := c.resolve(cmp.Or(c.Paths...))
	return []string{Resolve(place, cmp.Or(c.field("glob"), c.field("include")))}
}

func (c *Call) filesWritten() []string { return c.filesOf(shell.Call.Writes) }

func (c *Call) filesOf(named func(shell.Call) []string) (files []string) {
	for _, script := range c.line {
		for _, call := range script.Calls {
			for _, file := range named(call) {
				files = append(files, Resolve(c.resolve(call.Folder), file))
			}
		}
	}
	return files
}
