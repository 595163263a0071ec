package session

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

const rulesFile = "regras.md"

// checkRules requires a cited rule, and that each exists. given is the rules' file, its folder, or "".
func (c *checker) checkRules(given string) error {
	ruleID := regexp.MustCompile(`\bR\d+\b`)
	if !slices.ContainsFunc(c.prose, ruleID.MatchString) {
		c.fault(wholeFile, "no rule, such as R3, is cited")
		return nil
	}
	path := c.rulesPath(given)
	data, err := fsx.Read(path)
	if err != nil {
		return fmt.Errorf("cannot check the cited rules: %w; name the file with --regras", err)
	}
	settled := ruleID.FindAllString(text.DecodeProse(data), -1) // those that exist, and then those reported
	for i, line := range c.prose {
		for _, cited := range ruleID.FindAllString(line, -1) {
			if !slices.Contains(settled, cited) {
				c.fault(i+1, "the rule %s is not in %s", cited, path)
				settled = append(settled, cited)
			}
		}
	}
	return nil
}

// rulesPath takes the place given, else the nearest file at or above the answer, else the one here.
func (c *checker) rulesPath(given string) string {
	if given == "" {
		given = cmp.Or(nearestRules(filepath.Dir(c.path)), rulesFile)
	}
	path := fsx.Abs(given)
	if fsx.IsDir(path) {
		return filepath.Join(path, rulesFile)
	}
	return path
}

func nearestRules(dir string) string {
	for {
		if path := filepath.Join(dir, rulesFile); fsx.IsFile(path) {
			return path
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return ""
		}
		dir = parent
	}
}
