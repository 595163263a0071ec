package propose

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/text"
	"jardim/internal/model/group"
	"jardim/internal/model/protection"
	"jardim/internal/model/record"
	"jardim/internal/read/shell"
)

// The traps whose errors name the word at fault.
const (
	unknownWord  = "subcomando-inexistente"
	pythonModule = "modulo-python-ausente"
	nodeModule   = "modulo-node-ausente"
)

// refusalOf drafts the narrowest rule against a failure that names its cause. fields are those of a tool's input.
func (p Proposer) refusalOf(r *record.Record, g *group.Group, fields string) (f refusal, isRefused bool) {
	switch {
	case r.Command == "":
		f.Rule = refusedField(r, fields)
	case namedWord(r) != "": // the word also tells which command of a line failed
		for _, call := range shell.ParseFor(r.Tool, cmp.Or(r.Culprit, r.Command)).Calls() {
			if f.Blamed == "" {
				f.Rule = refusedWord(r, call.Argv())
			}
		}
	case r.Culprit == "":
	case r.Trap == pythonModule, r.Trap == nodeModule:
		f.Rule = refusedModule(r)
	case r.Trap == missingProgram, g.Named && g.Trap.ID == r.Trap && g.Trap.Rule != nil && g.Trap.Rule.With != "":
		f.Rule, f.onlyRewrites = p.refusedProgram(r, g), true
	}
	if f.Blamed == "" {
		return f, false
	}
	f.Message = p.Language.T("message.refused", formOf(f.Rule), text.Cut(text.Line(r.Problem), causeLimit))
	if r.Retry != "" {
		if said := p.retryAdvice(g, r); !said.isEmpty() && len(said.projects) == 0 {
			f.Message += " " + said.message
		}
	}
	return f, true
}

// unknownLetter matches getopt's refusal, which the catalogue may file under a narrower trap than unknownWord.
var unknownLetter = regexp.MustCompile(`(?:illegal|invalid) option -- '?(\w)\b`)

// namedWord returns the option, subcommand or field that a command's error calls unknown, or "".
func namedWord(r *record.Record) string {
	if _, named, _ := strings.Cut(r.Subject, " "); r.Trap == unknownWord {
		return named
	}
	if !strings.Contains(r.Problem, "option -- ") {
		return ""
	}
	return captured(unknownLetter, r.Problem)
}

var lowerWord = regexp.MustCompile(`^[a-z][a-z0-9:-]*$`)

// refusedWord is the rule against an option, a subcommand, or a field in an option's list, that a program lacks.
func refusedWord(r *record.Record, argv []string) protection.Rule {
	named := namedWord(r)
	if len(argv) < 2 || isOwnProgram(argv[0], r.Project) {
		return protection.Rule{}
	}
	head, problem := headOf(argv), strings.ToLower(r.Problem)
	for i := 1; i < len(argv) && argv[i] != "--"; i++ {
		name, _, _ := strings.Cut(argv[i], "=")
		switch {
		case isOption(name) && refusedOption(name, named, r.Problem) != "":
			return optionForm(head[:min(i, len(head))], name).refused(refusedOption(name, named, r.Problem))
		case i < len(head) && strings.EqualFold(name, named) && strings.Contains(problem, "command"):
			return form{head: head[:i+1]}.refused(name)
		case isOption(argv[i-1]) && strings.Contains(problem, "field") && itemOf(argv[i], named) != "":
			return refusedItem(form{head: head, options: argv[i-1 : i]}, itemOf(argv[i], named))
		}
	}
	return protection.Rule{}
}

// isOwnProgram is true of a project's own program, which may gain any word at any moment.
func isOwnProgram(program, project string) bool {
	return strings.Contains(program, "/") || program == project
}

// optionForm keeps an option of git and the like next to the program. After a subcommand it is another option.
func optionForm(head []string, option string) form {
	if len(head) == 1 && shell.MultiTools.Has(head[0]) {
		return form{head: []string{head[0], option}}
	}
	return form{head: head, options: []string{option}}
}

// itemOf returns a name as a comma-separated list spells it, or "".
func itemOf(list, name string) string {
	for item := range strings.SplitSeq(list, ",") {
		if strings.EqualFold(item, name) {
			return item
		}
	}
	return ""
}

// headOf returns a program with the words that may be its subcommands.
func headOf(argv []string) []string {
	most := 3
	switch {
	case shell.OnlyReads(argv[0]), shell.FileTools.Has(argv[0]):
		most = 1
	case argv[0] == "git" && !text.List("stash remote worktree submodule").Has(argv[1]):
		most = 2
	}
	size := 1
	for size < min(most, len(argv)) && lowerWord.MatchString(argv[size]) {
		size++
	}
	return argv[:size]
}

// refusedOption returns the option that an error names, or the letter that it names of a bundle such as -oP, or "".
func refusedOption(option, named, problem string) string {
	named = strings.TrimLeft(named, "-")
	candidates := []string{option}
	if len(named) == 1 && option[1] != '-' {
		for _, letter := range option[1:] {
			candidates = append(candidates, "-"+string(letter))
		}
	}
	for _, word := range candidates {
		if shell.IsPlain(option) && strings.EqualFold(strings.TrimLeft(word, "-"), named) && blames(problem, word) {
			return word
		}
	}
	return ""
}

func (f form) refused(word string) protection.Rule {
	rule := f.draft(advice{}).Rule
	rule.Blamed = word
	return rule
}

func refusedItem(f form, item string) protection.Rule {
	rule := f.refused(item)
	rule.ID = slug(strings.Join(f.head, " ")) + "-" + slug(item)
	rule.Pattern = strings.TrimSuffix(rule.Pattern, shell.NameEnd) +
		`[\s=](?:\S*,)?` + regexp.QuoteMeta(item) + `(?:[\s,;)]|$)`
	rule.Examples.Match = []string{f.String() + " " + item}
	return rule
}

// otherEnvironment matches a command that may bring a module, or find it elsewhere.
const otherEnvironment = `\b(?:activate|install|run|exec|ImportError)\b|sys\.path|PATH=|VIRTUAL_ENV|/python`

var moduleName = regexp.MustCompile(`^@?\w[\w./-]*$`)

// refusedModule is the rule against a command that names a missing module. Its condition ends it once the module is
// installed.
func refusedModule(r *record.Record) protection.Rule {
	argv := argvOf(r.Culprit)
	at := strings.Index(strings.ToLower(r.Problem), "'"+strings.ToLower(r.Subject))
	module := r.Subject
	if at >= 0 && text.IsASCII(r.Problem) {
		module = r.Problem[at+1 : at+1+len(module)] // in its own case
	}
	if len(argv) == 0 || !moduleName.MatchString(module) || !text.List("python python3 node").Has(argv[0]) {
		return protection.Rule{}
	}
	program, quoted := argv[0], regexp.QuoteMeta(module)
	rule := protection.Rule{
		ID: slug(program + " " + module), Tool: protection.ShellTool, Pattern: shell.PatternOf(program),
		Except: otherEnvironment, Blamed: module,
	}
	if r.Trap == nodeModule {
		rule.Content = `(?:require\(|from |import\()["']` + quoted + `["']`
		rule.Examples.Match = []string{`$ node -e "require('` + module + `')"`}
		parts := strings.Split(module, "/")
		installed := "node_modules/" + strings.Join(parts[:min(len(parts), 1+strings.Count(parts[0], "@"))], "/")
		rule.If.Missing = []string{installed, "*/" + installed, "*/*/" + installed}
		return rule
	}
	rule.If.Probe = program + ` -c "import importlib.util as u, sys; sys.exit(not u.find_spec('` + module + `'))"`
	if slices.Contains(argv, "-m") {
		rule.Pattern = form{head: []string{program, "-m", module}}.refused(module).Pattern
		rule.Examples.Match = []string{program + " -m " + module}
		return rule
	}
	rule.Content = `\b(?:import (?:[\w.]+, *)*|from )` + quoted + `\b`
	rule.Examples.Match = []string{"$ " + program + " -c 'import " + module + "'"}
	return rule
}

func (p Proposer) refusedProgram(r *record.Record, g *group.Group) protection.Rule {
	argv := argvOf(r.Culprit)
	if len(argv) == 0 || !blames(r.Problem, argv[0]) {
		return protection.Rule{}
	}
	rule := missingProgramRule(argv[0], advice{}).Rule
	if known := p.trapRule(g); r.Trap != missingProgram {
		rule = known[0].Rule
	}
	rule.Blamed = argv[0]
	return rule
}

var (
	// unknownField matches an error about a field that a tool does not take.
	unknownField = regexp.MustCompile(`(?i)(?:unknown|unexpected|unrecognized|unsupported) (?:keyword )?` +
		"(?:field|parameter|argument|property|key)(?:s|\\(s\\))?(?: in object)?:? ['\"`]?([\\w-]+)" +
		`|'(\w+)' was unexpected`)
	// unknownValue matches an error about a name that a tool does not know. A value with digits is most often an id.
	unknownValue = regexp.MustCompile(
		"(?i)(?:unknown|unrecognized|unsupported|invalid) [a-z_ ]{2,20}?" +
			"(?:: ['\"`]?| ['\"`])([a-z_:-]+)(?:['\"`<\\s,]|\\.?$)" +
			`|type '([a-z_:-]+)' not found` +
			`|(?:cannot be|not allowed|not supported).*\w: "([^"\s\d/]+)"`)
)

// fieldErrorWords rule out most errors before the patterns, which are slow.
var fieldErrorWords = []string{
	"unknown", "unexpected", "unrecognized", "unsupported", "invalid", "' not found", "cannot be", "not allowed",
	"not supported",
}

// refusedField is the rule against a field, or a field's value, that a tool refused.
func refusedField(r *record.Record, fields string) protection.Rule {
	if !text.ContainsAny(text.LowerASCII(r.Output), fieldErrorWords...) {
		return protection.Rule{}
	}
	rule := protection.Rule{Tool: r.Tool}
	name, value := captured(unknownField, r.Output), captured(unknownValue, r.Output)
	if name != "" && (fields == "" || strings.Contains(" "+fields, " "+name+"=")) {
		rule.ID, rule.Field, rule.Blamed, rule.Pattern = shortName(r.Tool)+"-"+shortName(name), name, name, "."
		rule.Examples.Match = []string{"…"}
		return rule
	}
	for entry := range strings.FieldsSeq(fields) {
		field, _, _ := strings.Cut(entry, "=")
		if value != "" && entry == record.FieldOf(field, value) {
			rule.ID, rule.Field, rule.Blamed = shortName(r.Tool)+"-"+shortName(field+" "+value), field, value
			rule.Pattern = "^" + regexp.QuoteMeta(value) + "$"
			rule.Examples.Match = []string{value}
		}
	}
	return rule
}

// captured returns the group that took part in a pattern's first match, or "".
func captured(pattern *regexp.Regexp, s string) string {
	if groups := pattern.FindStringSubmatch(s); groups != nil {
		return strings.Join(groups[1:], "")
	}
	return ""
}
