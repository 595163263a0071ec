package team

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/read/redact"
	"jardim/internal/rules"
)

// Export turns the user's rules and gates into a repository's, with nothing of other projects or of this machine.
type Export struct {
	Version
	Repository string // its main checkout
	Home       string
}

// AddRule refuses a rule that does not hold in the repository, or that cannot be written without this machine.
func (e *Export) AddRule(own *rules.Compiled) error {
	folders, holds := e.foldersOf(own)
	if !holds {
		return fmt.Errorf("%s is a rule of other projects, and not of %s", own.ID, e.Repository)
	}
	rule := bare(own.Rule)
	rule.Folders = folders
	rule.Message = fromRoot(withoutOrigin(rule.Message), e.Repository)
	if rule.Tool != protection.ShellTool { // a command may name the path from any folder
		rule.Pattern, rule.Except = e.patternFromRoot(rule.Pattern), e.patternFromRoot(rule.Except)
	}
	rule.If.Probe = fromRoot(rule.If.Probe, e.Repository)
	isPrivate := func(s string) bool { return e.checkText(s, own.Projects) != nil }
	for _, examples := range []*[]string{&rule.Examples.Match, &rule.Examples.Pass} {
		*examples = slices.Clone(*examples)
		for i, example := range *examples {
			(*examples)[i] = strings.ReplaceAll(example, filepath.ToSlash(e.Repository)+"/", "")
		}
		*examples = slices.DeleteFunc(*examples, isPrivate)
	}
	err := e.checkRule(&rule)
	for _, written := range append(rule.Terms(), rule.Message) {
		err = cmp.Or(e.checkText(written, own.Projects), err)
	}
	if err != nil {
		return fmt.Errorf("%s cannot be shared: %w; edit it in %s:%d", own.ID, err, own.File, own.Line)
	}
	e.Rules = append(e.Rules, rule)
	return nil
}

// foldersOf returns the folders of the repository that a rule is limited to, or none if it holds in all of it.
func (e *Export) foldersOf(own *rules.Compiled) (folders []string, holds bool) {
	if own.InScope(e.Repository) {
		return nil, true
	}
	for _, folder := range own.Projects {
		if inside, isInside := e.inside(fsx.Real(fsx.Abs(folder))); isInside && strings.ContainsAny(folder, `/\`) {
			folders = append(folders, inside)
		}
	}
	slices.Sort(folders)
	return folders, folders != nil
}

func (e *Export) inside(folder string) (fromRoot string, isInside bool) {
	fromRoot, err := filepath.Rel(e.Repository, folder)
	return filepath.ToSlash(fromRoot), err == nil && filepath.IsLocal(fromRoot)
}

// AddGate takes a gate only if it is on for the repository or for a folder of it.
func (e *Export) AddGate(g protection.Gate) error {
	folder, isInside := e.inside(g.Project)
	if !isInside || g.Repository != "" {
		return nil
	}
	g.Command = fromRoot(g.Command, g.Project) // it runs in the gate's own folder
	g.Project = folder
	if err := e.checkText(g.Command+" "+strings.Join(g.Paths, " "), nil); err != nil {
		return fmt.Errorf("the gate %s cannot be shared: %w", g.Kind, err)
	}
	e.Gates = append(e.Gates, g)
	return nil
}

// withoutOrigin cuts from a message the note on which project it was learned in.
func withoutOrigin(message string) string {
	for _, opening := range []string{" (Aprendido em ", " (Learned in "} {
		if strings.HasSuffix(message, ")") {
			message, _, _ = strings.Cut(message, opening)
		}
	}
	return message
}

// fromRoot writes a folder's paths from that folder, with a "./" so that a script still runs.
func fromRoot(s, folder string) string {
	return strings.ReplaceAll(s, filepath.ToSlash(folder)+"/", "./")
}

// patternFromRoot replaces the repository's path where a pattern starts with it, however that path is escaped.
func (e *Export) patternFromRoot(pattern string) string {
	root := `(?:\^|\A)`
	for _, c := range filepath.ToSlash(e.Repository) + "/" {
		root += `\\?` + regexp.QuoteMeta(string(c))
	}
	return regexp.MustCompile(root).ReplaceAllLiteralString(pattern, "^")
}

// checkText refuses a secret, and a path of this machine: the home, the repository or one of a rule's other projects.
func (e *Export) checkText(s string, projects []string) error {
	if redact.HasSecret(s) {
		return errors.New("it holds what looks like a secret")
	}
	plain := strings.ReplaceAll(s, `\`, "") // a pattern has its dots escaped
	for _, folder := range append([]string{e.Repository, e.Home}, projects...) {
		if len(folder) <= 1 || !filepath.IsAbs(folder) {
			continue
		}
		isNamed := text.HasWord(s, folder, text.IsWordByte) ||
			text.HasWord(plain, filepath.ToSlash(folder), text.IsWordByte)
		if isNamed {
			return fmt.Errorf("it names %s, a folder of this machine", folder)
		}
	}
	return nil
}
