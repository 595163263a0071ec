package rules

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/agent"
	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/read/shell"
)

// UserOnly is the id of the built-in rule that asks before an agent makes one of the user's decisions.
const UserOnly = "so-o-usuario"

// userOnly has a pattern only to be listed. What it matches is in [Compiled.Decisions].
func userOnly(settings []string) *Compiled {
	rule := Compile(protection.Rule{
		ID: UserOnly, Tool: "Bash|Edit|Write", Pattern: `\bjardim\b`, Action: protection.Ask,
		Examples: protection.Examples{
			Match: []string{"jardim ganchos aprovar ID", "jardim rules off ID", "jardim consultar --sim"},
			Pass:  []string{"jardim ganchos listar", "jardim buscar confiar", "jardim desinstalar --simular"},
		},
	})
	rule.settings = settings
	return rule
}

// Act is a kind of decision.
type Act int

// The kinds that the question to the user tells apart.
const (
	OtherAct Act = iota
	Approving
	Stopping // switching rules off, or lifting them
	Trusting
	Undoing
	Writing // to jardim's settings
)

// Decision is a part of a call that only the user may make.
type Decision struct {
	Act
	// Command is what the user would type, or for Writing the file. Args are the words after the command's name.
	Command string
	Args    []string
	Folder  string
	// Follows is true if an earlier command of the line may change what is decided on.
	Follows bool
}

const rulesCommand = "ganchos rules hooks"

// deciding lists jardim's commands that decide, by all their names.
var deciding = [...]struct {
	parent, names text.List
	act           Act
	// asks is true of a command that decides only with one of agreeing, or with an answer on its standard input.
	asks bool
}{
	{parent: rulesCommand, names: "aprovar approve", act: Approving},
	{parent: rulesCommand, names: "desligar disable off liberar lift", act: Stopping},
	{parent: rulesCommand, names: "rejeitar reject revisar review"},
	{parent: rulesCommand, names: "criar create", asks: true},
	{parent: "portao gate gates", names: "ligar enable on desligar disable off"},
	{parent: "grupos groups", names: "desfazer undo", act: Undoing},
	{names: "desfazer undo", act: Undoing},
	{names: "confiar trust", act: Trusting},
	{names: "revisar review desinstalar uninstall esquecer forget"},
	{names: "consultar consult", asks: true},
}

const (
	agreeing = text.List("--sim --yes --esquecer --forget")
	harmless = text.List("--help -h --simular --dry-run")
)

func (r *Compiled) judgeUserOnly(call *Call) Verdict {
	decisions := r.Decisions(call)
	if len(decisions) == 0 {
		return Verdict{}
	}
	return Verdict{Result: Matched, Text: decisions[0].Command}
}

// Decisions returns the parts of a call that the built-in rule asks about. It returns none for any other rule.
func (r *Compiled) Decisions(call *Call) (all []Decision) {
	if r.settings == nil || call.Failure != "" {
		return nil
	}
	follows := false
	for _, step := range call.Steps() {
		if decision, decides := decisionIn(step); decides {
			decision.Follows = follows
			all = append(all, decision)
		}
		follows = follows || step.MayWrite() && !step.ChangesFolder()
	}
	if file := r.settingWritten(call); file != "" {
		all = append(all, Decision{Act: Writing, Command: file})
	}
	return all
}

func decisionIn(step shell.Call) (decision Decision, decides bool) {
	args, isJardim := step.Jardim()
	if !isJardim || slices.ContainsFunc(args, harmless.Has) {
		return decision, false
	}
	first, afterFirst := cutCommand(args)
	second, afterSecond := cutCommand(afterFirst)
	for _, command := range deciding {
		switch {
		case command.asks && !isAgreed(step, args):
			continue
		case command.parent == "" && command.names.Has(first):
			decision.Args = afterFirst
		case command.parent.Has(first) && command.names.Has(second):
			decision.Args = afterSecond
		default:
			continue
		}
		decision.Act, decision.Folder, decision.Command = command.act, step.Folder, "jardim "+shell.Join(args...)
		return decision, true
	}
	return decision, false
}

// cutCommand takes out the first word that is neither a flag nor a flag's value, as the command line's parser does.
func cutCommand(args []string) (name string, rest []string) {
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			return args[i], slices.Delete(slices.Clone(args), i, i+1)
		}
		if !strings.Contains(args[i], "=") {
			i++
		}
	}
	return "", nil
}

func isAgreed(step shell.Call, args []string) bool {
	agrees := func(arg string) bool {
		flag, _, _ := strings.Cut(arg, "=")
		return agreeing.Has(flag)
	}
	takesAnswer := slices.ContainsFunc(args, func(arg string) bool {
		return text.HasAnyPrefix(arg, "--resposta", "--answer") // its input is a model's answer, and nothing is sent
	})
	return slices.ContainsFunc(args, agrees) || step.HasInput() && !takesAnswer
}

// settingWritten returns one of jardim's settings that the call changes, or "".
func (r *Compiled) settingWritten(call *Call) string {
	var written, removed []string
	if agent.IsEditor(call.Tool) {
		for _, file := range call.Paths {
			written = append(written, call.resolve(file))
		}
	}
	for _, step := range call.Steps() {
		written = append(written, filesIn(step, step.Writes())...)
		removed = append(removed, filesIn(step, step.Removes())...)
	}
	if len(written)+len(removed) == 0 {
		return r.settingInScript(call)
	}
	settings := make([]string, len(r.settings))
	for i, setting := range r.settings {
		settings[i] = fsx.Real(setting)
	}
	overlaps := func(file, setting string) bool { return fsx.Within(file, setting) || fsx.Within(setting, file) }
	return cmp.Or(firstAt(removed, settings, overlaps), firstAt(written, settings, fsx.Within), r.settingInScript(call))
}

// firstAt returns the first file whose real path reaches one of the settings, or "".
func firstAt(files, settings []string, reaches func(file, setting string) bool) string {
	for _, file := range files {
		target := fsx.Real(filepath.FromSlash(file))
		if slices.ContainsFunc(settings, func(setting string) bool { return reaches(target, setting) }) {
			return file
		}
	}
	return ""
}

// filesIn makes a command's files absolute. It knows the variables that lead to the config folder.
func filesIn(step shell.Call, files []string) (absolute []string) {
	for _, file := range files {
		file = os.Expand(file, func(variable string) string {
			name, fallback, _ := strings.Cut(variable, ":-")
			if !text.List("HOME XDG_CONFIG_HOME").Has(name) {
				return "$" + name
			}
			return cmp.Or(os.Getenv(name), strings.Replace(fallback, "$HOME", "~", 1), "~/.config")
		})
		absolute = append(absolute, Resolve(step.Folder, file))
	}
	return absolute
}

// settingInScript returns the config folder if it is named to a program whose files cannot be told, as in python -c.
func (r *Compiled) settingInScript(call *Call) string {
	folder := slashed(r.settings[0])
	isUnclear := func(step shell.Call) bool {
		_, isJardim := step.Jardim()
		isClear := isJardim || shell.OnlyReads(step.Program()) || text.List("cp tee git cd").Has(step.Program())
		return step.MayWrite() && !isClear
	}
	if !strings.Contains(call.Command, "jardim") || !slices.ContainsFunc(call.Steps(), isUnclear) {
		return ""
	}
	for _, content := range call.contents() {
		named := slashed(content.Text)
		if content.File == "" && text.ContainsAny(named, folder, ".config/jardim", "XDG_CONFIG_HOME/jardim") {
			return folder
		}
	}
	return ""
}
