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

// script is the plugin of an agent that has no command hooks. The whole file is jardim's.
type script struct {
	path            string
	hook            profile.Hook
	before, content string // "" if there is no file
}

// openScript refuses a file of this name that jardim did not write.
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

// textFor returns the script that runs a program, which is data in it and never passes through a shell.
func (s *script) textFor(argv []string) (string, error) {
	encoded, err := datafile.EncodeJSON(argv)
	program := programLine + strings.TrimSpace(string(encoded)) + ";\n"
	return strings.Join([]string{scriptHeading + program, dialect.PluginPrelude, s.hook.Script}, "\n"), err
}

func (s *script) install(argv []string) (err error) {
	s.content, err = s.textFor(append(argv, s.hook.Flag))
	return err
}

// argv returns what the script runs, or one "" if there is no telling.
func (s *script) argv() (argv []string) {
	_, rest, _ := strings.Cut(s.content, programLine)
	if json.NewDecoder(strings.NewReader(rest)).Decode(&argv) != nil || len(argv) == 0 {
		return []string{""}
	}
	return argv
}

// isOutdated is true of the script of another release.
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
