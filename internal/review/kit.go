package review

import "strings"

// ReplaceKit reports whether jardim may take the place of the kit's hook, and if so imports its rules.
// Unless agreed is set, it asks: only a person at a terminal, and not in a dry run.
func (s *Session) ReplaceKit(script string, ruleFiles []string, agreed, dryRun bool) (bool, error) {
	s.tell("kit.found", script, len(ruleFiles))
	if !agreed && (!s.Interactive || dryRun || !s.Confirm("kit.ask")) {
		s.tell("kit.stays")
		return false, nil
	}
	if dryRun {
		return true, nil
	}
	for _, file := range ruleFiles {
		added, err := s.proposals().ImportFile(file)
		if err != nil {
			return false, err
		}
		s.tell("kit.imported", len(added), file, strings.Join(added, " "))
	}
	return true, nil
}
