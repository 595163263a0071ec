package rules

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/setup/config"
)

// File is the user's rule file in the config folder.
const File = "ganchos.json"

// MoreFiles is the variable that lists further rule files.
const MoreFiles = "AQA_GANCHOS"

// builtIn has no message: the hook takes it from the user's language.
func builtIn() *Rule {
	return Rule{
		ID:      "pkill-f",
		Pattern: `\bpkill(?: [^ ;&|]+)*? (?:-[0-9aceilnoqvwxA]*f[a-zA-Z0-9]*|--full?)(?:[ ;)]|$)`,
		Examples: Examples{
			Match: []string{"pkill -f servidor", "sudo pkill -9 -f x", "pkill --full x"},
			Pass:  []string{"pkill servidor", "pkill node; tail -f log", "pkill -F app.pid"},
		},
	}.Prepared()
}

// Load returns every rule, those switched off included, and what was wrong with
// the others. A later file replaces an earlier one's rule of the same id: the
// built-in first, then AQA_GANCHOS, then the user's own.
func Load(dirs config.Dirs) ([]*Rule, []text.Warning) { return LoadFor(dirs, nil) }

// LoadFor leaves out the rules that need a word that the call lacks. In the
// hook, building fifty rules costs more than all the judging.
func LoadFor(dirs config.Dirs, call *Call) (all []*Rule, faults []text.Warning) {
	l := loader{call: call, ownFile: dirs.InConfig(File), rules: []*Rule{builtIn()}}
	for _, path := range filepath.SplitList(os.Getenv(MoreFiles)) {
		l.loadFile(path)
	}
	l.loadFile(l.ownFile)
	return l.rules, l.faults
}

// loader lays rule files over one another.
type loader struct {
	call    *Call  // nil to load every rule
	ownFile string // the only one that may be missing
	rules   []*Rule
	faults  []text.Warning
}

func (l *loader) loadFile(path string) {
	if path == "" {
		return
	}
	if strings.HasPrefix(path, "~") {
		path = fsx.Abs(path)
	}
	if !filepath.IsAbs(path) {
		l.warn(path, "ignored: a path in "+MoreFiles+" must be absolute, or a repository could supply rules")
		return
	}
	data, err := fsx.Read(path)
	if path == l.ownFile && errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err != nil {
		l.warn(path, strings.TrimPrefix(err.Error(), path+": "))
		return
	}
	found, faults := parseFile(path, data, l.wants)
	l.faults = append(l.faults, faults...)
	inherited := len(l.rules)
	for _, rule := range found {
		l.add(rule, indexOf(l.rules[:inherited], rule.ID))
	}
}

func (l *loader) warn(path, message string) {
	l.faults = append(l.faults, text.Warning{File: path, Message: message})
}

// wants is true of an entry that may match the call, or that replaces a rule that may.
func (l *loader) wants(entry jsonscan.Value) bool {
	if l.call == nil || l.call.mayMatch(entry.Get("padrao").Text()) {
		return true
	}
	return indexOf(l.rules, entry.Get("id").Text()) >= 0
}

// add takes a rule in. namesake is the place of an earlier file's rule with its id, or -1.
func (l *loader) add(rule *Rule, namesake int) {
	onlySwitch := !rule.HasTrigger() && !rule.AtStart
	switch {
	case onlySwitch:
		if namesake >= 0 {
			l.rules[namesake].Off = rule.Off
		}
	case namesake >= 0 && rule.compile() == nil:
		l.rules[namesake] = rule
	default:
		// A broken replacement is added too: it gets reported, and the rule that it meant to replace stays.
		l.rules = append(l.rules, rule)
	}
}

func indexOf(all []*Rule, id string) int {
	return slices.IndexFunc(all, func(rule *Rule) bool { return rule.ID == id })
}
