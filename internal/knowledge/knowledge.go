// Package knowledge holds what jardim knows before it reads anything: the
// catalogue of traps, the lexicon, and the cues for rungs and corrections.
// Files in the user's config folder extend or override the built-in ones.
package knowledge

import (
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
	"jardim/internal/knowledge/cue"
)

//go:embed data
var builtIn embed.FS

// Base is read-only once loaded.
type Base struct {
	Traps []*Trap
	// Fingerprint changes with the catalogue, which decides how errors are classed.
	Fingerprint uint64

	byID        map[string]*Trap
	trapCues    cue.Set[*Trap]
	lexicon     lexicon
	rungs       cue.Set[weighted]
	targets     cue.Set[weighted]
	corrections cue.Set[weighted]
}

// dataFile is the text of one file of knowledge.
type dataFile struct{ name, content string }

func (f dataFile) fault(line int, err error) error {
	return text.Warning{File: f.name, Line: line, Message: err.Error()}
}

// Load reads the built-in knowledge and then the user's, from configDir if it is not "".
func Load(configDir string) (*Base, error) {
	b := &Base{byID: map[string]*Trap{}}
	for _, part := range []struct {
		builtIn, user string
		load          func([]dataFile) error
	}{
		{"armadilhas/*.toml", "armadilhas.toml", b.loadTraps},
		{"lexico.txt", "lexico.txt", b.loadLexicon},
		{"degraus.txt", "degraus.txt", b.loadRungCues},
		{"correcoes.txt", "", b.loadCorrectionCues},
	} {
		names, _ := fs.Glob(builtIn, "data/"+part.builtIn)
		var files []dataFile
		for _, name := range names {
			content, err := builtIn.ReadFile(name)
			if err != nil {
				return nil, err
			}
			files = append(files, dataFile{name, string(content)})
		}
		if configDir != "" && part.user != "" {
			path := filepath.Join(configDir, part.user)
			content, err := fsx.Read(path)
			if err == nil {
				files = append(files, dataFile{path, text.Decode(content)})
			} else if !errors.Is(err, fs.ErrNotExist) {
				return nil, err
			}
		}
		if err := part.load(files); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// eachEntry visits the "left = right" lines of files, and places any error.
func eachEntry(files []dataFile, form string, visit func(left []string, right string) error) error {
	for _, file := range files {
		for i, line := range strings.Split(file.content, "\n") {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
				continue
			}
			left, right, _ := strings.Cut(line, "=")
			fields := strings.Fields(left)
			wanted, _, _ := strings.Cut(form, "=")
			if right = strings.TrimSpace(right); right == "" || len(fields) != len(strings.Fields(wanted)) {
				return file.fault(i+1, errors.New("expected "+form))
			}
			if err := visit(fields, right); err != nil {
				return file.fault(i+1, err)
			}
		}
	}
	return nil
}
