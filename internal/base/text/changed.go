package text

import "strings"

// Changed shortens two versions of a line to about limit characters each,
// around the first word in which they differ.
func Changed(before, after string, limit int) (was, is string) {
	const context = 3 // words kept before the change
	old, changed := strings.Fields(before), strings.Fields(after)
	same := 0
	for same < min(len(old), len(changed)) && old[same] == changed[same] {
		same++
	}
	if max(len(before), len(after)) <= limit {
		return Line(before), Line(after)
	}
	from := max(0, same-context)
	for from < same && len(strings.Join(old[from:same], " ")) > limit/3 {
		from++
	}
	return fromWord(old, from, limit), fromWord(changed, from, limit)
}

// fromWord joins the words from an index on. It also keeps a short first word, which in a command is the program.
func fromWord(words []string, from, limit int) string {
	line := strings.Join(words[from:], " ")
	switch {
	case from == 0:
	case len(words[0]) > limit/4:
		line = "… " + line
	case from == 1:
		line = words[0] + " " + line
	default:
		line = words[0] + " … " + line
	}
	return Cut(Line(line), limit)
}
