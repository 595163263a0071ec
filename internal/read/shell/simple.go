package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// simple adds a simple command, and the scripts that it would run in turn.
func (b *builder) simple(expr *syntax.CallExpr, redirects []*syntax.Redirect) {
	call := Call{Words: make([]Word, len(expr.Args))}
	for _, assign := range expr.Assigns {
		b.substitutions(assign)
		call.Assigns = append(call.Assigns, asTyped(b.text(assign)))
	}
	for i, word := range expr.Args {
		call.Words[i] = b.word(word)
	}
	call.Redirects, call.input = b.redirects(redirects)
	call.input = append(call.input, b.piped...)
	b.analyse(&call, b.depth)
	b.piped = knownOutput(call, call.input)
	b.add(call)
}

// knownOutput returns what a call prints, if the command line shows it, as with echo or a heredoc given to cat.
func knownOutput(call Call, input []string) []string {
	switch call.Program() {
	case "echo", "printf", "Write-Output":
		printed := slices.DeleteFunc(call.Argv()[1:], isPrintFormat)
		return []string{strings.ReplaceAll(strings.Join(printed, " "), `\n`, "\n")}
	case "cat", "tee":
		return input
	}
	return nil
}

func isPrintFormat(arg string) bool { return strings.HasPrefix(arg, "%") || arg == "-e" || arg == "-n" }

// redirects converts redirections, and returns the text that heredocs put on standard input.
func (b *builder) redirects(list []*syntax.Redirect) (all []Redirect, input []string) {
	for _, r := range list {
		target := b.word(r.Word)
		all = append(all, Redirect{Operator: r.Op.String(), Target: target, Source: b.withoutBody(r)})
		switch {
		case r.Hdoc != nil:
			body, _ := b.value(r.Hdoc.Parts, inHeredoc)
			input = append(input, body)
		case r.Op == syntax.WordHdoc:
			input = append(input, target.Value)
		}
	}
	return all, input
}

// withoutBody returns a redirection as it was typed, up to its target: a heredoc's body is left out.
func (b *builder) withoutBody(r *syntax.Redirect) string {
	start := int(r.Pos().Offset())
	end := min(int(r.Word.End().Offset()), len(b.source))
	return b.source[start:max(start, end)]
}
