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

// span is a part of a view's text, in bytes.
type span struct{ start, end int }

type viewCall struct {
	span
	program string
	words   []viewWord
	order   int          // the call's Order
	typed   []shell.Word // the call's Words, which come after its assignments in words
	assigns int
}

type viewWord struct {
	span
	role wordRole
	name int // where a program's base name starts
}

type wordRole int

const (
	argument wordRole = iota
	program
	mention // prose, quoted text or a substitution: a match may span it, but does not count if only inside it
	target  // a redirection
)

// spelling is how a view writes its words.
type spelling int

const (
	normalised spelling = iota
	verbatim            // keeps quotes and folders; see needsVerbatim
	spellings           // how many there are
)

// blanked replaces text that patterns must not match.
const blanked = `"…"`

// maskOperators replaces the operators and option dashes in quoted text with lookalikes that patterns do not match.
var maskOperators = strings.NewReplacer("\n", " ", ";", "；", "&", "＆", "|", "｜", " -", " ‑")

func newView(script shell.Script, how spelling) view {
	w := viewWriter{spelling: how}
	calls := make([]viewCall, len(script.Calls))
	for i, call := range script.Calls {
		w.text.WriteString(call.Joiner)
		calls[i] = w.writeCall(call)
	}
	w.text.WriteString(script.Tail)
	return view{text: w.text.String(), calls: calls}
}

type viewWriter struct {
	spelling
	text  strings.Builder
	words []viewWord // of the call being written
}

func (w *viewWriter) writeCall(call shell.Call) viewCall {
	start := w.text.Len()
	w.words = make([]viewWord, 0, len(call.Assigns)+len(call.Words)+len(call.Redirects))
	for _, assign := range call.Assigns {
		w.writeWord(w.render(assign))
	}
	for i := range call.Words {
		w.writeWord(w.renderInCall(call, i))
	}
	for _, redirect := range call.Redirects {
		w.writeWord(renderRedirect(redirect))
	}
	return viewCall{
		span: span{start, w.text.Len()}, program: call.Program(), words: w.words,
		order: call.Order, typed: call.Words, assigns: len(call.Assigns),
	}
}

func (w *viewWriter) writeWord(rendered string, role wordRole) {
	if len(w.words) > 0 {
		w.text.WriteByte(' ')
	}
	start := w.text.Len()
	w.text.WriteString(rendered)
	w.words = append(w.words, viewWord{
		span: span{start, w.text.Len()},
		role: role,
		name: start + strings.LastIndexAny(rendered, `/\`) + 1,
	})
}

// renderInCall renders the i-th word according to its role in the call.
func (how spelling) renderInCall(call shell.Call, i int) (string, wordRole) {
	word := call.Words[i]
	rendered, role := how.render(word)
	switch {
	case runs(call, i):
		if how == verbatim {
			return rendered, program
		}
		if name, isWindows := shell.OnWindows(word.Value); isWindows {
			return name, program
		}
		return shell.WithoutSystemFolder(rendered), program
	case call.IsProse(i):
		if looksLikeCode(word) {
			rendered = blanked
		}
		return rendered, mention
	}
	return rendered, role
}

// runs reports whether the i-th word is a program, or the script file that a shell is given.
func runs(call shell.Call, i int) bool {
	for _, at := range call.Programs {
		if at == i {
			return true
		}
		if at == i-1 && strings.HasSuffix(call.Words[i].Value, ".sh") && shell.Shells.Has(call.Program()) {
			return true
		}
	}
	return false
}

// looksLikeCode is true of prose with several words, and of a quoted option.
func looksLikeCode(prose shell.Word) bool {
	quotedOption := prose.Source != prose.Value && strings.HasPrefix(prose.Value, "-")
	return quotedOption || strings.ContainsAny(prose.Value, " \n")
}

// render renders a word without regard to its call.
func (how spelling) render(word shell.Word) (string, wordRole) {
	switch {
	case how == normalised && !word.Expands && shell.IsPlain(word.Value):
		return word.Value, argument
	case !strings.ContainsAny(word.Source, " \t\n;&|"):
		return word.Source, argument
	case strings.Contains(word.Source, "<<"):
		return blanked, mention
	case word.Expands && !startsWithAny(word.Source, `"'`):
		return strings.ReplaceAll(word.Source, "\n", " "), mention
	case isPathWithSpace(word.Value):
		return maskOperators.Replace(word.Source), argument
	}
	return maskOperators.Replace(word.Source), mention
}

func isPathWithSpace(value string) bool {
	return startsWithAny(value, "/~.") && !strings.ContainsAny(value, ";&|\n")
}

func startsWithAny(s, characters string) bool {
	return s != "" && strings.IndexByte(characters, s[0]) >= 0
}

func renderRedirect(redirect shell.Redirect) (string, wordRole) {
	if redirect.Operator == "<<<" {
		return maskOperators.Replace(redirect.Source), mention
	}
	return redirect.Source, target
}
