package proof

import (
	"errors"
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

// The prefixes of the ids in a spec.
const (
	criterionPrefix  = "AC-"
	assumptionPrefix = "ASM-"
	taskPrefix       = "T-"
)

// The states of a task.
const (
	taskPending State = "pendente"
	taskStarted State = "em-andamento"
	taskDone    State = "concluida"
)

var (
	headingLine = regexp.MustCompile(`^#{1,6}\s+((?:AC|T)-\d+)\b\s*[—–:-]?\s*(.*)`)
	taskStatus  = regexp.MustCompile(`\[([^\]]*)\]\s*$`)
	tableRow    = regexp.MustCompile(`^\s*\|?\s*((?:ASM|Q)-\d+)\s*\|(.*)`)
)

// specReader reads the folders of .spec/features.
type specReader struct {
	warn    func(text.Warning) // may be nil
	defined map[string]Item    // the criteria so far, whose ids must be unique across features
}

func readFeatures(dir string, warn func(text.Warning)) ([]Feature, error) {
	reader := specReader{warn: warn, defined: map[string]Item{}}
	root := filepath.Join(dir, ".spec", "features")
	entries, _ := os.ReadDir(root)
	features := []Feature{}
	for _, entry := range entries {
		folder := filepath.Join(root, entry.Name())
		if !fsx.IsDir(folder) {
			continue
		}
		feature, err := reader.feature(folder)
		if err != nil {
			return nil, err
		}
		features = append(features, feature)
	}
	return features, nil
}

func (s specReader) feature(folder string) (Feature, error) {
	feature := Feature{Name: filepath.Base(folder), Assumptions: []Item{}, Questions: []Item{}}
	if err := s.readSpec(filepath.Join(folder, "spec.md"), &feature); err != nil {
		return Feature{}, err
	}
	for _, criterion := range feature.Criteria {
		if first, twice := s.defined[criterion.ID]; twice {
			const message = "%s is already defined at %s:%d"
			return Feature{}, faultAt(criterion.File, criterion.Line, message, first.ID, first.File, first.Line)
		}
		s.defined[criterion.ID] = criterion
	}
	var err error
	feature.tasks, err = s.readTasks(filepath.Join(folder, "tasks.md"))
	return feature, err
}

// prose returns a file's lines, with code fences and comments blanked.
func (s specReader) prose(path string) ([]string, error) {
	data, err := fsx.Read(path)
	if err != nil {
		return nil, err
	}
	content := text.DecodeProse(data)
	if s.warn != nil {
		for _, warning := range text.EncodingWarnings(path, data, content) {
			s.warn(warning)
		}
	}
	return text.Unfenced(content), nil
}

func (s specReader) readSpec(path string, into *Feature) error {
	lines, err := s.prose(path)
	if err != nil {
		return err
	}
	for i, line := range lines {
		if id, title := heading(line); strings.HasPrefix(id, criterionPrefix) {
			into.Criteria = append(into.Criteria, Item{ID: id, Title: title, File: path, Line: i + 1})
		}
		id, title := openRow(line)
		open := Item{ID: id, Title: title, File: path, Line: i + 1}
		if strings.HasPrefix(id, assumptionPrefix) {
			into.Assumptions = append(into.Assumptions, open)
		} else if id != "" {
			into.Questions = append(into.Questions, open)
		}
	}
	into.Count = len(into.Criteria)
	if into.Count == 0 {
		return faultAt(path, 1, `no criterion: expected headings such as "#### AC-001 — Title"`)
	}
	return nil
}

// heading reads the heading of a criterion or a task. The id of any other line is "".
func heading(line string) (id, title string) {
	found := headingLine.FindStringSubmatch(line)
	if found == nil {
		return "", ""
	}
	return found[1], text.Line(found[2])
}

// openRow reads the table row of an assumption or a question that is still open. The id of any other line is "".
func openRow(line string) (id, title string) {
	const settled text.List = "confirmada invalidada respondida"
	found := tableRow.FindStringSubmatch(line)
	if found == nil {
		return "", ""
	}
	title, rest, _ := strings.Cut(found[2], "|")
	status, _, _ := strings.Cut(rest, "|")
	if settled.Has(text.Key(status)) {
		return "", ""
	}
	return found[1], text.Line(title)
}

func (s specReader) readTasks(path string) ([]Item, error) {
	lines, err := s.prose(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var tasks []Item
	for i, line := range lines {
		id, _ := heading(line)
		if !strings.HasPrefix(id, taskPrefix) {
			continue
		}
		state, written := statusOf(line)
		if state != taskPending && state != taskStarted && state != taskDone {
			return nil, faultAt(path, i+1, "the status %q is not pendente, em-andamento or concluida", written)
		}
		tasks = append(tasks, Item{ID: id, File: path, Line: i + 1, State: state})
	}
	return tasks, nil
}

// statusOf reads the status in brackets at the end of a task's heading, ignoring case and accents.
func statusOf(line string) (state State, written string) {
	found := taskStatus.FindStringSubmatch(line)
	if found == nil {
		return taskPending, ""
	}
	return State(strings.Join(text.Words(found[1]), "-")), found[1]
}
