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

// dataFile is one built-in or user file of knowledge.
type dataFile struct {
	name    string
	content string
	byUser  bool
}

func (f dataFile) errorAt(line int, err error) error {
	return text.Warning{File: f.name, Line: line, Message: err.Error()}
}

// readFiles returns the embedded files that match a glob, then the user's file of the given name if it exists.
func (b *Base) readFiles(glob, configDir, userName string) (files []dataFile, err error) {
	names, _ := fs.Glob(embedded, "data/"+glob) // the glob is a valid constant
	for _, name := range names {
		content, _ := embedded.ReadFile(name) // an embedded file that was just listed
		files = append(files, dataFile{name: name, content: string(content)})
	}
	if configDir == "" {
		return files, nil
	}
	path := filepath.Join(configDir, userName)
	data, err := fsx.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return files, nil
	}
	if err != nil {
		return nil, err
	}
	// Even the TOML is mostly prose, saved in whatever encoding the editor chose.
	content := text.DecodeProse(data)
	b.Warnings = append(b.Warnings, text.EncodingWarnings(path, data, content)...)
	return append(files, dataFile{name: path, content: content, byUser: true}), nil
}

// eachEntry calls visit for each "left = right" line of the files, and adds the file and line to any error. Each line
// must have as many words on its left as form has.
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
				return file.errorAt(i+1, errors.New("expected "+form))
			}
			if err := visit(left, right); err != nil {
				return file.errorAt(i+1, err)
			}
		}
	}
	return nil
}

func splitEntry(line string) (left []string, right string) {
	before, after, _ := strings.Cut(line, "=")
	return strings.Fields(before), strings.TrimSpace(after)
}
