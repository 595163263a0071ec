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
	"jardim/internal/config"
	"jardim/internal/model/protection"
)

// File is the user's rule file in the config folder.
const File = "ganchos.json"

// MoreFiles is the variable that lists further rule files.
const MoreFiles = "AQA_GANCHOS"

// BuiltIn is the id of the rule that needs no file.
const BuiltIn = "pkill-f"

// KitPattern is the kit's own wording of that rule, which misses --full and -9f.
const KitPattern = `\bpkill\b[^|;&]*\s-f\b`

// builtIn has no message: the hook takes it from the user's language.
func builtIn() *Compiled {
	return Compile(protection.Rule{
		ID:      BuiltIn,
		Pattern: `\bpkill(?: [^ ;&|]+)*? (?:-[0-9aceilnoqvwxA]*f[a-zA-Z0-9]*|--full?)(?:[ ;)]|$)`,
		Examples: protection.Examples{
			Match: []string{"pkill -f servidor", "sudo pkill -9 -f x", "pkill --full x"},
			Pass:  []string{"pkill servidor", "pkill node; tail -f log", "pkill -F app.pid"},
		},
	})
}

// Load returns every rule, those switched off included, and what was wrong with
// the others. A later file replaces an earlier one's rule of the same id: the
// built-in first, then AQA_GANCHOS, then the user's own.
func Load(dirs config.Dirs) ([]*Compiled, []text.Warning) { return load(dirs, nil) }

// LoadFor leaves out the rules that need a word that the call lacks. In the
// hook, building fifty rules costs more than all the judging. For a call that
// has failed, it looks only for the rules about errors.
func LoadFor(dirs config.Dirs, call *Call) ([]*Compiled, []text.Warning) {
	if call.Failure != "" {
		return load(dirs, &need{stage: afterFailure, call: call})
	}
	return load(dirs, &need{stage: beforeCall, call: call})
}

// LoadBrief looks only for the lines that a session starts with.
func LoadBrief(dirs config.Dirs) ([]*Compiled, []text.Warning) {
	return load(dirs, &need{stage: atStart})
}

func load(dirs config.Dirs, only *need) ([]*Compiled, []text.Warning) {
	l := loader{dirs: dirs, need: only, ownFile: dirs.InConfig(File), rules: []*Compiled{builtIn()}}
	for _, path := range filepath.SplitList(os.Getenv(MoreFiles)) {
		l.loadFile(path)
	}
	l.loadFile(l.ownFile)
	return l.rules, l.faults
}

// loader lays rule files over one another.
type loader struct {
	dirs    config.Dirs
	need    *need  // nil to load every rule
	ownFile string // the only one that may be missing
	rules   []*Compiled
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
	found, faults := l.read(path)
	l.faults = append(l.faults, faults...)
	inherited := len(l.rules)
	for _, rule := range found {
		l.add(rule, indexOf(l.rules[:inherited], rule.ID))
	}
}

// read returns the wanted rules of a file.
func (l *loader) read(path string) ([]*Compiled, []text.Warning) {
	info, indexable := l.indexable(path)
	if indexable {
		if f, usable := l.readIndexed(path, info); usable {
			return f.rules, f.faults
		}
	}
	data, err := fsx.Read(path)
	if path == l.ownFile && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, []text.Warning{{File: path, Message: strings.TrimPrefix(err.Error(), path+": ")}}
	}
	if indexable {
		l.saveIndex(path, info, data)
	}
	return parseFile(path, data, l.wants)
}

func (l *loader) warn(path, message string) {
	l.faults = append(l.faults, text.Warning{File: path, Message: message})
}

// wants is true of an entry that may match the call, or that replaces a rule that may.
func (l *loader) wants(entry jsonscan.Value) bool {
	if l.need == nil {
		return true
	}
	o := outlineOf(entry)
	return l.need.mayFire(o) || indexOf(l.rules, o.id.Text()) >= 0
}

// add takes a rule in. namesake is the place of an earlier file's rule with its id, or -1.
func (l *loader) add(rule *Compiled, namesake int) {
	if rule.ID == BuiltIn && rule.Pattern == KitPattern {
		rule.Pattern = builtIn().Pattern
		rule = Compile(rule.Rule)
	}
	onlySwitch := !rule.HasTrigger() && !rule.AtStart
	switch {
	case onlySwitch:
		if namesake >= 0 {
			l.rules[namesake].Off = rule.Off
		}
	case namesake >= 0 && rule.validate() == nil:
		l.rules[namesake] = rule
	default:
		// A broken replacement is added too: it gets reported, and the rule that it meant to replace stays.
		l.rules = append(l.rules, rule)
	}
}

func indexOf(all []*Compiled, id string) int {
	return slices.IndexFunc(all, func(rule *Compiled) bool { return rule.ID == id })
}
