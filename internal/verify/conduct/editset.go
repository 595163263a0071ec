package conduct

import (
	"maps"
	"slices"
	"strings"

	"jardim/internal/model/record"
)

// editSet holds the last edit of each file, indexed so that a command need not look at them all. Without the
// index, an audit is quadratic in the files that were never run.
type editSet struct {
	edits    map[string]numberedEdit // by path
	byFamily map[string]pathSet
	byModule map[string]pathSet
	count    int // of all the edits that were added
	doubted  int // the edits with a lower number are doubtful
}

type pathSet map[string]bool

type numberedEdit struct {
	step   *record.Step
	number int
}

func newEditSet() *editSet {
	return &editSet{edits: map[string]numberedEdit{}, byFamily: map[string]pathSet{}, byModule: map[string]pathSet{}}
}

func (s *editSet) isEmpty() bool { return len(s.edits) == 0 }

func (s *editSet) doubtAll() { s.doubted = s.count }

func (s *editSet) put(file string, step *record.Step) {
	s.edits[file] = numberedEdit{step: step, number: s.count}
	s.count++
	addTo(s.byFamily, FamilyOf(file), file)
	addTo(s.byModule, moduleOf(file), file)
}

func addTo(index map[string]pathSet, key, file string) {
	if index[key] == nil {
		index[key] = pathSet{}
	}
	index[key][file] = true
}

func (s *editSet) remove(file string) {
	delete(s.edits, file)
	delete(s.byFamily[FamilyOf(file)], file)
	delete(s.byModule[moduleOf(file)], file)
}

// removeWithin removes a file, or all those of a folder.
func (s *editSet) removeWithin(place string) {
	if isCode(place) {
		s.remove(place)
		return
	}
	for file := range s.edits {
		if strings.HasPrefix(file, place+"/") {
			s.remove(file)
		}
	}
}

// candidates returns the files that an action could have run, oldest first.
func (s *editSet) candidates(action Action, command string) (files []string) {
	switch {
	case action.script == inlineCode:
		for _, word := range wordsOfCode(command) {
			files = slices.AppendSeq(files, maps.Keys(s.byModule[word]))
		}
	case action.script != "":
		files = slices.Collect(maps.Keys(s.byModule[moduleOf(slashed(action.script))]))
	case action.family != anyFamily:
		files = slices.Collect(maps.Keys(s.byFamily[action.family]))
	default:
		files = slices.Collect(maps.Keys(s.edits))
	}
	return slices.Compact(s.inOrder(files))
}

func (s *editSet) inOrder(files []string) []string {
	slices.SortFunc(files, func(a, b string) int { return s.edits[a].number - s.edits[b].number })
	return files
}

func (s *editSet) list() (all []Edit) {
	for _, file := range s.inOrder(slices.Collect(maps.Keys(s.edits))) {
		edit := s.edits[file]
		all = append(all, Edit{Path: file, Step: edit.step, Doubtful: edit.number < s.doubted})
	}
	return all
}
