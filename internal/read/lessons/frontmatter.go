package lessons

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// frontMatter is the part of YAML front matter that describes a lesson.
type frontMatter struct {
	Title string `yaml:"title"`
	Date  string `yaml:"date"`

	// These are set in an agent's memory note.
	Name        string `yaml:"name"`
	Description string `yaml:"description"`
	Type        string `yaml:"type"`
	Metadata    struct {
		Type string `yaml:"type"`
	} `yaml:"metadata"`
}

// readFrontMatter returns the file's front matter, and marks its lines to be skipped.
func (p *parser) readFrontMatter() frontMatter {
	start, end, found := findFrontMatter(p.lines)
	if !found {
		return frontMatter{}
	}
	for i := start; i <= end; i++ {
		p.skipped[i] = true
	}
	return parseFrontMatter(p.lines[start+1 : end])
}

// findFrontMatter returns the indexes of the two "---" lines around the front matter.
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

func parseFrontMatter(lines []string) frontMatter {
	var f frontMatter
	if yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &f) == nil {
		return f
	}
	// The YAML is invalid, usually because of an unquoted colon in the title. Read it line by line.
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
