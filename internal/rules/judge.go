package rules

import (
	"fmt"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/read/shell"
	"jardim/internal/rules/pattern"
)

// Call is a tool call to judge.
type Call struct {
	Tool    string
	Cwd     string
	Command string
	Paths   []string

	line     shell.Line
	views    [2][]view // normalised, verbatim
	haystack string    // all the text that a pattern could meet
}

// NewCommand parses a shell call once, for any number of rules.
func NewCommand(command, cwd string, wrappers []string) *Call {
	command = text.NFC(command)
	return &Call{Tool: "Bash", Cwd: cwd, Command: command, line: shell.Parse(command, wrappers...)}
}

// Runs returns each simple command as patterns see it.
func (c *Call) Runs() []string {
	var all []string
	for _, v := range c.rendered(false) {
		for _, call := range v.calls {
			all = append(all, v.text[call.start:call.end])
		}
	}
	return all
}

func (c *Call) rendered(verbatim bool) []view {
	views := &c.views[0]
	if verbatim {
		views = &c.views[1]
	}
	for _, script := range c.line[len(*views):] {
		*views = append(*views, newView(script, verbatim))
	}
	return *views
}

// mayMatch is false only if a pattern cannot match the call.
func (c *Call) mayMatch(source string) bool {
	if c.haystack == "" {
		for _, v := range c.rendered(false) {
			c.haystack += v.text + "\n"
		}
		for _, path := range c.Paths {
			c.haystack += path + "\n" + strings.ReplaceAll(c.Cwd+"/"+path, `\`, "/") + "\n"
		}
	}
	return needsVerbatim(source) || !text.IsASCII(source) || strings.Contains(source, "\b") || pattern.Possible(source, c.haystack)
}

// needsVerbatim is true of a pattern that speaks of quotes or of a program's folder.
func needsVerbatim(source string) bool { return text.ContainsAny(source, `"`, "'", "bin/") }

// Result is how a rule relates to a call.
type Result int

// The results.
const (
	Unrelated Result = iota
	Excepted
	OutOfScope
	Matched
)

// Verdict is a result and the text that matched.
type Verdict struct {
	Result Result
	Text   string
}

// Judge matches one rule. An error is the rule's fault, and means no match.
func (r *Rule) Judge(call *Call) (Verdict, error) {
	if !r.watches(call.Tool) {
		return Verdict{}, nil
	}
	subject := call.Command
	matched, err := r.inCommand(call)
	for _, path := range call.Paths {
		if matched != "" || err != nil {
			break
		}
		matched, err = r.inPath(path, call.Cwd)
	}
	if err != nil {
		return Verdict{}, fmt.Errorf("padrao: %w", err)
	}
	if matched == "" {
		return Verdict{}, nil
	}
	if r.except != nil && subject != "" {
		if found, err := r.except.Find(subject, 1); err != nil {
			return Verdict{}, fmt.Errorf("exceto: %w", err)
		} else if len(found) > 0 {
			return Verdict{Excepted, matched}, nil
		}
	}
	if !r.InScope(call.Cwd) {
		return Verdict{OutOfScope, matched}, nil
	}
	return Verdict{Matched, matched}, nil
}

// Matches is Judge for callers that treat a broken rule as no match.
func (r *Rule) Matches(call *Call) bool {
	verdict, _ := r.Judge(call)
	return verdict.Result == Matched
}

// inPath tries a path as given, absolute and relative, since clients differ in which they send.
func (r *Rule) inPath(path, cwd string) (string, error) {
	slashed, root := text.NFC(strings.ReplaceAll(path, `\`, "/")), strings.ReplaceAll(cwd, `\`, "/")+"/"
	forms := []string{path, slashed}
	if cwd != "" && !strings.HasPrefix(slashed, "/") && !strings.Contains(slashed, ":/") {
		forms = append(forms, root+slashed)
	} else if cwd != "" {
		forms = append(forms, strings.TrimPrefix(slashed, root))
	}
	matched := ""
	for _, form := range slices.Compact(forms) {
		found, err := r.pattern.Find(form, 1)
		if err != nil {
			return "", err
		}
		if len(found) > 0 {
			matched = path
		}
	}
	for i := 0; matched != "" && r.except != nil && i < len(forms); i++ {
		if found, err := r.except.Find(forms[i], 1); err != nil || len(found) > 0 {
			return "", err
		}
	}
	return matched, nil
}

func (r *Rule) inCommand(call *Call) (string, error) {
	views := call.rendered(false)
	for _, verbatim := range [...]bool{false, true} {
		if verbatim {
			if !needsVerbatim(r.Pattern) {
				break
			}
			views = call.rendered(true)
		}
		for _, v := range views {
			if !r.pattern.MayMatch(v.text) {
				continue
			}
			for _, window := range r.windows(v) {
				matches, err := r.pattern.Find(v.text[window[0]:window[1]], -1)
				if err != nil {
					return "", err
				}
				for _, m := range matches {
					if start, end := window[0]+m[0], window[0]+m[1]; r.wouldRun(v, start, end, r.looksAhead() && m[0] == m[1]) {
						return strings.Trim(v.text[start:max(end, min(window[1], start+1))], " ;&|("), nil
					}
				}
			}
		}
	}
	return "", nil
}

// looksAhead is true of a pattern that asks about the rest of the line.
func (r *Rule) looksAhead() bool {
	return text.ContainsAny(r.Pattern, "(?!.", "(?![^", `(?![\s\S]`, "(?=.")
}

const maxWindows = 200

// windows are the parts of a view to search. The whole line serves patterns
// that span operators. Each command alone gives $ its meaning, and a start at
// each program gives ^ its meaning behind sudo or env.
func (r *Rule) windows(v view) [][2]int {
	all := [][2]int{{0, len(v.text)}}
	anchored := strings.Contains(strings.ReplaceAll(r.Pattern, "[^", ""), "^") && !strings.Contains(r.Pattern, "^(?!") || strings.Contains(r.Pattern, `\A`)
	// Cutting the text would also cut what a lookaround needs to see.
	cutEnd, cutStart := !r.looksAhead(), !strings.Contains(r.Pattern, "^(?!") && !text.ContainsAny(r.Pattern, "(?<!", "(?<=")
	for _, call := range v.calls {
		starts := []int{0}
		if cutStart || anchored {
			starts[0] = call.start
		}
		for _, word := range call.words {
			if anchored && word.role == program && word.start > call.start {
				starts = append(starts, word.start)
			}
		}
		for _, start := range starts {
			if cutEnd && (start > 0 || len(all) < maxWindows) {
				all = append(all, [2]int{start, call.end})
			}
			if anchored && start > 0 && len(all) < maxWindows {
				all = append(all, [2]int{start, len(v.text)})
			}
		}
	}
	return slices.Compact(all)
}

// wouldRun decides whether a match is about something that runs.
func (r *Rule) wouldRun(v view, start, end int, empty bool) bool {
	var first, last *viewCall
	coversProgram := false
	for i := range v.calls {
		call := &v.calls[i]
		for _, word := range call.words {
			if word.role == program && word.name >= start && (word.end <= end || empty && word.start == start || word.name < end && isVariant(v.text[end:word.end]) && strings.HasSuffix(r.Pattern, `\b`)) {
				coversProgram, last = true, call
			}
		}
		if first == nil && call.end > start && (call.start < end || empty) {
			first = call
		}
	}
	switch {
	case first == nil:
		return false
	case !coversProgram:
		return end <= first.end+len(" && ") && restsOnArgument(v, first, start, end)
	case last == first:
		return true
	}
	// "pkill.*-f" must not borrow its -f from the next command, unless the pattern is about both.
	source := r.Pattern
	for _, anchor := range [...]string{"[;&|(]", "[;&|]", "[^;&|]", "[^|;&]", "[^|&;]"} {
		source = strings.ReplaceAll(source, anchor, "")
	}
	return strings.Contains(source, last.program) || text.ContainsAny(source, "&", ";", `\|`, "[|") || end <= last.words[0].end+1 && v.text[end-1] != ' ' && len(last.words) == 1
}

// isVariant accepts what follows a program's name in mkfs.ext4 or python3.12.
func isVariant(suffix string) bool {
	return strings.HasPrefix(suffix, ".") && !slices.Contains([]string{".sh", ".py", ".js"}, suffix) || strings.Trim(suffix, "0123456789.") == ""
}

// restsOnArgument judges a match that covers no program. It counts if it is an
// option, a path or a word of its own, and not a program's name used as an operand.
func restsOnArgument(v view, call *viewCall, start, end int) bool {
	for start < end-1 && strings.ContainsRune(" ;&|(", rune(v.text[start])) {
		start++
	}
	at := slices.IndexFunc(call.words, func(w viewWord) bool { return w.end > start })
	if at < 0 {
		return false
	}
	word := call.words[at]
	name := v.text[max(start, word.name):word.end]
	switch {
	case word.role != argument:
		return word.role == target || word.role == program && start < word.name // the program's folder
	case !strings.ContainsAny(v.text[start:start+1], "-.~$=") && shell.IsKnownProgram(name):
		// git rm and npm test are subcommands, whatever else they name.
		return shell.MultiTools.Has(call.program) && at > 0 && call.words[at-1].role == program
	case strings.HasSuffix(name, ".sh") && v.text[start] != '.', !strings.ContainsAny(v.text[word.start:word.end], "-./=*$") && end > word.end:
		return !shell.OnlyReads(call.program) && call.program != "git" || call.program == "git" && at == 1
	}
	return true
}
