package rules

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/config"
	"jardim/internal/model/protection"
	"jardim/internal/rules/trust"
)

// File is the user's rule file in the config folder.
const File = "ganchos.json"

// MoreFiles is the environment variable that lists more rule files.
const MoreFiles = "AQA_GANCHOS"

// BuiltIn is the id of the built-in rule against pkill -f.
const BuiltIn = "pkill-f"

// KitPattern is the pattern that the kit's rule files use for the built-in rule. It misses --full and -9f, so loading
// replaces it with the built-in pattern.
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

// Load returns the user's rules, including those switched off, and a warning for each bad file or entry. A rule
// replaces one with the same id from an earlier source: the built-in rules, AQA_GANCHOS, then the user's file.
func Load(dirs config.Dirs) ([]*Compiled, []text.Warning) {
	l := newLoader(dirs, nil)
	return l.rules, l.faults
}

// LoadAll is Load, followed by the rules of every trusted repository.
func LoadAll(dirs config.Dirs) ([]*Compiled, []text.Warning) { return load(dirs, nil, nil) }

// LoadFor is LoadAll without the rules whose keywords are not in the call, because compiling fifty rules takes the
// hook longer than matching them. For a failed call it looks only for rules about errors.
func LoadFor(dirs config.Dirs, call *Call) ([]*Compiled, []text.Warning) {
	if call.Failure != "" {
		return load(dirs, &selection{stage: afterFailure, failure: call.Failure}, call.Folders)
	}
	return load(dirs, &selection{
		stage:   beforeCall,
		subject: sync.OnceValue(call.allText),
		code:    sync.OnceValue(call.allCode),
	}, call.Folders)
}

// LoadBrief is LoadAll for the start of a session in a folder: it looks only for rules with inicio.
func LoadBrief(dirs config.Dirs, cwd string) ([]*Compiled, []text.Warning) {
	return load(dirs, &selection{stage: atStart}, func() []string { return []string{cwd} })
}

// LoadFollowing is LoadAll for the rules that depend on what a session has done: those for the end of a turn, and
// those with sem_passar. folders, if given, limits the repositories.
func LoadFollowing(dirs config.Dirs, folders func() []string) ([]*Compiled, []text.Warning) {
	all, faults := load(dirs, &selection{stage: following}, folders)
	return slices.DeleteFunc(all, func(r *Compiled) bool { return r.Off || !r.AtEnd() && r.passes == nil }), faults
}

// load adds to the user's rules those of the trusted repositories that hold some folders, or of all if that is nil.
func load(dirs config.Dirs, only *selection, folders func() []string) ([]*Compiled, []text.Warning) {
	l := newLoader(dirs, only)
	trusted, err := trust.Read(dirs)
	if placed, hasPlace := errors.AsType[text.Warning](err); hasPlace {
		l.faults = append(l.faults, placed)
	} else if err != nil {
		l.warn(dirs.InConfig(trust.File), err.Error())
	}
	if folders == nil {
		trusted = slices.DeleteFunc(trusted, func(repo trust.Repository) bool { return !repo.Holds() })
	} else if len(trusted) > 0 {
		trusted = trusted.In(folders())
	}
	for _, repo := range trusted {
		l.loadRepository(repo)
	}
	return l.rules, l.faults
}

// newLoader returns a loader that has the user's rules.
func newLoader(dirs config.Dirs, only *selection) *loader {
	l := &loader{dirs: dirs, only: only, ownFile: dirs.InConfig(File)}
	more := filepath.SplitList(os.Getenv(MoreFiles))
	for i, path := range more {
		if strings.HasPrefix(path, "~") {
			more[i] = fsx.Abs(path)
		}
	}
	l.rules = []*Compiled{builtIn(), userOnly(append([]string{dirs.Config, l.ownFile}, more...))}
	for _, path := range append(more, l.ownFile) {
		l.loadFile(path)
	}
	return l
}

// loadRepository adds a repository's trusted rules. They replace no rule and switch none, whatever their ids.
func (l *loader) loadRepository(repo trust.Repository) {
	alone := loader{dirs: l.dirs, only: l.only}
	found, faults := alone.read(repo.CopyFile(l.dirs))
	l.faults = append(l.faults, faults...)
	for _, rule := range found {
		rule.Repository, rule.Projects = repo.Path, FoldersIn(repo.Path, &rule.Rule)
		rule.Off = slices.Contains(repo.Off, rule.ID)
		l.rules = append(l.rules, rule)
	}
}

// loader merges rule files.
type loader struct {
	dirs    config.Dirs
	only    *selection // nil to load every rule
	ownFile string     // the user's file, which alone may be missing
	rules   []*Compiled
	faults  []text.Warning
}

func (l *loader) loadFile(path string) {
	if path == "" {
		return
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

// wants reports whether an entry may fire now, or has the id of a rule that is already loaded.
func (l *loader) wants(entry jsonscan.Value) bool {
	if l.only == nil {
		return true
	}
	o := outlineOf(entry)
	return l.only.mayFire(o) || indexOf(l.rules, o.id.Text()) >= 0
}

// add adds a rule, or applies it to an earlier file's rule with the same id. sameID is that rule's index, or -1.
func (l *loader) add(rule *Compiled, sameID int) {
	if rule.ID == BuiltIn && rule.Pattern == KitPattern {
		rule.Pattern = builtIn().Pattern
		rule = Compile(rule.Rule)
	}
	switch {
	case rule.IsOnlySwitch():
		if sameID >= 0 {
			l.rules[sameID].Off = rule.Off
		}
	case sameID >= 0 && rule.validate() == nil:
		l.rules[sameID] = rule
	default:
		// A broken replacement is appended too, so that it gets reported and the earlier rule still applies.
		l.rules = append(l.rules, rule)
	}
}

func indexOf(all []*Compiled, id string) int {
	return slices.IndexFunc(all, func(rule *Compiled) bool { return rule.ID == id })
}
