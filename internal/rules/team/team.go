// Package team reads and writes the file in which a repository shares rules and gates, and says how two versions of it
// differ. It runs nothing from that file.
package team

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/jsonscan"
	"jardim/internal/base/text"
	"jardim/internal/hook/gate"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/rules"
)

// File is the shared file, from a repository's root.
const File = ".jardim/ganchos.json"

const sizeLimit = 1 << 20

// PathIn returns the path of a checkout's shared file.
func PathIn(checkout string) string { return filepath.Join(checkout, filepath.FromSlash(File)) }

// Version is the rules and gates of a shared file. Their folders are from the repository's root.
type Version struct {
	Rules []protection.Rule
	Gates []protection.Gate
}

// Shared is a checkout's file as it is now.
type Shared struct {
	Version
	Digest  string         // "" if there is no file
	Skipped []text.Warning // the entries that cannot act whole
}

// Digest returns what tells one content of a checkout's file from another, or "" if it has none.
func Digest(checkout string) string {
	content, _ := readFile(PathIn(checkout))
	return digestOf(content)
}

// digestOf is the same for every kind of line ending.
func digestOf(content string) string {
	if content == "" {
		return ""
	}
	return text.ID(16, strings.ReplaceAll(content, "\r", ""))
}

func readFile(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err == nil && info.Size() > sizeLimit:
		return "", fmt.Errorf("%s: a shared file may have at most %d MB", path, sizeLimit>>20)
	}
	data, err := fsx.Read(path)
	return text.Characters(data), err
}

// readList returns the content of a checkout's file, once it is known to be a JSON list.
func readList(checkout string) (content string, entries []json.RawMessage, err error) {
	path := PathIn(checkout)
	if err := project.CheckWrite(path); err != nil {
		return "", nil, fmt.Errorf("%s: %w", path, err)
	}
	content, err = readFile(path)
	if err != nil || strings.TrimSpace(content) == "" {
		return content, nil, err
	}
	if !strings.HasPrefix(strings.TrimSpace(content), "[") {
		return "", nil, text.Warning{File: path, Line: 1, Message: "not a JSON list of rules"}
	}
	err = datafile.DecodeJSON(path, content, &entries)
	return content, entries, err
}

// Read returns a checkout's shared file, with each rule checked against its examples.
func Read(checkout string) (Shared, error) {
	content, _, err := readList(checkout)
	if err != nil {
		return Shared{}, err
	}
	shared := Shared{Digest: digestOf(content)}
	line, counted := 1, 0
	s := jsonscan.New([]byte(content))
	s.Array(func() {
		line += strings.Count(content[counted:s.Offset()], "\n")
		counted = s.Offset()
		if err := shared.add(s.Value(), checkout); err != nil {
			message := err.Error() + "; it is skipped"
			shared.Skipped = append(shared.Skipped, text.Warning{File: PathIn(checkout), Line: line, Message: message})
		}
	})
	return shared, nil
}

func (v *Version) add(entry jsonscan.Value, checkout string) error {
	if entry.Get("portao").Present() {
		g, err := readGate(entry, checkout)
		if err != nil {
			return fmt.Errorf("gate %s: %w", entry.Get("portao").Text(), err)
		}
		v.Gates = append(v.Gates, g)
		return nil
	}
	rule, err := rules.Parse(entry)
	if err := cmp.Or(err, v.checkRule(&rule)); err != nil {
		return fmt.Errorf("rule %s: %w", rule.ID, err)
	}
	if !rule.Off {
		v.Rules = append(v.Rules, bare(rule))
	}
	return nil
}

var (
	errHidden  = errors.New("it has a control or an invisible character")
	errOutside = errors.New("its folder must be a path from the repository's root")
)

func (v *Version) checkRule(rule *protection.Rule) error {
	isOutside := func(folder string) bool { return !filepath.IsLocal(folder) }
	switch {
	case rule.ID == "" || strings.HasPrefix(rule.ID, protection.GatePrefix):
		return errors.New("it needs an id of its own")
	case v.rule(rule.ID) != nil:
		return errors.New("an earlier rule has that id")
	case rule.IsOnlySwitch():
		return errors.New("a repository cannot switch a rule on or off")
	case text.HidesText(strings.Join([]string{rule.ID, rule.Message, rule.With, rule.If.Probe}, " ")):
		return errHidden
	case slices.ContainsFunc(rule.Folders, isOutside):
		return errOutside
	}
	return rules.Compile(*rule).Check(nil)
}

func (v *Version) rule(id string) *protection.Rule {
	if at := slices.IndexFunc(v.Rules, func(rule protection.Rule) bool { return rule.ID == id }); at >= 0 {
		return &v.Rules[at]
	}
	return nil
}

// bare leaves out where a rule came from, and the projects that it held in on some machine.
func bare(rule protection.Rule) protection.Rule {
	rule.Origin, rule.Group, rule.Approved, rule.Blamed, rule.File, rule.Line = "", "", "", "", "", 0
	rule.Projects, rule.Learned, rule.Repository = nil, nil, ""
	rule.Tool = rule.ToolOrDefault()
	return rule
}

func readGate(entry jsonscan.Value, checkout string) (g protection.Gate, err error) {
	if err := json.Unmarshal(entry, &g); err != nil {
		return g, err
	}
	g.Project, g.Repository = path.Clean(g.Project), ""
	placed := g
	placed.Project = filepath.Join(checkout, g.Project)
	switch {
	case !filepath.IsLocal(g.Project) || !fsx.Within(fsx.Real(placed.Project), fsx.Real(checkout)):
		return g, errOutside
	case text.HidesText(g.Command):
		return g, errHidden
	}
	return g, gate.Validate(placed)
}
