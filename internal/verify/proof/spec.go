package proof

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"jardim/internal/base/fsx"
	"jardim/internal/base/text"
)

// Item is a criterion, an open assumption or question, or a task.
type Item struct {
	ID    string `json:"id"`
	Title string `json:"titulo"`
	File  string `json:"arquivo,omitempty"`
	Line  int    `json:"linha,omitempty"`
	State State  `json:"estado,omitempty"`
}

// Feature is one folder of .spec/features.
type Feature struct {
	Name        string `json:"nome"`
	Count       int    `json:"criterios"`
	WithTest    int    `json:"com_teste"`
	Proven      int    `json:"provados"`
	Criteria    []Item `json:"itens"`
	Assumptions []Item `json:"suposicoes_abertas"`
	Questions   []Item `json:"perguntas_abertas"`
	tasks       []Item
}

const taskDone State = "concluida"

var (
	headingLine = regexp.MustCompile(`^#{1,6}\s+((?:AC|T)-\d+)\b\s*[—–:-]?\s*(.*)`)
	taskStatus  = regexp.MustCompile(`\[([^\]]*)\]\s*$`)
	openRow     = regexp.MustCompile(`^\s*\|?\s*((?:ASM|Q)-\d+)\s*\|(.*)`)
)

func specLines(path string) ([]string, error) {
	data, err := fsx.Read(path)
	return text.Unfenced(text.Decode(data)), err
}

func readFeatures(dir string) ([]Feature, error) {
	root := filepath.Join(dir, ".spec", "features")
	entries, _ := os.ReadDir(root)
	features := []Feature{}
	defined := map[string]Item{}
	for _, entry := range entries {
		if !fsx.IsDir(filepath.Join(root, entry.Name())) {
			continue
		}
		feature := Feature{Name: entry.Name(), Assumptions: []Item{}, Questions: []Item{}}
		if err := feature.readSpec(filepath.Join(root, entry.Name(), "spec.md")); err != nil {
			return nil, err
		}
		for _, criterion := range feature.Criteria {
			if first, twice := defined[criterion.ID]; twice {
				return nil, text.Warning{File: criterion.File, Line: criterion.Line, Message: fmt.Sprintf("%s is already defined at %s:%d", first.ID, first.File, first.Line)}
			}
			defined[criterion.ID] = criterion
		}
		if err := feature.readTasks(filepath.Join(root, entry.Name(), "tasks.md")); err != nil {
			return nil, err
		}
		features = append(features, feature)
	}
	return features, nil
}

func (f *Feature) readSpec(path string) error {
	lines, err := specLines(path)
	if err != nil {
		return err
	}
	for i, line := range lines {
		if found := headingLine.FindStringSubmatch(line); found != nil && found[1][0] == 'A' {
			f.Criteria = append(f.Criteria, Item{ID: found[1], Title: text.Line(found[2]), File: path, Line: i + 1})
		}
		found := openRow.FindStringSubmatch(line)
		if found == nil {
			continue
		}
		// Whatever is not plainly settled is still open.
		cells := strings.Split(found[2], "|")
		if item := (Item{ID: found[1], Title: text.Line(cells[0]), File: path, Line: i + 1}); len(cells) > 1 && text.List("confirmada invalidada respondida").Has(text.Key(cells[1])) {
			continue
		} else if item.ID[0] == 'A' {
			f.Assumptions = append(f.Assumptions, item)
		} else {
			f.Questions = append(f.Questions, item)
		}
	}
	if f.Count = len(f.Criteria); f.Count == 0 {
		return text.Warning{File: path, Line: 1, Message: "no criterion: expected headings such as \"#### AC-001 — Title\""}
	}
	return nil
}

func (f *Feature) readTasks(path string) error {
	lines, err := specLines(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for i, line := range lines {
		found := headingLine.FindStringSubmatch(line)
		if found == nil || found[1][0] != 'T' {
			continue
		}
		task := Item{ID: found[1], File: path, Line: i + 1, State: "pendente"}
		if status := taskStatus.FindStringSubmatch(line); status != nil {
			if task.State = State(strings.Join(text.Words(status[1]), "-")); !text.List("pendente em-andamento concluida").Has(string(task.State)) {
				return text.Warning{File: path, Line: i + 1, Message: fmt.Sprintf("the status %q is not pendente, em-andamento or concluida", status[1])}
			}
		}
		f.tasks = append(f.tasks, task)
	}
	return err
}
