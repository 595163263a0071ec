package config

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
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
	Language  string            `toml:"idioma"`
	Top       int               `toml:"top"`
	Threshold float64           `toml:"limite"`
	Aliases   map[string]string `toml:"apelidos"`
	Wrappers  []string          `toml:"envoltorios"`
	// Sections replaces the required sections of an answer profile.
	Sections map[string][]string `toml:"secoes"`
}

// Defaults of the settings.
const (
	DefaultLanguage  = "pt"
	DefaultTop       = 10
	DefaultThreshold = 0.28
)

// Load reads config.toml; a missing file gives the defaults.
func Load(dirs Dirs) (Settings, error) {
	settings := Settings{Language: DefaultLanguage, Top: DefaultTop, Threshold: DefaultThreshold}
	file := dirs.InConfig(File)
	if _, err := os.Stat(file); os.IsNotExist(err) {
		return settings, nil
	}
	data, err := fsx.Read(file)
	if err != nil {
		return settings, err
	}
	content, defaults := text.Decode(data), settings
	if err := datafile.DecodeTOML(file, content, &settings); err != nil {
		return defaults, err
	}
	if key, err := settings.normalise(dirs.Home); err != nil {
		return defaults, text.Warning{File: file, Line: lineOfKey(content, key), Message: key + ": " + err.Error()}
	}
	return settings, nil
}

func (s *Settings) normalise(home string) (key string, err error) {
	if s.Language, err = ParseLanguage(s.Language); err != nil {
		return "idioma", err
	}
	if err := CheckTop(s.Top); err != nil {
		return "top", err
	}
	if err := CheckThreshold(s.Threshold); err != nil {
		return "limite", err
	}
	for key, globs := range map[string][]string{"nomes": s.Names, "excluir": s.Exclude} {
		for _, glob := range globs {
			if _, err := path.Match(glob, ""); err != nil {
				return key, fmt.Errorf("%q is not a valid glob", glob)
			}
		}
	}
	// A relative path would change its meaning with the folder that jardim runs in.
	fromHome := func(dir string) string {
		if dir != "" && !filepath.IsAbs(dir) {
			return filepath.Join(home, strings.TrimPrefix(dir, "~"))
		}
		return dir
	}
	for i, root := range s.Roots {
		s.Roots[i] = fromHome(root)
	}
	s.Reports = fromHome(s.Reports)
	return "", nil
}

// ParseLanguage returns "pt" or "en".
func ParseLanguage(name string) (string, error) {
	base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "-")
	if base != "pt" && base != "en" {
		return "", fmt.Errorf("%q is not a language: use pt or en", name)
	}
	return base, nil
}

// CheckTop validates the number of candidates shown.
func CheckTop(top int) error {
	if top < 1 {
		return fmt.Errorf("%d is too low: use 1 or more", top)
	}
	return nil
}

// CheckThreshold validates the similarity at which lessons join.
func CheckThreshold(threshold float64) error {
	if threshold > 0 && threshold <= 1 {
		return nil
	}
	return fmt.Errorf("%v is out of range: use a similarity above 0 and up to 1", threshold)
}

func lineOfKey(content, key string) int {
	for i, line := range strings.Split(content, "\n") {
		if name, _, _ := strings.Cut(line, "="); strings.Trim(name, " \t\"'") == key {
			return i + 1
		}
	}
	return 0
}
