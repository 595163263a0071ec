package config

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// check returns the first key whose value is wrong, and why.
func (s *Settings) check() (key string, err error) {
	if _, err := ParseLanguage(string(s.Language)); err != nil && s.Language != "" {
		return "idioma", err
	}
	if err := CheckTop(s.Top); err != nil {
		return "top", err
	}
	if err := CheckThreshold(s.Threshold); err != nil {
		return "limite", err
	}
	if err := checkGlobs(s.Names); err != nil {
		return "nomes", err
	}
	if err := checkGlobs(s.Exclude); err != nil {
		return "excluir", err
	}
	if err := checkGlobs(s.Consult.Withheld); err != nil {
		return "fora", err
	}
	if s.Consult.Scheduled && strings.TrimSpace(s.Consult.Model) == "" {
		return "agendada", errors.New("it needs com, the model to ask")
	}
	return "", nil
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

func checkGlobs(globs []string) error {
	for _, glob := range globs {
		if !doublestar.ValidatePattern(strings.Map(asOrdinary, glob)) {
			return fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return nil
}

// asOrdinary replaces the characters that doublestar takes for syntax, and that are plain text in the user's globs.
func asOrdinary(r rune) rune {
	if strings.ContainsRune("{}!", r) {
		return '_'
	}
	return r
}
