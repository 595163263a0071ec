package agent

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
)

// mayNameAgents lists the code that is allowed to know one agent from another.
var mayNameAgents = []string{"internal/agent", "internal/dev"}

func TestNothingOutsideNamesAnAgent(t *testing.T) {
	module := os.DirFS("../..")
	err := fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		exempt := slices.Contains(mayNameAgents, path) || (path != "." && strings.HasPrefix(path, "."))
		if exempt && entry.IsDir() {
			return fs.SkipDir
		}
		if exempt || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return nil
		}
		code, err := fs.ReadFile(module, path)
		for i, line := range strings.Split(string(code), "\n") {
			if namesAnAgent(line) {
				t.Errorf("%s:%d names an agent; ask the registry: %s", path, i+1, strings.TrimSpace(line))
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// namesAnAgent has its own list, since an agent's name may also be an ordinary word.
func namesAnAgent(line string) bool {
	line = strings.ToLower(line)
	return strings.Contains(line, "claude") || strings.Contains(line, "codex")
}
