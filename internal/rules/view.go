package rules

import (
	"strings"

	"jardim/internal/read/shell"
)

// view is a script as normalised text, with the place of every word: single
// spaces, no comments or heredoc bodies, needless quotes gone, prose blanked.
type view struct {
	text  string
	calls []viewCall
}

type viewCall struct {
	start, end int
	program    string
	words      []viewWord
}

type viewWord struct {
	start, end int
	role       wordRole
	name       int // where a program's base name starts
}

type wordRole int

const (
	argument wordRole = iota
	program
	mention // prose, quoted text or a substitution: a match may pass over it but not rest on it
	target  // a redirection
)

// inert hides the operators and options inside quoted text from patterns.
var inert = strings.NewReplacer("\n", " ", ";", "；", "&", "＆", "|", "｜", " -", " ‑")

// newView renders a script. verbatim keeps quotes and folders, for the patterns that speak of them.
func newView(script shell.Script, verbatim bool) view {
	var out strings.Builder
	var v view
	for _, call := range script.Calls {
		out.WriteString(call.Joiner)
		made := viewCall{start: out.Len(), program: call.Program()}
		add := func(rendered string, role wordRole) {
			if len(made.words) > 0 {
				out.WriteByte(' ')
			}
			word := viewWord{start: out.Len(), end: out.Len() + len(rendered), role: role}
			word.name = word.start + strings.LastIndexAny(rendered, `/\`) + 1
			made.words = append(made.words, word)
			out.WriteString(rendered)
		}
		for _, assign := range call.Assigns {
			add(render(assign, verbatim))
		}
		for i, word := range call.Words {
			rendered, role := render(word, verbatim)
			switch {
			case runs(call, i):
				if role = program; !verbatim {
					rendered = shell.WithoutSystemFolder(rendered)
				}
			case call.IsProse(i):
				if role = mention; strings.ContainsAny(word.Value, " \n") || word.Source != word.Value && strings.HasPrefix(word.Value, "-") {
					rendered = `"…"`
				}
			}
			add(rendered, role)
		}
		for _, redirect := range call.Redirects {
			if redirect.Operator == "<<<" {
				add(inert.Replace(redirect.Source), mention)
			} else {
				add(redirect.Source, target)
			}
		}
		made.end = out.Len()
		v.calls = append(v.calls, made)
	}
	v.text = out.String() + script.Tail
	return v
}

// runs is true of the programs, and of the script that a shell is given.
func runs(call shell.Call, i int) bool {
	for _, at := range call.Programs {
		if at == i || at == i-1 && shell.Shells.Has(call.Program()) && strings.HasSuffix(call.Words[i].Value, ".sh") {
			return true
		}
	}
	return false
}

func render(word shell.Word, verbatim bool) (string, wordRole) {
	switch {
	case !word.Expands && !verbatim && shell.IsPlain(word.Value):
		return word.Value, argument
	case !strings.ContainsAny(word.Source, " \t\n;&|"):
		return word.Source, argument
	case strings.Contains(word.Source, "<<"):
		return `"…"`, mention
	case word.Expands && !strings.ContainsAny(word.Source[:1], `"'`):
		return strings.ReplaceAll(word.Source, "\n", " "), mention
	case strings.ContainsAny(word.Value[:min(1, len(word.Value))], "/~.") && !strings.ContainsAny(word.Value, ";&|\n"):
		return inert.Replace(word.Source), argument // a path with a space
	}
	return inert.Replace(word.Source), mention
}
