package gate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/model/protection"
	"jardim/internal/project"
	"jardim/internal/read/redact"
)

// Todo holds the agent while the project's TODO.md has open items.
const Todo protection.GateKind = "pendencias"

var todoGate = definition{
	kind:          Todo,
	help:          "at Stop, while TODO.md has open items",
	mainAgentOnly: true,
	atStop:        objectToOpenItems,
}

const maxItemLength = 200

func objectToOpenItems(r *Runner, g protection.Gate) verdict {
	file, found := findTodo(g.Project)
	if !found {
		return verdict{}
	}
	if err := project.CheckRead(file); err != nil {
		r.fault(fmt.Errorf("%s: %w", file, err))
		return verdict{}
	}
	data, err := fsx.Read(file)
	r.fault(err)
	content := text.Decode(data)
	for _, warning := range text.EncodingWarnings(file, data, content) {
		r.fault(warning)
	}
	open := openItems(content)
	if len(open) == 0 {
		return verdict{}
	}
	return verdict{objection: r.Language.T("gate.todo", len(open), strings.Join(firstFew(open), "\n"))}
}

func findTodo(project string) (file string, found bool) {
	entries, _ := os.ReadDir(project)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), "TODO.md") {
			return filepath.Join(project, entry.Name()), true
		}
	}
	return "", false
}

// openItems returns the unticked items as list lines, redacted and shortened.
func openItems(markdown string) []string {
	var open []string
	for _, line := range text.Unfenced(markdown) {
		marker, item, hasBox := strings.Cut(line, " [ ]")
		if hasBox && isListMarker(marker) && strings.TrimSpace(item) != "" {
			open = append(open, "- "+text.Cut(text.Line(redact.Text(item)), maxItemLength))
		}
	}
	return open
}

// isListMarker accepts a bullet, or a number such as "1." or "12)".
func isListMarker(marker string) bool {
	sign := strings.TrimLeft(strings.TrimSpace(marker), "0123456789")
	return len(sign) == 1 && strings.ContainsAny(sign, "-*+.)")
}
