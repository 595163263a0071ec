package deploy

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"jardim/internal/agent/dialect"
	"jardim/internal/agent/profile"
	"jardim/internal/base/datafile"
	"jardim/internal/base/fsx"
)

const (
	scriptHeading = "// jardim's hook. `jardim instalar` writes this file anew, and `jardim desinstalar` removes it.\n"
	programLine   = "const jardim = "
)

// script is the plugin file for an agent that has no command hooks. jardim writes the whole file.
type script struct {
	path            string
	hook            profile.Hook
	before, content string // "" if there is no file
}

// openScript reads the plugin file. It fails if the file exists and jardim did not write it.
func openScript(path string, hook profile.Hook) (*script, error) {
	data, err := fsx.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	content := strings.ReplaceAll(string(data), "\r\n", "\n")
	if strings.TrimSpace(content) != "" && !strings.Contains(content, scriptHeading) {
		return nil, fmt.Errorf("%s:1: jardim did not write this file", path)
	}
	return &script{path: path, hook: hook, before: content, content: content}, nil
}

// textFor returns the text of a plugin that runs argv. argv is written as JSON, and never passes through a shell.
func (s *script) textFor(argv []string) (string, error) {
	encoded, err := datafile.EncodeJSON(argv)
	program := programLine + strings.TrimSpace(string(encoded)) + ";\n"
	return strings.Join([]string{scriptHeading + program, dialect.PluginPrelude, s.hook.Script}, "\n"), err
}

// argv returns the command that the script runs, or a single "" if it cannot be read.
func (s *script) argv() (argv []string) {
	_, rest, _ := strings.Cut(s.content, programLine)
	if json.NewDecoder(strings.NewReader(rest)).Decode(&argv) != nil || len(argv) == 0 {
		return []string{""}
	}
	return argv
}

// isOutdated reports whether the script differs from the one that this release would write.
func (s *script) isOutdated() bool {
	current, _ := s.textFor(s.argv())
	return s.content != current
}

func (s *script) save() error {
	switch s.content {
	case s.before:
		return nil
	case "":
		return fsx.Remove(s.path)
	}
	return fsx.Write(s.path, []byte(s.content), fsx.Private)
}
