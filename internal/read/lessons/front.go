package lessons

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// front is the part of YAML front matter that describes a lesson.
type front struct {
	Title string `yaml:"title"`
	Date  string `yaml:"date"`

	// Of an agent's memory note.
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	Type        string `yaml:"type"`
	Metadata    struct {
		Type string `yaml:"type"`
	} `yaml:"metadata"`
}

// frontMatter reads it and marks its lines as quoted.
func (p *parser) frontMatter() front {
	start, end, found := findFrontMatter(p.lines)
	if !found {
		return front{}
	}
	for i := start; i <= end; i++ {
		p.quoted[i] = true
	}
	return readFront(p.lines[start+1 : end])
}

// findFrontMatter returns the indexes of its two "---" lines.
func findFrontMatter(lines []string) (start, end int, found bool) {
	const maxLines = 200
	isRule := func(line string) bool { return strings.TrimSpace(line) == "---" }
	start = slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if start < 0 || !isRule(lines[start]) {
		return 0, 0, false
	}
	length := slices.IndexFunc(lines[start+1:min(len(lines), start+maxLines)], isRule)
	if length < 0 {
		return 0, 0, false
	}
	key, _, hasKey := strings.Cut(lines[start+1], ":")
	return start, start + 1 + length, hasKey && !strings.ContainsAny(key, " |*")
}

func readFront(lines []string) front {
	var f front
	if yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &f) == nil {
		return f
	}
	// An unquoted colon in the title is the usual fault.
	known := map[string]*string{
		"title": &f.Title, "date": &f.Date, "name": &f.Name, "description": &f.Description, "type": &f.Type,
		"  type": &f.Metadata.Type,
	}
	for _, line := range lines {
		if key, value, _ := strings.Cut(line, ":"); known[key] != nil {
			*known[key] = strings.Trim(value, ` "'`)
		}
	}
	return f
}
