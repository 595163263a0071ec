package knowledge

import (
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

//go:embed data
var embedded embed.FS

// dataFile is the text of one file of knowledge.
type dataFile struct {
	name    string
	content string
	byUser  bool
	unclean []text.Warning
}

func (f dataFile) fault(line int, err error) error {
	return text.Warning{File: f.name, Line: line, Message: err.Error()}
}

func builtInFiles(glob string) ([]dataFile, error) {
	names, err := fs.Glob(embedded, "data/"+glob)
	if err != nil {
		return nil, err
	}
	var files []dataFile
	for _, name := range names {
		content, err := embedded.ReadFile(name)
		if err != nil {
			return nil, err
		}
		files = append(files, dataFile{name: name, content: string(content)})
	}
	return files, nil
}

// userFiles returns the user's file of this name, or nothing if there is none.
func userFiles(configDir, name string) ([]dataFile, error) {
	if configDir == "" || name == "" {
		return nil, nil
	}
	path := filepath.Join(configDir, name)
	data, err := fsx.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	// Even the TOML is mostly prose, saved in whatever encoding the editor chose.
	content := text.DecodeProse(data)
	return []dataFile{{name: path, content: content, byUser: true, unclean: text.Unclean(path, data, content)}}, nil
}

// eachEntry visits the "left = right" lines of files, and places any error.
// Each line must have as many words on its left as form has.
func eachEntry(files []dataFile, form string, visit func(left []string, right string) error) error {
	wanted, _ := splitEntry(form)
	for _, file := range files {
		for i, line := range strings.Split(file.content, "\n") {
			line = strings.TrimSpace(line)
			if line == "" || line[0] == '#' {
				continue
			}
			left, right := splitEntry(line)
			if right == "" || len(left) != len(wanted) {
				return file.fault(i+1, errors.New("expected "+form))
			}
			if err := visit(left, right); err != nil {
				return file.fault(i+1, err)
			}
		}
	}
	return nil
}

func splitEntry(line string) (left []string, right string) {
	before, after, _ := strings.Cut(line, "=")
	return strings.Fields(before), strings.TrimSpace(after)
}
