package shell

import (
	"slices"
	"strings"

	"jardim/internal/base/text"
)

// IsPowerShell reports whether a tool or a program is PowerShell.
func IsPowerShell(name string) bool {
	return strings.EqualFold(name, "powershell") || strings.EqualFold(name, "pwsh")
}

// powerShell parses just enough PowerShell for rules: which commands run, and with which words. Each block and each
// pair of brackets becomes a separate Script. It reports no syntax errors.
type powerShell struct {
	*lineParser
	rest    string // not yet read
	depth   int
	nesting int
}

// script adds the statements up to the closing bracket closer, or up to the end if closer is 0.
func (r *powerShell) script(closer byte) {
	r.nesting++
	defer func() { r.nesting-- }()
	at := len(r.line)
	r.line = append(r.line, Script{})
	var calls []Call
	joiner := ""
	for r.rest != "" {
		call := r.statement()
		end := r.separator()
		if r.complete(&call, pipedBy(calls, joiner)) {
			call.Joiner, call.Fallback = joiner, joiner == " || "
			call.FeedsPipe, call.Background = end == "|", end == "&"
			calls = append(calls, call)
			joiner = joinerOf(end)
		}
		if closer != 0 && end == string(closer) {
			break
		}
	}
	r.line[at].Calls = calls
}

func joinerOf(separator string) string {
	if text.List("| || && &").Has(separator) {
		return " " + separator + " "
	}
	return "; "
}

func pipedBy(calls []Call, joiner string) []string {
	if joiner != " | " {
		return nil
	}
	last := calls[len(calls)-1]
	return knownOutput(last, last.input)
}

// statement reads words up to a separator.
func (r *powerShell) statement() (call Call) {
	for r.skipBlanks(); r.rest != ""; r.skipBlanks() {
		expectsCommand := len(withoutPrefix(call.Words)) == 0
		switch {
		case r.rest[0] == '&' && expectsCommand && !strings.HasPrefix(r.rest, "&&"):
			call.Words = append(call.Words, Word{Value: "&", Source: r.take(1)})
		case strings.IndexByte("\n;|&)}", r.rest[0]) >= 0:
			return call
		case strings.HasPrefix(strings.TrimLeft(r.rest[:min(len(r.rest), 2)], "123456*"), ">"):
			call.Redirects = append(call.Redirects, r.redirect())
		case expectsCommand:
			call.Words = append(withoutPrefix(call.Words), r.word(true))
		default:
			call.Words = append(call.Words, r.word(len(call.Words) == 1 && isVariable(call.Words[0])))
		}
	}
	return call
}

func (r *powerShell) separator() string {
	if text.HasAnyPrefix(r.rest, "&&", "||") {
		return r.take(2)
	}
	return r.take(1)
}

func (r *powerShell) redirect() Redirect {
	before := r.rest
	r.rest = strings.TrimLeft(strings.TrimLeft(r.rest, "123456*"), ">")
	redirect := Redirect{Operator: strings.TrimLeft(before[:len(before)-len(r.rest)], "123456*")}
	if strings.HasPrefix(r.rest, "&") {
		redirect.Operator += r.take(1)
	}
	r.skipBlanks()
	redirect.Target = r.word(false)
	redirect.Source = before[:len(before)-len(r.rest)]
	return redirect
}

// withoutPrefix drops what stands before a command: "$x =", "$f in", "return".
func withoutPrefix(words []Word) []Word {
	switch {
	case len(words) > 0 && text.List("return throw exit").Has(strings.ToLower(words[0].Source)):
		return words[1:]
	case len(words) > 1 && (words[1].Source == "=" || words[1].Source == "+="):
		return words[2:]
	case len(words) > 1 && words[1].Source == "in" && isVariable(words[0]):
		return words[2:]
	}
	return words
}

func isVariable(word Word) bool { return text.HasAnyPrefix(word.Source, "$", "[") }

const powerShellKeywords = text.List(`if elseif else foreach for while do until switch try catch finally trap
	function filter param begin process end class enum using break continue`)

// complete finds the program of a statement, and reports whether it has one. A bare value becomes "echo VALUE".
func (r *powerShell) complete(call *Call, input []string) bool {
	call.Words = withoutPrefix(call.Words)
	if len(call.Words) == 0 {
		return false
	}
	first := call.Words[0]
	switch {
	case first.Source == "&" || first.Source == ".":
		call.Words = call.Words[1:]
	case strings.IndexByte(`'"@$[({0123456789-!`, first.Source[0]) >= 0:
		call.Words = slices.Insert(call.Words, 0, Word{Value: "echo", Source: "echo"})
	case powerShellKeywords.Has(strings.ToLower(first.Source)):
		return false
	}
	call.input = input
	r.analyse(call, r.depth)
	return len(call.Words) > 0
}
