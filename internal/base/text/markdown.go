package text

import "strings"

// Unfenced returns a Markdown text's lines, with code fences and comments blanked.
func Unfenced(markdown string) []string {
	lines := strings.Split(markdown, "\n")
	closing := ""
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		switch {
		case closing == "-->" && strings.Contains(line, closing), closing != "" && strings.HasPrefix(trimmed, closing):
			closing = ""
		case closing != "":
		case HasAnyPrefix(trimmed, "```", "~~~") && !strings.Contains(strings.TrimLeft(trimmed, "`"), "`"):
			closing = trimmed[:len(trimmed)-len(strings.TrimLeft(trimmed, trimmed[:1]))]
		case strings.HasPrefix(trimmed, "<!--"):
			if !strings.Contains(line, "-->") {
				closing = "-->"
			}
		default:
			continue
		}
		lines[i] = ""
	}
	return lines
}
