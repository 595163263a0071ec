package transcript

import "strings"

// WithoutElements cuts the named elements out of s and keeps the rest.
func WithoutElements(s string, names ...string) string {
	for _, name := range names {
		for {
			before, inside, found := strings.Cut(s, "<"+name+">")
			if !found {
				break
			}
			_, after, _ := strings.Cut(inside, "</"+name+">")
			s = before + after
		}
	}
	return strings.TrimSpace(s)
}

// Element returns the content of the first element of this name.
func Element(s, name string) string {
	_, inside, _ := strings.Cut(s, "<"+name+">")
	inside, _, _ = strings.Cut(inside, "</"+name+">")
	return inside
}

// OpensWithTag spots what clients inject. Their tags have a - or _ in the
// name, which a person's pasted HTML seldom has, and the list grows with
// every release.
func OpensWithTag(s string) bool {
	rest, opens := strings.CutPrefix(s, "<")
	if !opens {
		return false
	}
	end := strings.IndexAny(rest, "> \n")
	if end < 0 {
		return false
	}
	name := rest[:end]
	return strings.ContainsAny(name, "-_") || name == "skill" || name == "permissions"
}
