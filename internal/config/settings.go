package config

import (
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
	"jardim/internal/base/text"
)

// File is the name of the settings file in the config folder.
const File = "config.toml"

// Settings is config.toml.
type Settings struct {
	Roots     []string          `toml:"raizes"`
	Names     []string          `toml:"nomes"`
	Exclude   []string          `toml:"excluir"`
	Reports   string            `toml:"pasta"`
	Language  say.Language      `toml:"idioma"` // "" unless the user chose one
	Top       int               `toml:"top"`
	Threshold float64           `toml:"limite"`
	Aliases   map[string]string `toml:"apelidos"`
	Wrappers  []string          `toml:"envoltorios"`
	// Background says that the end of a session starts a run.
	Background bool `toml:"segundo_plano"`
	// Moved says where each old folder is now, or with "" that it is gone for good.
	Moved map[string]string `toml:"movidas"`
	// Sections replaces the required sections of an answer profile.
	Sections map[string][]string `toml:"secoes"`
	Consult  Consult             `toml:"consulta"`
}

// Consult is how the user's own model is asked.
type Consult struct {
	Model     string   `toml:"com"`      // an agent's name, or a command line
	Withheld  []string `toml:"fora"`     // the projects that are never sent
	Scheduled bool     `toml:"agendada"` // the schedule asks too
	// Messages lets the schedule also send the user's messages, instruction lines, and calls that worked.
	Messages bool `toml:"mensagens"`
}

// Defaults of the settings.
const (
	DefaultTop       = 10
	DefaultThreshold = 0.28
)

// Load reads config.toml. A missing file gives the defaults, and so does a faulty one, with the error.
func Load(dirs Dirs) (Settings, error) {
	defaults := Settings{Top: DefaultTop, Threshold: DefaultThreshold, Background: true}
	file := dirs.InConfig(File)
	if _, err := os.Stat(file); os.IsNotExist(err) {
		return defaults, nil
	}
	data, err := fsx.Read(file)
	if err != nil {
		return defaults, err
	}
	content := text.Decode(data)
	settings := defaults
	if err := datafile.DecodeTOML(file, content, &settings); err != nil {
		return defaults, datafile.BlameEncoding(err, file, data)
	}
	if key, err := settings.check(); err != nil {
		return defaults, text.Warning{File: file, Line: lineOfKey(content, key), Message: key + ": " + err.Error()}
	}
	settings.normalise(dirs.Home)
	return settings, nil
}

// Warnings names the characters that could not be decoded in the settings and in the user's lists.
func Warnings(dirs Dirs) []text.Warning {
	var all []text.Warning
	for _, name := range []string{File, DecisionsFile, GatesFile, RejectionsFile} {
		file := dirs.InConfig(name)
		data, _ := fsx.Read(file) // the file's own reader reports an error
		all = append(all, text.EncodingWarnings(file, data, text.Decode(data))...)
	}
	return all
}

// normalise makes the paths absolute and the language's name canonical.
func (s *Settings) normalise(home string) {
	s.Language, _ = ParseLanguage(string(s.Language))
	for i, root := range s.Roots {
		s.Roots[i] = fromHome(home, root)
	}
	s.Reports = fromHome(home, s.Reports)
	written := s.Moved
	if len(written) > 0 {
		s.Moved = map[string]string{}
	}
	for old, now := range written {
		s.Moved[cleanFolder(home, old)] = cleanFolder(home, now)
	}
}

// FromHome returns the folder that a setting names.
func (d Dirs) FromHome(dir string) string { return fromHome(d.Home, dir) }

// fromHome resolves a relative path against the home folder, so that it does not depend on the current one.
func fromHome(home, dir string) string {
	if dir == "" || filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(home, strings.TrimPrefix(dir, "~"))
}

// cleanFolder leaves alone a path of another system, which a restored store may hold.
func cleanFolder(home, dir string) string {
	if strings.HasPrefix(dir, "/") || strings.HasPrefix(dir[min(1, len(dir)):], `:\`) {
		return strings.TrimRight(dir, `/\`)
	}
	return fromHome(home, dir)
}

func lineOfKey(content, key string) int {
	for i, line := range strings.Split(content, "\n") {
		if name, _, _ := strings.Cut(line, "="); strings.Trim(name, " \t\"'") == key {
			return i + 1
		}
	}
	return 0
}
