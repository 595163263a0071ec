package text

import "strings"

const commentStart, commentEnd = "<!--", "-->"

// Unfenced returns a Markdown text's lines, with code fences and comments blanked.
func Unfenced(markdown string) []string {
	lines := strings.Split(markdown, "\n")
	closing := "" // what ends the open fence or comment
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch {
		case closing != "":
			if closes(line, closing) {
				closing = ""
			}
		case opensFence(line):
			closing = strings.TrimSuffix(line, strings.TrimLeft(line, line[:1]))
		case strings.HasPrefix(line, commentStart):
			if !closes(line, commentEnd) {
				closing = commentEnd
			}
		default:
			continue
		}
		lines[i] = ""
	}
	return lines
}

// opensFence reports whether a line opens a code fence, and does not just start with ```inline code```.
func opensFence(line string) bool {
	return HasAnyPrefix(line, "```", "~~~") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

func closes(line, closing string) bool {
	if closing == commentEnd {
		return strings.Contains(line, commentEnd)
	}
	return strings.HasPrefix(line, closing)
}
