package config

import (
	"cmp"
	"fmt"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/say"
)

// languageFile, in the data folder, holds the language that jardim found the user to write in.
const languageFile = "idioma"

// ParseLanguage takes a name such as en or pt-BR.
func ParseLanguage(name string) (say.Language, error) {
	base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(name), "_", "-"), "-")
	if language := say.Language(base); language == say.Portuguese || language == say.English {
		return language, nil
	}
	return "", fmt.Errorf("%q is not a language: use pt or en", name)
}

// Language returns the one that the user chose, or else the one that was found, or else Portuguese.
func Language(dirs Dirs, settings Settings) say.Language {
	return cmp.Or(settings.Language, FoundLanguage(dirs), say.Portuguese)
}

// FoundLanguage returns the one that [RememberLanguage] was given, or "".
func FoundLanguage(dirs Dirs) say.Language {
	content, _ := fsx.Read(dirs.InData(languageFile)) // without it, the next run finds the language again
	language, _ := ParseLanguage(strings.TrimSpace(string(content)))
	return language
}

// RememberLanguage keeps the language of the user's own words, so that it stays the same from run to run.
func RememberLanguage(dirs Dirs, language say.Language) error {
	return fsx.Write(dirs.InData(languageFile), []byte(language+"\n"), fsx.Private)
}
