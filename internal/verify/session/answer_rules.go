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

// checkRules requires that the answer cites a rule, and that every cited rule exists. given is the rules file, its
// folder, or "".
func (c *answerChecker) checkRules(given string) error {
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
	known := ruleID.FindAllString(text.DecodeProse(data), -1) // the ids that exist; reported ones are added
	for i, line := range c.prose {
		for _, cited := range ruleID.FindAllString(line, -1) {
			if !slices.Contains(known, cited) {
				c.fault(i+1, "the rule %s is not in %s", cited, path)
				known = append(known, cited)
			}
		}
	}
	return nil
}

// rulesPath returns the given file, else the nearest regras.md at or above the answer, else the current folder's.
func (c *answerChecker) rulesPath(given string) string {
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
